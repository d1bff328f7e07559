"""Where each player's points came from.

A player's expected total starts at par and ends at their real total. Every change to it on the way is put
down to one cause, so the parts add up by construction.
"""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from kismet_table.engine.coach.race import plays_to_win, rank_at_table
from kismet_table.engine.coach.why import SAME_POINTS
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.dice import ROLLS_PER_TURN, Faces
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.log import Log, Step
from kismet_table.engine.game.moves import Edit, Refill, Score, TurnRoll
from kismet_table.engine.game.throw import Source
from kismet_table.engine.solver.ranking import Option, Position, rank
from kismet_table.engine.solver.solution import Solution

# Those who hand in dice this way often hand in only the turn's last roll.
HANDED_IN = (Source.TAP, Source.PHOTO)


@dataclass(frozen=True, slots=True)
class Luck:
    turn: int
    roll: TurnRoll
    gain: float


@dataclass(frozen=True, slots=True)
class Shortfall:
    """A choice that had a lower average than another."""

    turn: int
    card: Card
    roll: TurnRoll
    played: Option
    better: Option
    to_win: bool  # it had the best chance of winning, so it was no mistake

    @property
    def cost(self) -> float:
        return self.better.expected - self.played.expected


@dataclass(slots=True)
class Account:
    turns: int = 0
    rolls: list[Luck] = field(default_factory=list)
    shortfalls: list[Shortfall] = field(default_factory=list)
    unseen_holds: int = 0
    penalties: float = 0.0
    edits: float = 0.0
    edited_points: int = 0  # what the edits added to the boxes themselves
    bonus_edited: bool = False
    refills: int = 0
    rounding: float = 0.0  # the solver's, in ten-thousandths of a point

    @property
    def mistakes(self) -> list[Shortfall]:
        """The costliest first."""
        return sorted((each for each in self.shortfalls if not each.to_win), key=lambda each: -each.cost)

    @property
    def given_away(self) -> float:
        return sum((mistake.cost for mistake in self.mistakes), 0.0)


def roll_scored(game: Game) -> TurnRoll:
    """What a choice of box is judged by. A turn's only roll, if handed in, is taken for its last."""
    roll = game.rolls[-1]
    return roll.renumbered(ROLLS_PER_TURN) if len(game.rolls) == 1 and roll.source in HANDED_IN else roll


class Ledger:
    def __init__(self, solution: Solution, log: Log, best: int | None) -> None:
        self._solution = solution
        self._best = best
        self.accounts = {player.id: Account() for player in log.game.players}
        card_changed_in_turn = False
        for step in log.steps:
            if isinstance(step.move, Score):
                self._enter_score(step, step.move, holds_count=not card_changed_in_turn)
            elif isinstance(step.move, Edit | Refill):
                self._enter_edit(step, step.move)
                card_changed_in_turn |= step.move.player == step.before.current.id
            card_changed_in_turn &= bool(step.after.rolls)

    def _change(self, step: Step, player: int) -> float:
        before, after = (game.player(player).card for game in (step.before, step.after))
        return self._solution.expected(after) - self._solution.expected(before)

    def _enter_edit(self, step: Step, edit: Edit | Refill) -> None:
        account = self.accounts[edit.player]
        before, after = (
            sum(game.player(edit.player).card.boxes.values()) for game in (step.before, step.after)
        )
        account.edits += self._change(step, edit.player)
        account.edited_points += after - before
        account.bonus_edited |= edit.box.face is not None
        account.refills += isinstance(edit, Refill)

    def _enter_score(self, step: Step, score: Score, holds_count: bool) -> None:
        game = step.before
        account = self.accounts[game.current.id]
        account.turns += 1
        standing = self._solution.expected(game.current.card)
        for roll, following in pairwise(game.rolls):
            hold = following.hold_from(roll) if holds_count else None
            standing = self._enter_hold(game, roll, hold, standing)
        standing = self._enter_box(game, score, standing)
        # Only a score that was made under rules since corrected leaves more than rounding here.
        rewritten = self._solution.expected(step.after.player(game.current.id).card) - standing
        if abs(rewritten) > SAME_POINTS:
            account.edits += rewritten
            account.edited_points += score.points - game.current.card.points(score.box, game.faces)
        else:
            account.rounding += rewritten
        for zero in score.zeroed:
            self.accounts[zero.player].penalties += self._change(step, zero.player)

    def _enter_hold(self, game: Game, roll: TurnRoll, hold: Faces | None, standing: float) -> float:
        options = self._options(game, roll)
        played = next((option for option in options if hold is not None and option.hold == hold), None)
        self.accounts[game.current.id].unseen_holds += played is None
        return self._enter(game, roll, played or options[0], options[0], standing)

    def _enter_box(self, game: Game, score: Score, standing: float) -> float:
        roll = roll_scored(game)
        if roll.number != game.roll:
            self.accounts[game.current.id].unseen_holds += self._options(game, game.rolls[-1])[0].box is None
        options = self._options(game, roll)
        played = next((option for option in options if option.box is score.box), options[0])
        return self._enter(game, roll, played, options[0], standing)

    def _enter(self, game: Game, roll: TurnRoll, played: Option, best: Option, standing: float) -> float:
        """The dice took the player from where they stood to the best move, and their choice took them on."""
        account = self.accounts[game.current.id]
        if best.expected - played.expected < SAME_POINTS:
            best = played
        else:
            to_win = self._wins(game, roll, played)
            account.shortfalls.append(Shortfall(account.turns, game.current.card, roll, played, best, to_win))
        account.rolls.append(Luck(account.turns, roll, best.expected - standing))
        return played.expected

    def _options(self, game: Game, roll: TurnRoll) -> list[Option]:
        return rank(self._solution, Position(game.current.card, roll.faces, roll.number)).options

    def _wins(self, game: Game, roll: TurnRoll, played: Option) -> bool:
        """Is it what the coach advised?"""
        if not plays_to_win(game, self._best):
            return False
        advised, *others = rank_at_table(self._solution, replace(game, rolls=(roll,)), self._best).options
        as_judged = next((option for option in others if option.move == played.move), advised)
        return as_judged.chance == advised.chance and advised.expected - played.expected < SAME_POINTS

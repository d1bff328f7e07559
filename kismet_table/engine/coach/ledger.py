"""Where one player's points came from.

A player's expected total starts at par and ends at their real total. Every change to it on the way is put
down to one cause, so the parts add up by construction.
"""

from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import pairwise

from kismet_table.engine.coach.race import plays_to_win, rank_at_table
from kismet_table.engine.coach.why import SAME_POINTS
from kismet_table.engine.game.dice import ROLLS_PER_TURN, Faces
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.log import Log, Step
from kismet_table.engine.game.moves import Edit, Refill, Score, TurnRoll, Write
from kismet_table.engine.game.throw import Source
from kismet_table.engine.solver.ranking import Position, RankedMove, rank
from kismet_table.engine.solver.solution import Solution

# Those who hand in dice this way often hand in only the turn's last roll.
HANDED_IN = (Source.TAP, Source.PHOTO)


class Cause(StrEnum):
    PAR = auto()
    LUCK = auto()
    GIVEN_AWAY = auto()
    WRITTEN = auto()
    PLAYING_TO_WIN = auto()
    PENALTIES = auto()
    EDITS = auto()
    UNPLAYED = auto()


@dataclass(frozen=True, slots=True)
class Luck:
    turn: int
    roll: TurnRoll
    gain: float


@dataclass(frozen=True, slots=True)
class SeenChoice:
    """A hold or a box, beside the move with the best average."""

    turn: int
    game: Game  # with just the roll that the choice was about
    played: RankedMove
    best: RankedMove

    @property
    def cost(self) -> float:
        return self.best.expected - self.played.expected


def roll_scored(game: Game) -> TurnRoll:
    """What a choice of box is judged by. A turn's only roll, if handed in, is taken for its last."""
    roll = game.rolls[-1]
    return roll.renumbered(ROLLS_PER_TURN) if len(game.rolls) == 1 and roll.source in HANDED_IN else roll


class Ledger:
    def __init__(self, solution: Solution, log: Log, player: int, to_beat: int | None) -> None:
        """`to_beat` is the best total of someone who played alone."""
        self._solution, self._player, self._to_beat = solution, player, to_beat
        self.turns = 0
        self.rolls: list[Luck] = []
        self.choices: list[SeenChoice] = []
        self.unseen_holds = 0
        self.written_turns = 0
        self.written = 0.0  # what the turns with no dice gained: luck and play, which cannot be told apart
        self.penalties = 0.0
        self.edits = 0.0
        self.edited_points = 0  # what the edits added to the boxes themselves
        self.bonus_edited = False
        self.refills = 0
        self.rounding = 0.0  # the solver's, in ten-thousandths of a point
        self.unplayed = 0.0  # minus what the open boxes would have brought
        self._enter_steps(log)
        self.mistakes: list[SeenChoice] = []  # the costliest first
        self.traded = 0.0  # the average that was rightly given up for a better chance of winning
        for choice in sorted(self.choices, key=lambda choice: -choice.cost):
            if choice.cost and self._was_advised(choice):
                self.traded += choice.cost
            elif choice.cost:
                self.mistakes.append(choice)

    @property
    def given_away(self) -> float:
        return sum((mistake.cost for mistake in self.mistakes), 0.0)

    @property
    def luck(self) -> float:
        """Of the rolls that were seen."""
        return sum((roll.gain for roll in self.rolls), self.rounding)

    @property
    def causes(self) -> dict[Cause, float]:
        """They add up to the player's total."""
        return {
            Cause.PAR: self._solution.par,
            Cause.LUCK: self.luck,
            Cause.GIVEN_AWAY: -self.given_away,
            Cause.WRITTEN: self.written,
            Cause.PLAYING_TO_WIN: -self.traded,
            Cause.PENALTIES: self.penalties,
            Cause.EDITS: self.edits,
            Cause.UNPLAYED: self.unplayed,
        }

    def for_the_win(self, choice: SeenChoice) -> tuple[RankedMove, RankedMove] | None:
        """In a player's last turns: the move played and the move advised, with their chances of winning."""
        if not plays_to_win(choice.game, self._to_beat):
            return None
        options = rank_at_table(self._solution, choice.game, self._to_beat).options
        return next((each for each in options if each.move == choice.played.move), options[0]), options[0]

    def _was_advised(self, choice: SeenChoice) -> bool:
        if not (moves := self.for_the_win(choice)):
            return False
        played, advised = moves
        return played.chance == advised.chance and advised.expected - played.expected < SAME_POINTS

    def _enter_steps(self, log: Log) -> None:
        card_changed_in_turn = False
        for step in log.steps:
            move, is_mover = step.move, step.before.current.id == self._player
            if isinstance(move, Score) and is_mover:
                self._enter_turn(step, move, holds_count=not card_changed_in_turn)
            elif isinstance(move, Score) and any(zero.player == self._player for zero in move.zeroed):
                self.penalties += self._change(step)
            elif isinstance(move, Edit | Refill) and move.player == self._player:
                self._enter_edit(step, move)
                card_changed_in_turn |= is_mover
            card_changed_in_turn &= bool(step.after.rolls)
        self.unplayed += log.game.player(self._player).card.total - self._expected(log.game)

    def _expected(self, game: Game) -> float:
        return self._solution.expected(game.player(self._player).card)

    def _change(self, step: Step) -> float:
        return self._expected(step.after) - self._expected(step.before)

    def _enter_edit(self, step: Step, edit: Edit | Refill) -> None:
        before, after = step.before.player(edit.player), step.after.player(edit.player)
        change = self._change(step)
        # Once no turn is to come, it no longer matters which boxes are open or how near the bonus is.
        has_ended = step.before.ended_early or before.left
        worth = after.card.total - before.card.total if has_ended else change
        self.edits += worth
        self.unplayed += change - worth
        self.edited_points += sum(after.card.boxes.values()) - sum(before.card.boxes.values())
        self.bonus_edited |= edit.box.face is not None or after.card.bonus != before.card.bonus
        self.refills += isinstance(edit, Refill) and not has_ended

    def _enter_turn(self, step: Step, score: Score, holds_count: bool) -> None:
        game = step.before
        self.turns += 1
        if isinstance(score, Write):
            self.written_turns += 1
            self.written += self._change(step)
            return
        standing = self._expected(game)
        for roll, following in pairwise(game.rolls):
            hold = following.hold_from(roll) if holds_count else None
            standing = self._enter_hold(game, roll, hold, standing)
        standing = self._enter_box(game, score, standing)
        # Only a score that was made under rules since corrected leaves more than rounding here.
        rewritten = self._expected(step.after) - standing
        if abs(rewritten) > SAME_POINTS:
            self.edits += rewritten
            self.edited_points += score.points - game.current.card.points(score.box, game.faces)
        else:
            self.rounding += rewritten

    def _enter_hold(self, game: Game, roll: TurnRoll, hold: Faces | None, standing: float) -> float:
        options = self._options(game, roll)
        played = next((option for option in options if hold is not None and option.hold == hold), None)
        self.unseen_holds += played is None
        return self._enter(game, roll, played, options[0], standing)

    def _enter_box(self, game: Game, score: Score, standing: float) -> float:
        roll = roll_scored(game)
        if roll.number != game.roll:
            self.unseen_holds += self._options(game, game.rolls[-1])[0].box is None
        options = self._options(game, roll)
        played = next((option for option in options if option.box is score.box), None)
        return self._enter(game, roll, played, options[0], standing)

    def _enter(
        self, game: Game, roll: TurnRoll, played: RankedMove | None, best: RankedMove, standing: float
    ) -> float:
        """The dice took the player from where they stood to the best move, and their choice took them on."""
        if played:
            best = played if best.expected - played.expected < SAME_POINTS else best
            self.choices.append(SeenChoice(self.turns, game.showing(roll), played, best))
        self.rolls.append(Luck(self.turns, roll, best.expected - standing))
        return (played or best).expected

    def _options(self, game: Game, roll: TurnRoll) -> list[RankedMove]:
        return rank(self._solution, Position(game.current.card, roll.faces, roll.number)).options

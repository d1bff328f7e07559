"""A game looked back on: par, luck and points given away, told kindly.

These values are the review as the page and other programs get it.
"""

from collections.abc import Iterator

import msgspec

from kismet_table.engine.coach.advice import SLIP_CHANCE
from kismet_table.engine.coach.chances import chances
from kismet_table.engine.coach.ledger import Cause, Ledger, Luck, SeenChoice
from kismet_table.engine.coach.wording import action_of, capitalized, counted
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.dice import Faces, spell
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.log import Log
from kismet_table.engine.game.moves import Edit, Finish, Join, Leave, Refill, Return, Score, Strength
from kismet_table.engine.game.player import Player
from kismet_table.engine.solver.solution import Solution

DECISIONS_SHOWN = 3
EVEN_LUCK = 10  # points; a fifth of the usual swing
SHARP_PLAY = 15  # points given away in a whole game
LABELS = {
    Cause.PAR: "Par",
    Cause.LUCK: "Luck",
    Cause.GIVEN_AWAY: "Given away",
    Cause.WRITTEN: "Written turns",
    Cause.PLAYING_TO_WIN: "Playing to win",
    Cause.PENALTIES: "Penalties",
    Cause.EDITS: "Edits",
    Cause.UNPLAYED: "Not played",
}


class NotableRoll(msgspec.Struct, frozen=True):
    turn: int  # the player's own, from 1
    roll: int
    faces: Faces
    points: float  # what it gained or cost
    text: str


class Decision(NotableRoll, frozen=True):
    """With all that is needed to try it again."""

    card: str  # the boxes that were filled then: "sixes=24,flush=35"
    setting: str  # how the bonus stood
    played: str  # "Keep 5-5-2"
    better: str


class LostChance(msgspec.Struct, frozen=True):
    """A slip in the last turns, which may have cost no points at all."""

    turn: int
    roll: int
    faces: Faces
    chance: float  # of winning, after the move that was played
    best_chance: float
    text: str


class Term(msgspec.Struct, frozen=True):
    id: Cause
    label: str
    points: float  # to a tenth


class PlayerReview(msgspec.Struct, frozen=True):
    name: str
    computer: Strength | None
    total: int
    terms: tuple[Term, ...]  # they add up to the total
    unseen_holds: int
    summary: str
    notes: tuple[str, ...]
    costliest: tuple[Decision, ...]
    lost_chances: tuple[LostChance, ...]
    luckiest: NotableRoll | None


class ChartPoint(msgspec.Struct, frozen=True):
    """In the order of the players, with None for one who has not joined yet."""

    chances: tuple[float | None, ...]  # solo with a best total, of beating that
    projected: tuple[float | None, ...]


class Review(msgspec.Struct, frozen=True):
    rules: list[str]
    players: tuple[PlayerReview, ...]
    chart: tuple[ChartPoint, ...]


def review(solution: Solution, log: Log, best: int | None = None) -> Review:
    """Of the turns that are finished. `best` is the total that someone who played alone had to beat."""
    game = log.game
    players = tuple(
        _review_player(game, player, Ledger(solution, log, player.id, best)) for player in game.players
    )
    return Review(game.rules.ids, players, _chart(solution, log, best))


def _review_player(game: Game, player: Player, ledger: Ledger) -> PlayerReview:
    luckiest = max((roll for roll in ledger.rolls if roll.gain > 0), key=lambda roll: roll.gain, default=None)
    lost_chances = tuple(_lost_chances(ledger))
    return PlayerReview(
        name=player.name,
        computer=player.computer,
        total=player.card.total,
        terms=_terms(player.card.total, ledger),
        unseen_holds=ledger.unseen_holds,
        summary=_summary(ledger, bool(lost_chances)),
        notes=_notes(ledger, game, player),
        costliest=tuple(map(_decision, ledger.mistakes[:DECISIONS_SHOWN])),
        lost_chances=lost_chances,
        luckiest=_lucky_roll(luckiest) if luckiest else None,
    )


def _terms(total: int, ledger: Ledger) -> tuple[Term, ...]:
    """The second takes up the rounding, because no sentence repeats it to a tenth."""
    all_written = ledger.written_turns and not ledger.rolls
    usual = (Cause.PAR, Cause.WRITTEN) if all_written else (Cause.PAR, Cause.LUCK, Cause.GIVEN_AWAY)
    tenths = {cause: round(10 * points) for cause, points in ledger.causes.items()}
    shown = {cause: points for cause, points in tenths.items() if points or cause in usual}
    shown[usual[1]] += 10 * total - sum(shown.values())
    return tuple(Term(cause, LABELS[cause], points / 10) for cause, points in shown.items())


def _summary(ledger: Ledger, lost_a_chance: bool) -> str:
    if not ledger.turns:
        return "No turns to look back on yet."
    if not ledger.rolls:
        return "Every score was written with no dice, so luck and play cannot be told apart."
    luck, given_away = ledger.luck, ledger.given_away
    dice = "The dice that were seen" if ledger.written_turns else "The dice"
    if abs(luck) < EVEN_LUCK:
        dice += " were about fair."
    else:
        dice += f" were {'kind' if luck > 0 else 'unkind'}, by {counted(round(abs(luck)), 'point')}."
    if given_away >= SHARP_PLAY:
        return f"{dice} There were {counted(round(given_away), 'point')} more to find, for next time."
    if lost_a_chance:
        return f"{dice} Good play for points, but a better chance to win slipped by at the end."
    seen = "that was seen " if ledger.unseen_holds or ledger.written_turns else ""
    if not given_away:
        return f"{dice} Every choice {seen}was the best one."
    if seen:
        return f"{dice} Only {_points(given_away)} more to be found in the choices that were seen."
    return f"{dice} Sharp play: only {_points(given_away)} more to be found."


def _notes(ledger: Ledger, game: Game, player: Player) -> tuple[str, ...]:
    notes = []
    if unseen := ledger.unseen_holds:
        were, they = ("was", "it is") if unseen == 1 else ("were", "they are")
        notes.append(f"{counted(unseen, 'hold')} {were} not seen, so {they} not judged.")
    if ledger.written_turns and ledger.rolls:
        were = "was" if ledger.written_turns == 1 else "were"
        notes.append(f"{counted(ledger.written_turns, 'turn')} {were} written with no dice, and not judged.")
    if ledger.traded:
        notes.append(f"Playing to win cost {_points(ledger.traded)} on average, and was the right call.")
    if player.zeroed:
        lost = " and ".join(box.label for box in player.card.boxes if box in player.zeroed)
        notes.append(f"Someone else's further Kismet zeroed {lost}, which nobody could help.")
    if player.edited or ledger.refills:
        notes.append(_edits_note(ledger))
    if unplayed := len(player.card.open_boxes) * (player.left or game.over):
        notes.append(
            f"{'Left' if player.left else 'The game ended'} with {counted(unplayed, 'turn')} to play."
        )
    return tuple(notes)


def _edits_note(ledger: Ledger) -> str:
    """Edits are valued as they stood when they were made, which is seldom just the points in the box."""
    change, worth = ledger.edited_points, round(ledger.edits, 1)
    if change == worth:
        return "Edited boxes are counted apart from luck and play."
    if ledger.refills:
        cause = "which boxes were left to play, or the chance of a bonus"
    else:
        cause = "the bonus or the chance of it" if ledger.bonus_edited else "whether five alike was a joker"
    boxes = f"{'added' if change > 0 else 'took off'} {counted(abs(change), 'point')}" if change else ""
    start = (
        f"Edits {boxes}, but also changed" if change else "Edits left the sum of the boxes alone, but changed"
    )
    return (
        f"{start} {cause}. In all they {'gained' if worth >= 0 else 'lost'} {counted(abs(worth), 'point')}."
    )


def _decision(mistake: SeenChoice) -> Decision:
    roll, card = mistake.game.rolls[-1], mistake.game.current.card
    played, better = action_of(mistake.played, roll.number), action_of(mistake.best, roll.number)
    return Decision(
        mistake.turn,
        roll.number,
        roll.faces,
        mistake.cost,
        f"On turn {mistake.turn}, with {spell(roll.faces)}, it was better to {better} than to {played}: "
        f"by {_points(mistake.cost)} on average.",
        str(card),
        _setting(card),
        capitalized(played),
        capitalized(better),
    )


def _lost_chances(ledger: Ledger) -> Iterator[LostChance]:
    """The slips that the table would have spoken up about."""
    for choice in ledger.choices:
        if not (moves := ledger.for_the_win(choice)):
            continue
        chance, best_chance = (move.chance or 0.0 for move in moves)
        if best_chance - chance > SLIP_CHANCE:
            roll = choice.game.rolls[-1]
            played, better = (action_of(move, roll.number) for move in moves)
            goal = "to win" if len(choice.game.contenders) > 1 else "of a new best"
            text = (
                f"On turn {choice.turn}, with {spell(roll.faces)}, "
                f"the best chance {goal} was to {better}, and not to {played}."
            )
            yield LostChance(choice.turn, roll.number, roll.faces, chance, best_chance, text)


def _setting(card: Card) -> str:
    if card.goals:
        return f"The Basic Section needs {card.goals[0].needed} more for the bonus of {card.goals[0].bonus}."
    return f"The bonus is settled at {card.bonus}." if card.bonus else "The bonus is out of reach."


def _lucky_roll(luck: Luck) -> NotableRoll:
    roll = luck.roll
    text = f"On turn {luck.turn}, {spell(roll.faces)} was worth {_points(luck.gain)} more than expected."
    return NotableRoll(luck.turn, roll.number, roll.faces, luck.gain, text)


def _points(points: float) -> str:
    """Of something that is more than nothing, however little."""
    return counted(max(points, 0.1), "point")


def _chart(solution: Solution, log: Log, best: int | None) -> tuple[ChartPoint, ...]:
    """At the start, and after each move that changed the standings."""

    def point(game: Game) -> ChartPoint:
        prospects = chances(solution, game, best)
        absent = (None,) * (len(log.game.players) - len(prospects))
        return ChartPoint(
            (*(each.chance for each in prospects), *absent),
            (*(each.projected for each in prospects), *absent),
        )

    changes = (
        step.after
        for step in log.steps
        if isinstance(step.move, Score | Edit | Refill | Join | Leave | Return | Finish)
    )
    return tuple(map(point, (Game.begin(log.start), *changes)))

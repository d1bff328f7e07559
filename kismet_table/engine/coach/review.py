"""A game looked back on: par, luck and points given away, told kindly.

These values are the review as the page and other programs get it.
"""

import msgspec

from kismet_table.engine.coach.chances import chances
from kismet_table.engine.coach.ledger import Account, Ledger, Luck, Shortfall
from kismet_table.engine.coach.wording import action_of, capitalized, counted
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.dice import Faces, spell
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.log import Log
from kismet_table.engine.game.moves import Edit, Finish, Join, Leave, Refill, Score, Strength
from kismet_table.engine.game.player import Player
from kismet_table.engine.solver.solution import Solution

DECISIONS_SHOWN = 3
EVEN_LUCK = 10  # points; a fifth of the usual swing
SHARP_PLAY = 15  # points given away in a whole game


class Moment(msgspec.Struct, frozen=True):
    turn: int  # the player's own, from 1
    roll: int
    faces: Faces
    points: float  # what it gained or cost
    text: str


class Decision(Moment, frozen=True):
    """With all that is needed to try it again."""

    card: str  # the boxes that were filled then: "sixes=24,flush=35"
    setting: str  # how the bonus stood
    played: str  # "Keep 5-5-2"
    better: str


class Term(msgspec.Struct, frozen=True):
    label: str
    points: float


class PlayerReview(msgspec.Struct, frozen=True):
    """total = par + luck - given_away + playing_to_win + penalties + edits + unplayed"""

    name: str
    computer: Strength | None
    total: int
    par: float
    luck: float
    given_away: float
    playing_to_win: float  # minus the average that was rightly traded for a better chance
    penalties: float
    edits: float
    unplayed: float  # minus what the open boxes would have brought
    terms: tuple[Term, ...]  # the same sum as it is shown, in tenths of a point
    unseen_holds: int
    summary: str
    notes: tuple[str, ...]
    costliest: tuple[Decision, ...]
    luckiest: Moment | None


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
    game, accounts = log.game, Ledger(solution, log, best).accounts
    players = tuple(_review_player(solution, game, player, accounts[player.id]) for player in game.players)
    return Review(game.rules.ids, players, _chart(solution, log, best))


def _review_player(solution: Solution, game: Game, player: Player, account: Account) -> PlayerReview:
    total, par, given_away = player.card.total, solution.par, account.given_away
    unplayed = total - solution.expected(player.card)
    luck = sum((roll.gain for roll in account.rolls), account.rounding)
    traded = sum((each.cost for each in account.shortfalls if each.to_win), 0.0)
    luckiest = max(
        (roll for roll in account.rolls if roll.gain > 0), key=lambda roll: roll.gain, default=None
    )
    apart = {
        "Playing to win": -traded,
        "Penalties": account.penalties,
        "Edits": account.edits,
        "Not played": unplayed,
    }
    return PlayerReview(
        name=player.name,
        computer=player.computer,
        total=total,
        par=par,
        luck=luck,
        given_away=given_away,
        playing_to_win=0 - traded,
        penalties=account.penalties,
        edits=account.edits,
        unplayed=unplayed,
        terms=_terms(total, par, given_away, apart),
        unseen_holds=account.unseen_holds,
        summary=_summary(account, luck, given_away),
        notes=_notes(account, game, player, traded),
        costliest=tuple(map(_decision, account.mistakes[:DECISIONS_SHOWN])),
        luckiest=_lucky_roll(luckiest) if luckiest else None,
    )


def _terms(total: int, par: float, given_away: float, apart: dict[str, float]) -> tuple[Term, ...]:
    """Luck takes up the rounding, because no sentence repeats it to a tenth."""
    first = Term("Par", round(par, 1))
    rest = [Term("Given away", 0 - round(given_away, 1))]
    rest += [Term(label, round(points, 1)) for label, points in apart.items() if round(points, 1)]
    return first, Term("Luck", round(total - sum(term.points for term in (first, *rest)), 1)), *rest


def _summary(account: Account, luck: float, given_away: float) -> str:
    if not account.turns:
        return "No turns to look back on yet."
    if abs(luck) < EVEN_LUCK:
        dice = "The dice were about fair"
    elif luck > 0:
        dice = f"The dice were kind, by {counted(round(luck), 'point')}"
    else:
        dice = f"The dice were unkind, by {counted(round(-luck), 'point')}"
    if not given_away:
        return f"{dice}. Every choice {'that was seen ' if account.unseen_holds else ''}was the best one."
    if given_away < SHARP_PLAY:
        return f"{dice}. Sharp play: only {_points(given_away)} more to be found."
    return f"{dice}. There were {counted(round(given_away), 'point')} more to find, for next time."


def _notes(account: Account, game: Game, player: Player, traded: float) -> tuple[str, ...]:
    notes = []
    if unseen := account.unseen_holds:
        were, they = ("was", "it counts") if unseen == 1 else ("were", "they count")
        notes.append(f"{counted(unseen, 'hold')} {were} not seen, so {they} as well played.")
    if traded:
        notes.append(f"Playing to win cost {_points(traded)} on average, and was the right call.")
    if player.zeroed:
        lost = " and ".join(box.label for box in player.card.boxes if box in player.zeroed)
        notes.append(f"Someone else's further Kismet zeroed {lost}, which nobody could help.")
    if player.edited or account.refills:
        notes.append(_edits_note(account))
    if unplayed := len(player.card.open_boxes) * (player.left or game.over):
        notes.append(
            f"{'Left' if player.left else 'The game ended'} with {counted(unplayed, 'turn')} to play."
        )
    return tuple(notes)


def _edits_note(account: Account) -> str:
    """Edits are valued as they stood when they were made, which is seldom just the points in the box."""
    change, worth = account.edited_points, round(account.edits, 1)
    if change == worth:
        return "Edited boxes are counted apart from luck and play."
    if account.refills:
        cause = "which boxes were left to play, or the chance of a bonus"
    else:
        cause = "the bonus or the chance of it" if account.bonus_edited else "whether five alike was a joker"
    boxes = f"{'added' if change > 0 else 'took off'} {counted(abs(change), 'point')}" if change else ""
    start = (
        f"Edits {boxes}, but also changed" if change else "Edits left the sum of the boxes alone, but changed"
    )
    return (
        f"{start} {cause}. In all they {'gained' if worth >= 0 else 'lost'} {counted(abs(worth), 'point')}."
    )


def _decision(mistake: Shortfall) -> Decision:
    roll = mistake.roll
    played, better = action_of(mistake.played, roll.number), action_of(mistake.better, roll.number)
    return Decision(
        mistake.turn,
        roll.number,
        roll.faces,
        mistake.cost,
        f"On turn {mistake.turn}, with {spell(roll.faces)}, it was better to {better} than to {played}: "
        f"by {_points(mistake.cost)} on average.",
        str(mistake.card),
        _setting(mistake.card),
        capitalized(played),
        capitalized(better),
    )


def _setting(card: Card) -> str:
    if card.goals:
        return f"The Basic Section needs {card.goals[0].needed} more for the bonus of {card.goals[0].bonus}."
    return f"The bonus is settled at {card.bonus}." if card.bonus else "The bonus is out of reach."


def _lucky_roll(luck: Luck) -> Moment:
    roll = luck.roll
    text = f"On turn {luck.turn}, {spell(roll.faces)} was worth {_points(luck.gain)} more than expected."
    return Moment(luck.turn, roll.number, roll.faces, luck.gain, text)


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
        if isinstance(step.move, Score | Edit | Refill | Join | Leave | Finish)
    )
    return tuple(map(point, (Game.begin(log.start), *changes)))

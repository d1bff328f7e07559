"""A game looked back on: par, luck and points given away, told kindly."""

from dataclasses import dataclass

from kismet_table.engine.coach.chances import chance_to_beat, chances
from kismet_table.engine.coach.ledger import Account, Choice, Ledger, Luck
from kismet_table.engine.coach.reasons import action_of
from kismet_table.engine.coach.wording import capitalized, counted
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import Faces, spell
from kismet_table.engine.game.game import Game, Player
from kismet_table.engine.game.log import Log
from kismet_table.engine.game.moves import Edit, Leave, Score
from kismet_table.engine.solver.solution import Solution

DECISIONS_SHOWN = 3
EVEN_LUCK = 10  # points; a fifth of the usual swing
SHARP_PLAY = 15  # points given away in a whole game


@dataclass(frozen=True, slots=True)
class Decision:
    turn: int  # the player's own, from 1
    roll: int
    faces: Faces
    played: str
    better: str
    cost: float
    text: str


@dataclass(frozen=True, slots=True)
class LuckyRoll:
    turn: int
    roll: int
    faces: Faces
    gain: float
    text: str


@dataclass(frozen=True, slots=True)
class PlayerReview:
    """total = par + luck - given_away + playing_to_win + penalties + edits + unplayed"""

    player: int
    name: str
    total: int
    par: float
    luck: float
    given_away: float
    playing_to_win: float  # minus the average that was rightly traded for a better chance
    penalties: float
    edits: float
    unplayed: float  # minus what the open boxes would have brought
    unseen_holds: int
    summary: str
    notes: tuple[str, ...]
    costliest: tuple[Decision, ...]
    luckiest: LuckyRoll | None


@dataclass(frozen=True, slots=True)
class ChartPoint:
    player: int | None  # whose card changed; None at the start
    box: Box | None
    chances: tuple[float, ...]  # in the order of the players; solo with a best total, of beating that
    projected: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Review:
    players: tuple[PlayerReview, ...]
    chart: tuple[ChartPoint, ...]


def review(solution: Solution, log: Log, best: int | None = None) -> Review:
    """Of the turns that are finished. `best` is the total that someone who played alone had to beat."""
    accounts = Ledger(solution, log, best).accounts
    players = tuple(_review_player(solution, player, accounts[player.id]) for player in log.game.players)
    return Review(players, _chart(solution, log, best))


def _review_player(solution: Solution, player: Player, account: Account) -> PlayerReview:
    total, par = player.card.total, solution.par
    unplayed = total - solution.expected(player.card)
    luck = sum((roll.gain for roll in account.rolls), account.rounding)
    mistakes = sorted((each for each in account.choices if not each.to_win), key=lambda each: -each.cost)
    given_away = sum((mistake.cost for mistake in mistakes), 0.0)
    traded = sum((choice.cost for choice in account.choices if choice.to_win), 0.0)
    luckiest = max(
        (roll for roll in account.rolls if roll.gain > 0), key=lambda roll: roll.gain, default=None
    )
    return PlayerReview(
        player=player.id,
        name=player.name,
        total=total,
        par=par,
        luck=luck,
        given_away=given_away,
        playing_to_win=0 - traded,
        penalties=account.penalties,
        edits=account.edits,
        unplayed=unplayed,
        unseen_holds=account.unseen_holds,
        summary=_summary(account, luck, given_away),
        notes=_notes(account, player, traded),
        costliest=tuple(map(_decision, mistakes[:DECISIONS_SHOWN])),
        luckiest=_lucky_roll(luckiest) if luckiest else None,
    )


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


def _notes(account: Account, player: Player, traded: float) -> tuple[str, ...]:
    notes = []
    if unseen := account.unseen_holds:
        were, they = ("was", "it counts") if unseen == 1 else ("were", "they count")
        notes.append(f"{counted(unseen, 'hold')} {were} not seen, so {they} as well played.")
    if traded:
        notes.append(f"Playing to win cost {_points(traded)} on average, and was the right call.")
    if player.zeroed:
        lost = " and ".join(box.label for box in player.card.boxes if box in player.zeroed)
        notes.append(f"Someone else's further Kismet zeroed {lost}, which nobody could help.")
    if player.edited:
        notes.append("Edited boxes are counted apart from luck and play.")
    if player.left and not player.card.is_full:
        notes.append(f"Left with {counted(len(player.card.open_boxes), 'turn')} to play.")
    return tuple(notes)


def _decision(choice: Choice) -> Decision:
    roll = choice.roll
    played, better = action_of(choice.played, roll.number), action_of(choice.better, roll.number)
    text = (
        f"On turn {choice.turn}, with {spell(roll.faces)}, the coach would {better} rather than {played}: "
        f"{_points(choice.cost)} better on average."
    )
    return Decision(
        choice.turn, roll.number, roll.faces, capitalized(played), capitalized(better), choice.cost, text
    )


def _lucky_roll(luck: Luck) -> LuckyRoll:
    roll = luck.roll
    text = f"On turn {luck.turn}, {spell(roll.faces)} was worth {_points(luck.gain)} more than expected."
    return LuckyRoll(luck.turn, roll.number, roll.faces, luck.gain, text)


def _points(points: float) -> str:
    """Of something that is more than nothing, however little."""
    return counted(max(points, 0.1), "point")


def _chart(solution: Solution, log: Log, best: int | None) -> tuple[ChartPoint, ...]:
    def point(game: Game, player: int | None = None, box: Box | None = None) -> ChartPoint:
        prospects = chances(solution, game)
        to_win = tuple(prospect.chance for prospect in prospects)
        if len(prospects) == 1 and best is not None:
            to_win = (chance_to_beat(solution, game, best),)
        return ChartPoint(player, box, to_win, tuple(prospect.projected for prospect in prospects))

    points = [point(Game.begin(log.start))]
    for step in log.steps:
        match step.move:
            case Score(box):
                points.append(point(step.after, step.before.current.id, box))
            case Edit(player, box):
                points.append(point(step.after, player, box))
            case Leave(player):
                points.append(point(step.after, player))
    return tuple(points)

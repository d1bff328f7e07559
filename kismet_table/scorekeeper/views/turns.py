"""A game's finished turns as they now stand, and the other boxes that one of them could move to."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from kismet_table.engine.errors import IllegalMove
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import Faces
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.moves import Refill, TurnRoll
from kismet_table.engine.game.player import Player
from kismet_table.engine.game.rules import HouseRule
from kismet_table.engine.game.throw import Source
from kismet_table.scorekeeper.playing.taps import MoveTurn, SwapTurns
from kismet_table.scorekeeper.views import sentences


class RollView(Struct):
    number: int
    faces: Faces
    kept: Faces | None
    source: Source
    picture: str | None


class TurnView(Struct):
    player: int
    rolls: list[RollView]
    box: Box
    points: int
    penalized: bool


class TurnsView(Struct):
    turns: list[TurnView]
    rolls: list[RollView]  # of the turn in progress


class Place(Struct):
    box: Box
    label: str
    points: int
    swaps: bool
    total: int
    follows: list[str]
    move: MoveTurn
    choices: tuple[int, ...]  # for a turn with no dice, the `points` that the move may name


class PlacesView(Struct):
    rolls: list[RollView]
    places: list[Place]


def turns_view(game: Game) -> TurnsView:
    played = sorted(
        ((turn, player) for player in game.players for turn in player.turns), key=lambda each: each[0].number
    )
    turns = [
        TurnView(
            player.id, list(map(_roll, turn.rolls)), turn.box, player.card.boxes[turn.box], turn.penalized
        )
        for turn, player in played
    ]
    return TurnsView(turns, list(map(_roll, game.rolls)))


def places_view(player: Player, box: Box) -> PlacesView:
    rolls, places = player.turn_in(box).rolls, []
    for to in player.card.rules.boxes:
        with suppress(IllegalMove):
            swaps = to in player.card.boxes
            refill = player.refilling(box, to, swap=swaps)
            after, move = player.refilled(refill), (SwapTurns if swaps else MoveTurn)(player.id, box, to)
            follows = list(_what_follows(player, after, refill))
            choices = () if rolls else player.card.rules.possible_points(to)
            places.append(Place(to, to.label, refill.points, swaps, after.card.total, follows, move, choices))
    return PlacesView(list(map(_roll, rolls)), places)


def _roll(roll: TurnRoll) -> RollView:
    picture = None if roll.picture is None else f"/api/camera/rolls/{roll.picture}.jpg"
    return RollView(roll.number, roll.faces, roll.kept, roll.source, picture)


def _what_follows(player: Player, after: Player, refill: Refill) -> Iterator[str]:
    old, new, box = player.card, after.card, refill.box
    if refill.swapped is None:
        yield f"{box.label} opens again."
    else:
        yield f"{sentences.turn_in(player, refill.to)} goes to {box.label} instead, for {refill.swapped}."
    if new.bonus != old.bonus:
        yield f"The bonus goes from {old.bonus} to {new.bonus}."
    if new.goals and new.goals[:1] != old.goals[:1]:
        yield f"The {new.goals[0].bonus} bonus then needs {new.goals[0].needed} more."
    elif old.goals and not new.goals and new.bonus <= old.bonus:
        yield f"The {old.goals[0].bonus} bonus is then out of reach."
    yield from _for_further_kismets(player, after, refill)
    yield f"{player.name}'s total " + (
        f"stays {old.total}." if new.total == old.total else f"goes from {old.total} to {new.total}."
    )


def _for_further_kismets(player: Player, after: Player, refill: Refill) -> Iterator[str]:
    rules = player.card.rules
    if HouseRule.NO_PENALTY in rules and HouseRule.JOKER not in rules:
        return
    changed = after.card.kismet_scored != player.card.kismet_scored
    if changed and after.has_turns:
        is_one = "will be" if after.card.kismet_scored else "will not be"
        yield f"{player.name}'s next five alike {is_one} a further Kismet."
    turn = player.turn_in(refill.box)
    if turn.penalized or (changed and any(each.penalized for each in player.turns)):
        yield "The turns that the others lost to a further Kismet stay lost."
    elif changed and any(each.five_alike for each in player.turns if each.number > turn.number):
        yield "Later turns stay as they were played, so nobody loses a turn now."

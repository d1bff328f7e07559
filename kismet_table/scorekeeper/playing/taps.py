"""What players ask of the table, and what each request makes of the game and the throws beside it.

A tap's tag and fields are those of `POST /api/moves`, and so are promised.
"""

import random
from typing import assert_never

from msgspec import Struct

from kismet_table.engine.errors import IllegalMove
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import Faces, check_roll
from kismet_table.engine.game.moves import (
    Edit,
    Finish,
    GiveTurn,
    Join,
    Leave,
    Rename,
    Return,
    Undo,
)
from kismet_table.scorekeeper.players import checked_name
from kismet_table.scorekeeper.playing import rolling
from kismet_table.scorekeeper.playing.laws import advance
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.playing.undoing import undo

FAIR_DICE = random.SystemRandom()


class TapIn(Struct, frozen=True, tag="roll"):
    faces: Faces
    hold: bool = False  # the dice that were held for this roll stay held after it

    def __post_init__(self) -> None:
        check_roll(self.faces)


class ThrowVirtual(Struct, frozen=True, tag="throw"):
    """Throws the on-screen dice that are not held."""


class FillBox(Struct, frozen=True, tag="score"):
    box: Box


class WriteBox(Struct, frozen=True, tag="write", omit_defaults=True, forbid_unknown_fields=True):
    """Fills a box with no dice, as on paper."""

    box: Box
    points: int
    five_alike: bool = False  # needed only where other dice could score the same, as 35 in Flush


class CorrectDie(Struct, frozen=True, tag="correct"):
    die: int
    face: int


class SetDice(Struct, frozen=True, tag="dice"):
    """The latest roll really shows these faces. Before a turn's first roll, they become that."""

    faces: Faces

    def __post_init__(self) -> None:
        check_roll(self.faces)


class Recount(Struct, frozen=True, tag="count"):
    roll: int  # 0: none of this turn's dice were a roll


class PassOn(Struct, frozen=True, tag="pass_on", omit_defaults=True, forbid_unknown_fields=True):
    """The throw in question, or else the latest roll, was the next player's."""

    question: int | None = None


class Answer(Struct, frozen=True, tag="answer", omit_defaults=True):
    question: int
    faces: Faces
    same_roll: bool = False  # nothing was thrown, but these are the latest roll's faces

    def __post_init__(self) -> None:
        check_roll(self.faces)


class Dismiss(Struct, frozen=True, tag="dismiss"):
    question: int


class Discard(Struct, frozen=True, tag="discard", forbid_unknown_fields=True):
    throw: int | None = None  # None: every waiting throw


class MoveTurn(Struct, frozen=True, tag="refill", omit_defaults=True):
    player: int
    box: Box
    to: Box
    points: int | None = None  # only for a turn that has no dice


class SwapTurns(MoveTurn, frozen=True, tag="swap"):
    """For a card that is full, where no box is open to move a turn to."""


class SeatLatecomer(Struct, frozen=True, tag="join", omit_defaults=True):
    name: str
    person: str | None = None  # the table fills this in, as it does for a Rename


# These act on the dice of whoever has the turn.
DiceTap = TapIn | ThrowVirtual | FillBox | WriteBox | CorrectDie | SetDice | Recount | PassOn
Tap = (
    DiceTap | Answer | Dismiss | Discard | Undo
    | Edit | MoveTurn | SwapTurns | Rename | SeatLatecomer | Leave | Return | GiveTurn | Finish
)  # fmt: skip


def tapped(play: Play, tap: Tap, chance: random.Random = FAIR_DICE) -> Play:
    """The play after a tap, and after any waiting throws that it makes way for."""
    if isinstance(tap, Undo):
        return undo(play)
    return advance(_apply(play, tap, chance))


def _apply(play: Play, tap: Tap, chance: random.Random) -> Play:
    match tap:
        case TapIn(faces, hold):
            return rolling.tap_in(play, faces, hold)
        case ThrowVirtual():
            return rolling.throw_virtual(play, chance)
        case FillBox(box):
            return rolling.fill(play, play.game.scoring(box))
        case WriteBox(box, points, five_alike):
            return rolling.fill(play, play.game.writing(box, points, five_alike))
        case CorrectDie(die, face):
            return rolling.correct(play, die, face)
        case SetDice(faces):
            return rolling.set_dice(play, faces)
        case Recount(roll):
            return rolling.recount(play, roll)
        case PassOn(question):
            return (
                rolling.pass_on_roll(play) if question is None else rolling.pass_on_question(play, question)
            )
        case Answer(question, faces, same_roll):
            return rolling.answer(play, question, faces, same_roll)
        case Dismiss(question):
            return rolling.dismiss(play, question)
        case Discard(throw):
            return rolling.discard(play, throw)
        case Edit():
            return _edit(play, tap)
        case MoveTurn(player, box, to, points):
            swap = isinstance(tap, SwapTurns)
            return play.after(play.game.player(player).refilling(box, to, swap=swap, points=points))
        case SeatLatecomer(name, person):
            return play.after(
                Join(max(each.id for each in play.game.players) + 1, checked_name(name), person)
            )
        case Rename(player, name, person):
            return play.after(Rename(player, checked_name(name), person))
        case Undo() | Leave() | Return() | GiveTurn() | Finish():
            return play.after(tap)
        case _:
            assert_never(tap)


def _edit(play: Play, edit: Edit) -> Play:
    """An edit marks the box for good, so one that changes nothing is refused."""
    if play.game.player(edit.player).card.boxes.get(edit.box) == edit.points:
        raise IllegalMove(f"{edit.box.label} already holds {edit.points}.")
    return play.after(edit)

"""What players ask of the table, and what each request makes of the game and the throws beside it.

A tap's tag and fields are those of `POST /api/moves`, and so are promised.
"""

import random
from dataclasses import replace
from typing import assert_never

from msgspec import Struct

from kismet_table.engine.errors import BadInput, IllegalMove
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import DICE, FACES, ROLLS_PER_TURN, Faces, ascending, check_roll
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.moves import (
    Correct,
    Edit,
    Finish,
    GiveTurn,
    Join,
    Leave,
    Rename,
    Roll,
    SetRollCount,
    TakeBack,
    Undo,
)
from kismet_table.engine.game.throw import Source, Throw
from kismet_table.scorekeeper.errors import Conflict
from kismet_table.scorekeeper.players import checked_name
from kismet_table.scorekeeper.playing import guessing
from kismet_table.scorekeeper.playing.pending import Queued, for_next_turn
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.playing.throws import advance
from kismet_table.scorekeeper.playing.undoing import undo

SETTLED = "That throw has been settled already."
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


class CorrectDie(Struct, frozen=True, tag="correct"):
    die: int
    face: int


class Recount(Struct, frozen=True, tag="count"):
    roll: int  # 0: none of this turn's dice were a roll


class PassOn(Struct, frozen=True, tag="pass_on", omit_defaults=True, forbid_unknown_fields=True):
    """The throw in question, or else the latest roll, was the next player's."""

    question: int | None = None


class Answer(Struct, frozen=True, tag="answer"):
    question: int
    faces: Faces

    def __post_init__(self) -> None:
        check_roll(self.faces)


class Dismiss(Struct, frozen=True, tag="dismiss"):
    question: int


class Discard(Struct, frozen=True, tag="discard", forbid_unknown_fields=True):
    throw: int | None = None  # None: every waiting throw


class MoveTurn(Struct, frozen=True, tag="refill"):
    player: int
    box: Box
    to: Box


class SwapTurns(MoveTurn, frozen=True, tag="swap"):
    """For a card that is full, where no box is open to move a turn to."""


class SeatLatecomer(Struct, frozen=True, tag="join"):
    name: str


# These act on the dice of whoever has the turn.
DiceTap = TapIn | ThrowVirtual | FillBox | CorrectDie | Recount | PassOn
Tap = (
    DiceTap | Answer | Dismiss | Discard | Undo
    | Edit | MoveTurn | SwapTurns | Rename | SeatLatecomer | Leave | GiveTurn | Finish
)  # fmt: skip


def tapped(play: Play, tap: Tap, chance: random.Random = FAIR_DICE) -> Play:
    """The play after a tap, and after any waiting throws that it makes way for."""
    if isinstance(tap, Undo):
        return _without_extra_turn_doubts(undo(play))
    return advance(_apply(play, tap, chance))


def still_holding(play: Play) -> Play:
    """The dice that were kept for the latest roll are held for the next one too."""
    return holding(play, tuple(play.kept_dice)) if play.game.rolls and play.game.can_roll else play


def holding(play: Play, dice: tuple[int, ...]) -> Play:
    for die in dice:
        _check_die(die)
    if dice and not (play.game.rolls and play.game.can_roll):
        raise IllegalMove("Dice can be held only between rolls.")
    return play.with_pending(replace(play.pending, held=ascending(set(dice))))


def _apply(play: Play, tap: Tap, chance: random.Random) -> Play:
    match tap:
        case TapIn(faces, hold):
            play = _roll(play, guessing.as_roll(play, Throw(faces, Source.TAP), faces))
            return still_holding(play) if hold else play
        case ThrowVirtual():
            return _throw_virtual(play, chance)
        case FillBox(box):
            return _fill(play, box)
        case CorrectDie(die, face):
            return _correct(play, die, face)
        case Recount(roll):
            return _recount(play, roll)
        case PassOn(question):
            return _pass_on_roll(play) if question is None else _pass_on_question(play, question)
        case Answer(question, faces):
            return _answer(play, question, faces)
        case Dismiss(question):
            return _dismiss(play, question)
        case Discard(throw):
            return _discard(play, throw)
        case Edit():
            return _edit(play, tap)
        case MoveTurn(player, box, to):
            return play.after(play.game.player(player).refilling(box, to, swap=isinstance(tap, SwapTurns)))
        case SeatLatecomer(name):
            return play.after(Join(max(each.id for each in play.game.players) + 1, checked_name(name)))
        case Rename(player, name):
            return play.after(Rename(player, checked_name(name)))
        case Undo() | Leave() | GiveTurn() | Finish():
            return play.after(tap)
        case _:
            assert_never(tap)


def _roll(play: Play, roll: Roll) -> Play:
    """Any throw in question is settled: this is what it was."""
    if play.asked:
        play = play.with_pending(replace(play.pending, queue=play.pending.queue[1:]))
    return play.after(roll)


def _throw_virtual(play: Play, chance: random.Random) -> Play:
    held = play.pending.held
    if len(held) == DICE:
        raise IllegalMove("All five dice are held; let one go, or pick a box.")
    faces = tuple(play.game.faces[die] if die in held else chance.choice(FACES) for die in range(DICE))
    play = _roll(play, Roll(faces, play.held_faces, Source.VIRTUAL))
    return holding(play, held) if play.game.can_roll else play


def _fill(play: Play, box: Box) -> Play:
    score = play.game.scoring(box)
    if score.again and score.zeroed:
        # Whoever threw early was expecting a turn that they have now lost.
        queue = tuple(each.doubting(Doubt.EXTRA_TURN) for each in play.pending.queue)
        play = play.with_pending(replace(play.pending, queue=queue))
    return play.after(score)


def _without_extra_turn_doubts(play: Play) -> Play:
    if not play.game.rolls:
        return play  # the extra turn still stands

    def cleared(each: Queued) -> Queued:
        doubts = tuple(doubt for doubt in each.throw.doubts if doubt is not Doubt.EXTRA_TURN)
        return replace(each, throw=replace(each.throw, doubts=doubts))

    return play.with_pending(replace(play.pending, queue=tuple(map(cleared, play.pending.queue))))


def _correct(play: Play, die: int, face: int) -> Play:
    _check_die(die)
    faces = _shown(play)
    if faces[die] == face:
        raise IllegalMove(f"That die already shows {face}.")
    return play.after(Correct((*faces[:die], face, *faces[die + 1 :])))


def _edit(play: Play, edit: Edit) -> Play:
    """An edit marks the box for good, so one that changes nothing is refused."""
    if play.game.player(edit.player).card.boxes.get(edit.box) == edit.points:
        raise IllegalMove(f"{edit.box.label} already holds {edit.points}.")
    return play.after(edit)


def _recount(play: Play, roll: int) -> Play:
    if not 0 <= roll <= ROLLS_PER_TURN:
        raise BadInput(f"The roll count must be from 0 to {ROLLS_PER_TURN}.")
    _shown(play)
    play = play.with_pending(replace(play.pending, skipped=None))
    if roll:
        return play.after(SetRollCount(roll))
    while play.game.rolls:
        play = play.after(TakeBack())
    return play


def _pass_on_roll(play: Play) -> Play:
    if not play.can_pass_on:
        raise IllegalMove("There is no earlier roll to go back to, or nobody left to take this one.")
    roll, disputed = play.game.rolls[-1], play.pending.disputed
    play = play.after(TakeBack())
    pending, queued = play.pending.queued(
        Throw(roll.faces, roll.source, roll.kept, (), roll.runners_up, roll.picture)
    )
    queued = replace(queued, rival=disputed.rival if disputed else None, next_turn=True)
    # A throw passed on before this one was made after it, so it is that player's second.
    return play.with_pending(replace(pending, queue=(queued, *for_next_turn(pending.queue, False))))


def _pass_on_question(play: Play, question: int) -> Play:
    _asked(play, question)
    if play.game.next_player is None:
        raise IllegalMove(f"That throw can only be {play.game.current.name}'s.")
    return play.with_pending(replace(play.pending, queue=for_next_turn(play.pending.queue)))


def _answer(play: Play, question: int, faces: Faces) -> Play:
    disputed = play.pending.disputed
    if disputed and disputed.id == question:
        if ascending(faces) != ascending(play.game.faces):
            return play.after(Correct(faces))
        return _dismiss(play, question)
    asked = _asked(play, question)
    chose_rival = asked.rival is not None and ascending(asked.rival.faces) == ascending(faces)
    throw = asked.rival if asked.rival and chose_rival else asked.throw
    return _roll(play, guessing.as_roll(play, throw, faces))


def _dismiss(play: Play, question: int) -> Play:
    pending = play.pending
    if pending.disputed and pending.disputed.id == question:
        return play.with_pending(replace(pending, disputed=None))
    if pending.skipped and pending.skipped.id == question:
        return play.with_pending(replace(pending, skipped=None))
    return play.with_pending(pending.without(_asked(play, question)))


def _discard(play: Play, throw: int | None) -> Play:
    if throw is None:
        return play.with_pending(replace(play.pending, queue=(play.asked,) if play.asked else ()))
    for queued in play.pending.queue:
        if queued.id == throw:
            return play.with_pending(play.pending.without(queued))
    raise Conflict(SETTLED)


def _asked(play: Play, question: int) -> Queued:
    asked = play.asked
    if asked is None or asked.id != question:
        raise Conflict(SETTLED)
    return asked


def _shown(play: Play) -> Faces:
    if not play.game.rolls:
        raise IllegalMove("There are no dice to change yet.")
    return play.game.faces


def _check_die(die: int) -> None:
    if die not in range(DICE):
        raise BadInput(f"The dice are numbered 0 to {DICE - 1}.")

"""What a tap does to the dice of the turn, and to the throws that wait beside it."""

import random
from dataclasses import replace

from kismet_table.engine.errors import BadInput, IllegalMove
from kismet_table.engine.game.dice import DICE, FACES, ROLLS_PER_TURN, Faces, ascending, spell
from kismet_table.engine.game.keepers import aligned
from kismet_table.engine.game.landing import Landing
from kismet_table.engine.game.moves import (
    Correct,
    Roll,
    Score,
    SetRollCount,
    TakeBack,
)
from kismet_table.engine.game.throw import Source, Throw
from kismet_table.scorekeeper.errors import Conflict
from kismet_table.scorekeeper.playing import guessing, laws
from kismet_table.scorekeeper.playing.pending import Queued, for_next_turn
from kismet_table.scorekeeper.playing.play import Play

SETTLED = "That throw has been settled already."


def still_holding(play: Play) -> Play:
    """The dice that were kept for the latest roll are held for the next one too."""
    return holding(play, tuple(play.kept_dice)) if play.game.rolls and play.game.can_roll else play


def holding(play: Play, dice: tuple[int, ...]) -> Play:
    for die in dice:
        _check_die(die)
    if dice and not (play.game.rolls and play.game.can_roll):
        raise IllegalMove("Dice can be held only between rolls.")
    return play.with_pending(replace(play.pending, held=ascending(set(dice))))


def tap_in(play: Play, faces: Faces, hold: bool) -> Play:
    play = _roll(play, guessing.as_roll(play, Throw(faces, Source.TAP), faces))
    return still_holding(play) if hold else play


def _roll(play: Play, roll: Roll) -> Play:
    """Any throw in question is settled: this is what it was."""
    if play.asked:
        play = play.with_pending(replace(play.pending, queue=play.pending.queue[1:]))
    return play.after(roll)


def throw_virtual(play: Play, chance: random.Random) -> Play:
    held = play.pending.held
    if len(held) == DICE:
        raise IllegalMove("All five dice are held; let one go, or pick a box.")
    faces = tuple(play.game.faces[die] if die in held else chance.choice(FACES) for die in range(DICE))
    play = _roll(play, Roll(faces, play.held_faces, Source.VIRTUAL))
    return holding(play, held) if play.game.can_roll else play


def fill(play: Play, score: Score) -> Play:
    if score.again and score.zeroed:
        # Whoever threw early was expecting a turn that they have now lost.
        expected = play.game.players[(play.game.turn + 1) % len(play.game.players)].id
        queue = tuple(replace(each, player=each.player or expected) for each in play.pending.queue)
        play = play.with_pending(replace(play.pending, queue=queue))
    return play.after(score)


def correct(play: Play, die: int, face: int) -> Play:
    _check_die(die)
    faces = _shown(play)
    if faces[die] == face:
        raise IllegalMove(f"That die already shows {face}.")
    return play.after(Correct((*faces[:die], face, *faces[die + 1 :])))


def set_dice(play: Play, faces: Faces) -> Play:
    if not play.game.rolls:
        return tap_in(play, faces, hold=False)
    if ascending(faces) == ascending(play.game.faces):
        raise IllegalMove(f"The dice already show {spell(faces)}.")
    return _put_right(play, play.pending.seen, faces)


def recount(play: Play, roll: int) -> Play:
    if not 0 <= roll <= ROLLS_PER_TURN:
        raise BadInput(f"The roll count must be from 0 to {ROLLS_PER_TURN}.")
    _shown(play)
    confirms, play = play.pending.roll_unsure, play.with_pending(play.pending.sure_of_roll())
    if roll:
        return play if confirms and roll == play.game.roll else play.after(SetRollCount(roll))
    while play.game.rolls:
        play = play.after(TakeBack())
    return play


def pass_on_roll(play: Play) -> Play:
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


def pass_on_question(play: Play, question: int) -> Play:
    _asked(play, question)
    if play.game.next_player is None:
        raise IllegalMove(f"That throw can only be {play.game.current.name}'s.")
    first, *rest = play.pending.queue
    queue = (replace(first, next_turn=True, skipped=0, player=None), *rest)
    return play.with_pending(replace(play.pending, queue=queue))


def answer(play: Play, question: int, faces: Faces, same_roll: bool = False) -> Play:
    disputed = play.pending.disputed
    if disputed and disputed.id == question:
        return _put_right(dismiss(play, question), disputed.seen, faces)
    asked = _asked(play, question)
    if same_roll:
        return _put_right(dismiss(play, question), asked.seen, faces)
    chose_rival = asked.rival is not None and ascending(asked.rival.faces) == ascending(faces)
    throw = asked.rival if asked.rival and chose_rival else asked.throw
    return laws.rolled(play, asked, throw, faces)


def _put_right(play: Play, seen: Landing | None, faces: Faces) -> Play:
    if ascending(faces) != ascending(_shown(play)):
        play = play.after(Correct(faces))
        play = play.with_pending(replace(play.pending, held=()))
    return play.with_pending(
        replace(play.pending, seen=seen and aligned(seen, play.game.faces, corrected=True))
    )


def dismiss(play: Play, question: int) -> Play:
    pending = play.pending
    if pending.disputed and pending.disputed.id == question:
        return play.with_pending(replace(pending, disputed=None))
    return play.with_pending(pending.without(_asked(play, question)))


def discard(play: Play, throw: int | None) -> Play:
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

"""The one door for real dice. A landing is a new throw, or else a better account of one that has come."""

from dataclasses import replace

from kismet_table.engine.game.dice import DICE, Faces, ascending
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.keepers import aligned, join, recognized
from kismet_table.engine.game.landing import Landing
from kismet_table.engine.game.moves import Correct
from kismet_table.engine.game.throw import Source, Throw
from kismet_table.scorekeeper.playing import guessing, two_stations
from kismet_table.scorekeeper.playing.laws import advance, is_new_handful
from kismet_table.scorekeeper.playing.pending import Queued
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.playing.two_stations import FirstReport

MOST_WAITING = 12  # four whole turns; beyond that, someone is only playing with the dice


def offer(
    play: Play, landing: Landing, time: float, previous: FirstReport | None
) -> tuple[Play, FirstReport | None]:
    """The play once this landing is dealt with, and what to pass as `previous` with the next."""
    if play.game.over:
        return play, None
    if (revised := _revised(play, landing)) is not None:
        return advance(_taking(revised, landing)), previous
    if (taken := play.pending.taken) and taken.number == landing.number:
        # It was scored, undone or dismissed, and the players have the last word on the dice that they saw.
        old = {die.identity for die in taken.dice if not die.remembered}
        dice = (replace(die, kept=True, moved=False) if die.identity in old else die for die in landing.dice)
        landing = replace(landing, dice=tuple(dice))
        if all(die.kept for die in landing.dice):
            return play, previous
    if landing.is_found and not (play.game.rolls or is_new_handful(play, landing.in_view)):
        return play, previous
    if previous and previous.is_matched_by(landing, time):
        return advance(two_stations.compared(_taking(play, landing), previous.queued, landing)), None
    play, queued = _enqueue(play, join(landing), landing)
    return advance(play), FirstReport(queued, time) if queued and landing.is_likely else previous


def not_shown(play: Play, lying: Landing) -> Faces | None:
    """Five dice that lie in plain view, if the page neither shows them nor asks about them."""
    pending, faces = play.pending, recognized(lying, play.known_dice).faces
    if play.game.over or play.game.current.computer or pending.queue or pending.disputed:
        return None
    differ = (
        ascending(faces) != ascending(play.game.faces) if play.game.rolls else is_new_handful(play, faces)
    )
    return faces if differ else None


def awaits_a_throw(play: Play) -> bool:
    """The dice on the page are the camera's, and the player may have thrown again since."""
    seen = play.pending.seen
    return bool(seen and seen.source is Source.CAMERA and (play.game.can_roll or play.pending.maybe_earlier))


def may_be_the_next_players(play: Play) -> bool:
    """Few turns end by throwing all five, and every turn begins so. No camera sees whose hand it was."""
    game = play.game
    if len(game.rolls) < 2 or (game.rolls[-1].source, game.rolls[-1].kept) != (Source.CAMERA, ()):
        return False
    return game.next_opponent is not None


def _revised(play: Play, landing: Landing) -> Play | None:
    """None unless this landing replaces an earlier one."""
    pending = play.pending
    for queued in reversed(pending.queue):
        if _replaces(landing, queued):
            if not landing.dice:
                return play.with_pending(pending.without(queued))
            # Another id, so that an answer to the old question cannot land on the new one.
            pending, fresh = pending.queued(join(landing))
            fresh = replace(queued, id=fresh.id, throw=fresh.throw, seen=landing)
            return play.with_pending(pending.swapped(queued, fresh))
    if landing.number is None or landing.is_found:
        return None if landing.dice else play
    for seen in (pending.seen, pending.disputed and pending.disputed.seen):
        if seen and seen.number == landing.number:
            return _revised_roll(play, landing, seen)
    return None


def _replaces(landing: Landing, queued: Queued) -> bool:
    seen = queued.seen
    if not landing.dice:
        return queued.throw.source is landing.source and not queued.sure
    return seen is not None and landing.number is not None and seen.number == landing.number


def _revised_roll(play: Play, landing: Landing, earlier: Landing) -> Play:
    seen, faces = recognized(replace(landing, chance=1), play.known_dice), play.game.faces
    throw = join(seen)
    play = play.with_pending(replace(play.pending, disputed=None))
    source = play.game.rolls[-1].source
    if ascending(throw.faces) != ascending(faces) and throw.sure and source is not Source.TRAY:
        roll = guessing.as_roll(play.with_pending(replace(play.pending, held=())), throw, throw.faces)
        play = play.with_roll(roll) or play.after(Correct(throw.faces))
        play = play.with_pending(replace(play.pending, held=()))
    elif not guessing.agree(throw.faces, faces) or set(landing.doubts) - {*earlier.doubts, Doubt.WHICH_KEPT}:
        pending, queued = play.pending.queued(Throw(faces, source))
        return play.with_pending(replace(pending, disputed=replace(queued, rival=throw, seen=seen)))
    return play.with_pending(replace(play.pending, seen=aligned(seen, play.game.faces)))


def _taking(play: Play, landing: Landing) -> Play:
    return play if landing.number is None else play.with_pending(replace(play.pending, taken=landing))


def _enqueue(play: Play, throw: Throw, landing: Landing) -> tuple[Play, Queued | None]:
    pending, queued = _taking(play, landing).pending.queued(throw)
    queued = replace(queued, seen=landing)
    if pending.queue and landing.number is None and _is_second_try(throw, last := pending.queue[-1]):
        if throw.source is not Source.PHOTO:  # the hold is that of the throw which it mends
            queued = replace(queued, throw=replace(throw, kept=last.throw.kept), seen=None)
        queued = replace(queued, next_turn=last.next_turn, skipped=last.skipped)
        return play.with_pending(pending.swapped(last, queued)), queued
    if len(pending.queue) >= MOST_WAITING:
        return play, None
    return play.with_pending(replace(pending, queue=(*pending.queue, queued))), queued


def _is_second_try(throw: Throw, earlier: Queued) -> bool:
    """From a tray or a photo: a cocked or fallen die was thrown again, or a poor photo was retaken."""
    first = earlier.throw
    if first.sure or first.source is not throw.source:
        return False
    if throw.source is Source.PHOTO:
        return True
    if throw.kept is None:
        return Doubt.COCKED in first.doubts
    return len(throw.kept) >= DICE - 1 and (Doubt.COCKED in first.doubts or len(first.faces) < DICE)

"""A camera and a tray that watch the same dice: each throw comes twice, and counts once."""

from dataclasses import dataclass, replace

from msgspec import structs

from kismet_table.engine.game.dice import ascending, is_among
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.keepers import join
from kismet_table.engine.game.landing import Landing
from kismet_table.engine.game.moves import Roll
from kismet_table.engine.game.throw import Source, Throw
from kismet_table.scorekeeper.playing import guessing
from kismet_table.scorekeeper.playing.pending import Queued
from kismet_table.scorekeeper.playing.play import Play

# Seconds between the camera's and the tray's report of one throw. A tray may take two to be sure of its
# dice, and a hand may hide them from the camera for much longer: then only equal faces show it is the same.
SAME_THROW_WITHIN = 3.0
SAME_FACES_WITHIN = 15.0


@dataclass(frozen=True, slots=True)
class FirstReport:
    """The latest throw that only one station has reported so far."""

    queued: Queued
    time: float

    def is_matched_by(self, landing: Landing, time: float) -> bool:
        first = self.queued.throw
        if {first.source, landing.source} != {Source.CAMERA, Source.TRAY}:
            return False
        same_faces = ascending(first.faces) == ascending(landing.faces)
        return time - self.time <= (SAME_FACES_WITHIN if same_faces else SAME_THROW_WITHIN)


def compared(play: Play, first: Queued, second: Landing) -> Play:
    """The first report may still be in the queue, or be the roll that is shown, or be over and done with."""
    pending, game, throw = play.pending, play.game, join(replace(second, chance=1))
    for queued in pending.queue:
        if queued.id == first.id or (
            queued.seen and first.seen and queued.seen.number == first.seen.number is not None
        ):
            return play.with_pending(pending.swapped(queued, _seen_twice(queued, throw)))
    if game.rolls and not game.current.computer and guessing.agree(first.throw.faces, play.rolls_as_read[-1]):
        return _compared_with_roll(play, first, second, throw)
    if any(guessing.agree(throw.faces, faces) for faces in (first.throw.faces, game.faces) if faces):
        return play
    pending, queued = pending.queued(throw)
    return play.with_pending(replace(pending, queue=(*pending.queue, queued.doubting(Doubt.TOO_LATE))))


def _seen_twice(queued: Queued, second: Throw) -> Queued:
    if guessing.agree(queued.throw.faces, second.faces):
        return replace(queued, throw=guessing.merged(queued.throw, second), seen=None)
    return replace(queued, rival=second, seen=None)


def _compared_with_roll(play: Play, first: Queued, second: Landing, throw: Throw) -> Play:
    shown = Throw(play.game.faces, first.throw.source)
    if not guessing.agree(shown.faces, throw.faces):
        return play.with_pending(replace(play.pending, disputed=Queued(first.id, shown, throw, seen=second)))
    # What both have seen is not taken back on the word of one.
    play = play.with_pending(replace(play.pending, disputed=None, seen=None))
    roll = play.log.steps[-1].move
    # A tray seldom says which dice were kept, and usually reports before the camera, which does.
    lacks_hold = play.game.rolls[-1].kept is None and throw.sure
    if isinstance(roll, Roll) and lacks_hold and throw.kept is not None and is_among(throw.kept, roll.faces):
        return play.with_roll(structs.replace(roll, kept=throw.kept)) or play
    return play

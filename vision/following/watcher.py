"""Frames in, landings out: the sighter and the follower, with the pictures that show each throw."""

from dataclasses import dataclass

from kismet_table.calibration.profile import Profile
from kismet_table.engine.game.landing import Landing
from kismet_table.vision.cameras.camera import Shot
from kismet_table.vision.following.follower import Activity, Follower
from kismet_table.vision.following.sighter import Sighter
from kismet_table.vision.inks import Inks
from kismet_table.vision.pictures import Frame
from kismet_table.vision.reader import Reader
from kismet_table.vision.reading import DetectedDie, FrameReading

FORGOTTEN = 120.0  # seconds without a frame, after which the dice may have nothing to do with the game


@dataclass(frozen=True, slots=True)
class FilmedLanding:
    landing: Landing
    frame: Frame  # the picture that shows it
    thrown: tuple[DetectedDie, ...]  # as they lie in that picture
    kept: tuple[DetectedDie, ...] = ()

    @property
    def legible(self) -> list[DetectedDie]:
        return [die for die in self.thrown if die.is_legible]


class Watcher:
    def __init__(self, reader: Reader, inks: Inks | None = None) -> None:
        self._reader, self._inks = reader, inks or Inks()
        self._sighter, self._follower = Sighter(reader, self._inks), Follower()
        self._shot: Shot | None = None  # the latest that was looked at
        # Since a die last came: the most dice, and their picture.
        self._fullest: tuple[int, Frame] | None = None
        self.reading = FrameReading()  # the dice that lie in view

    @property
    def activity(self) -> Activity:
        return self._follower.activity if self._shot else Activity.WAITING

    @property
    def lying(self) -> Landing | None:
        """The latest landing, while all five of its dice lie in plain view."""
        return self._follower.landing if self._shot and self._follower.all_in_view else None

    @property
    def may_have_missed_a_throw(self) -> bool:
        return self._follower.may_have_missed_a_throw

    def see(self, shot: Shot, profile: Profile) -> FilmedLanding | None:
        """The shots' clock must run on through any break in the frames."""
        if self._shot and shot.time - self._shot.time > FORGOTTEN:
            self._follower = Follower()
        if (seen := self._sighter.see(shot, profile)) is None:
            return None
        if not (self._fullest and self.activity is Activity.READING and len(seen.dice) < self._fullest[0]):
            self._fullest = len(seen.dice), shot.frame
        self._shot, self.reading = shot, self._sighter.reading
        return self._filmed(self._follower.observe(seen))

    def finish(self) -> FilmedLanding | None:
        """The frames have ended, at least for now. Returns the throw that was still being weighed."""
        self._sighter, self.reading = Sighter(self._reader, self._inks), FrameReading()
        return self._filmed(self._follower.finish())

    def tell_again(self) -> None:
        """Of the dice that lie there, for a game that has not heard of them."""
        self._follower.as_found()

    def _filmed(self, landing: Landing | None) -> FilmedLanding | None:
        if landing is None or self._fullest is None:
            return None
        account = self._follower.account
        thrown = tuple(each.die for each in account.thrown)
        kept = tuple(each.die for each in account.shown[len(thrown) :])
        return FilmedLanding(landing, self._fullest[1], thrown, kept)

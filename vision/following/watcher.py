"""Frames in, landings out: the sighter and the follower, with the set's inks between them."""

from dataclasses import dataclass, replace

from kismet_table.calibration.profile import Profile
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import Landing, Turn
from kismet_table.vision.cameras.camera import Shot
from kismet_table.vision.following.follower import NO_GAME, Activity, Follower, Report
from kismet_table.vision.following.inks import Inks
from kismet_table.vision.following.sighter import Sighter
from kismet_table.vision.pictures import Frame
from kismet_table.vision.reader import Reader
from kismet_table.vision.reading import Die, Reading


@dataclass(frozen=True, slots=True)
class FilmedLanding:
    landing: Landing
    frame: Frame  # the picture that shows it
    thrown: tuple[Die, ...]  # as they lie in that picture
    kept: tuple[Die, ...] = ()

    @property
    def legible(self) -> list[Die]:
        """The thrown dice whose pips were clear, whatever their color."""
        return [die for die in self.thrown if die.doubt in (None, Doubt.COLOR)]


class Watcher:
    def __init__(self, reader: Reader, inks: Inks | None = None) -> None:
        """`inks` carries over what was learned of the set before a break in the frames."""
        self.inks = inks or Inks()
        self.reading = Reading()  # the dice that lie in view
        self._sighter, self._follower = Sighter(reader), Follower()
        self._weighed: Frame | None = None

    @property
    def activity(self) -> Activity:
        return self._follower.activity

    def see(self, shot: Shot, profile: Profile, turn: Turn = NO_GAME) -> FilmedLanding | None:
        if (seen := self._sighter.see(shot, profile, thorough=self._follower.in_doubt)) is None:
            return None
        self.inks.start_from(profile.inks)
        reading = self._sighter.reading
        self.reading = replace(reading, dice=tuple(map(self.inks.checked, reading.dice)))
        report = self._follower.observe(replace(seen, dice=tuple(map(self.inks.checked, seen.dice))), turn)
        if self._weighed is None or self._follower.weighed_at == shot.time:
            self._weighed = shot.frame
        return self._filmed(report)

    def finish(self) -> FilmedLanding | None:
        """The throw that was still being weighed when the frames ended."""
        return self._filmed(self._follower.finish())

    def _filmed(self, report: Report | None) -> FilmedLanding | None:
        if report is None or self._weighed is None:
            return None
        if not report.landing.doubts:
            self.inks.learn(report.thrown)
        return FilmedLanding(report.landing, self._weighed, report.thrown, report.kept)

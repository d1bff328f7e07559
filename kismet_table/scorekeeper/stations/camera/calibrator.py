"""One camera's profile while the table runs: loaded, checked against each throw, and measured anew."""

import math
import time
from collections.abc import Callable
from dataclasses import astuple, replace

from kismet_table.calibration.fit import Change, Fit
from kismet_table.calibration.placement import ADVICE, Placement, faults, verdict
from kismet_table.calibration.practice import Practice
from kismet_table.calibration.profile import Area, Profile
from kismet_table.calibration.samples import aspect_of, sample_dice
from kismet_table.calibration.store import ProfileStore, UnusableProfile
from kismet_table.engine.game.dice import DICE, Faces, ascending
from kismet_table.engine.game.keepers import join
from kismet_table.scorekeeper.errors import Conflict
from kismet_table.scorekeeper.views.camera import Calibration, Check
from kismet_table.vision.following.watcher import FilmedLanding
from kismet_table.vision.inks import Inks
from kismet_table.vision.pictures import Frame
from kismet_table.vision.reading import FrameReading

ADVICE_EVERY = 0.5  # seconds
ABANDONED_AFTER = 300.0  # seconds

READY_IN_GAME = "Ready. Carry on with the game."

AREA_ASTRAY = "The camera has moved since the play area was marked. Check it again."
COLORS_OFF = (
    "Pip colors kept raising needless questions, so they are no longer checked. Calibrating may help."
)


class Calibrator:
    def __init__(self, store: ProfileStore, camera: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._store, self._camera, self._clock = store, camera, clock
        self.inks = Inks()  # the watcher learns them, and they outlast a break in the frames
        self._practice: Practice | None = None
        self._faults: list[Placement] = []
        self._dice_in_view = 0
        self._in_game = False
        self._measured: int | None = None  # the number of the latest throw, which may be told of again
        self._confirmed: Faces | None = None
        self._aspect: float | None = None  # of the latest frame
        self._touched = self._advised = clock()
        try:
            self._use(store.load(camera))
        except UnusableProfile as error:
            self._use(None)
            self._trouble: str | None = str(error)

    @property
    def calibrated(self) -> bool:
        return self._saved is not None

    @property
    def profile(self) -> Profile:
        """What the reader should use now. Measurements that no longer fit would only mislead it."""
        if self._practice is None:
            return self._in_play()
        return replace(self._in_play() if self._in_game else Profile(), area=self._practice.area)

    def _in_play(self) -> Profile:
        saved = self._saved or Profile()
        if self._reshaped:  # the area would be another part of the table
            return Profile()
        return Profile(saved.area) if self._fit.change else saved

    @property
    def _reshaped(self) -> bool:
        """As when a phone is turned."""
        return self._aspect is not None and not self._fit.suits_shape(self._aspect)

    @property
    def warnings(self) -> list[str]:
        """Each is a reason to calibrate."""
        moved = self._reshaped or self._fit.change is Change.SIZE
        area_astray = moved and self._saved and self._saved.area != Area()
        found = (
            self._trouble,
            AREA_ASTRAY if area_astray else None,
            COLORS_OFF if self.inks.given_up else None,
        )
        return [warning for warning in found if warning]

    def start(self) -> None:
        """A check that is under way goes on, so that a second device or a reload loses no marked area."""
        if self._practice is None:
            self._practice, self._confirmed = Practice(self.profile.area), None
        self._touched, self._advised = self._clock(), -math.inf

    def set_area(self, area: Area) -> None:
        self._practice, self._touched = replace(self._started(), area=area), self._clock()

    def finish(self) -> None:
        """Ends any check, and keeps whatever it measured or marked."""
        try:
            if self._changed and (practice := self._practice):
                # With no throw only the area has changed, so earlier measurements stand if they fit.
                earlier = replace(self._in_play(), area=practice.area, aspect=self._aspect)
                profile = practice.profile if practice.throws else earlier
                self._store.save(self._camera, profile)
                self._use(profile)
        finally:
            self.cancel()

    def finish_unasked(self) -> None:
        """Nobody waits for an answer, so a failure to save becomes a warning."""
        try:
            self.finish()
        except UnusableProfile as error:
            self._trouble = str(error)

    @property
    def _changed(self) -> bool:
        practice, area = self._practice, self._in_play().area
        return bool(practice and self._aspect and (practice.throws or practice.area != area))

    def cancel(self) -> None:
        self._practice = None

    def forget(self) -> None:
        self._store.forget(self._camera)
        self._use(None)

    def note_frame(self, frame: Frame, reading: FrameReading, *, in_game: bool = False) -> None:
        """In a game every throw counts, so the check asks for none and goes by the dice that lie there."""
        now, self._aspect, self._in_game = self._clock(), aspect_of(frame), in_game
        if self._practice and now - self._touched > ABANDONED_AFTER:
            self.finish_unasked()
        if self._practice and now - self._advised >= ADVICE_EVERY:
            dice = sample_dice(frame, reading.dice)
            self._faults = faults(frame, self._practice.area, dice, reading.picture_doubts)
            self._dice_in_view, self._advised = len(dice), now
            if in_game:
                clear = len(reading.dice) == DICE and not any(die.doubt for die in reading.dice)
                self._confirmed = ascending(die.face for die in reading.dice) if clear else None

    def note_throw(self, filmed: FilmedLanding) -> None:
        practice = None if self._in_game else self._practice
        if practice:
            throw = join(filmed.landing)
            self._confirmed, self._touched = throw.faces if throw.sure else None, self._clock()
        number, before = filmed.landing.number, self._measured
        if not filmed.landing.is_likely or (number is not None and number == before):
            return
        self._measured = number
        if practice:
            self._practice = practice.with_throw(filmed.frame, filmed.legible)
        elif not self._reshaped:
            self._fit.note(filmed.frame, filmed.legible)

    @property
    def status(self) -> Calibration | None:
        if (practice := self._practice) is None:
            return None
        placement = verdict(self._faults, self._dice_in_view)
        ready_in_game = self._in_game and placement is Placement.READY
        return Calibration(
            area=astuple(practice.area),
            throws=practice.throws,
            advice=tuple(ADVICE[fault] for fault in self._faults),
            check=Check(placement, READY_IN_GAME if ready_in_game else ADVICE[placement]),
            confirmed=self._confirmed,
            works=self._confirmed is not None and not self._faults,
            changed=self._changed,
        )

    def _started(self) -> Practice:
        if self._practice is None:
            raise Conflict("The camera is not being checked. Start the check again.")
        return self._practice

    def _use(self, profile: Profile | None) -> None:
        self._saved, self._practice, self._trouble = profile, None, None
        self._fit = Fit(profile or Profile())

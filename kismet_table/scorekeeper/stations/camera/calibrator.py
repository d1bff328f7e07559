"""One camera's profile while the table runs: loaded, checked against each throw, and measured anew."""

import time
from collections.abc import Callable, Sequence
from dataclasses import astuple, replace

from kismet_table.calibration.advice import advise
from kismet_table.calibration.fit import Fit
from kismet_table.calibration.practice import THROWS_WANTED, Practice
from kismet_table.calibration.profile import Area, Profile
from kismet_table.calibration.samples import sample_dice
from kismet_table.calibration.store import ProfileStore, UnusableProfile
from kismet_table.engine.game.doubts import Doubt
from kismet_table.scorekeeper.errors import Conflict
from kismet_table.scorekeeper.views.values import View
from kismet_table.vision.following.color_check import ColorCheck
from kismet_table.vision.pictures import Frame
from kismet_table.vision.reading import Die, Reading

ADVICE_EVERY = 0.5  # seconds
ABANDONED_AFTER = 300.0  # seconds; a tablet left on the calibration screen must not keep throws from the game

COLORS_OFF = (
    "Pip colors kept raising needless questions, so they are no longer checked. Calibrating may help."
)


class Calibrator:
    def __init__(self, store: ProfileStore, camera: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._store, self._camera, self._clock = store, camera, clock
        self._practice: Practice | None = None
        self._advice: list[str] = []
        self._touched = self._advised = clock()
        try:
            self._use(store.load(camera))
        except UnusableProfile as error:
            self._use(None)
            self._trouble: str | None = str(error)

    @property
    def practicing(self) -> bool:
        return self._practice is not None

    @property
    def profile(self) -> Profile:
        """What the reader should use now. Measurements that no longer fit would only mislead it."""
        if self._practice:
            return Profile(self._practice.area)
        saved = self._saved or Profile()
        return Profile(saved.area) if self._fit.complaint else saved

    @property
    def kismet_set(self) -> bool | None:
        if self._practice:
            return False
        undecided = self._colors.kismet_set is None
        return True if undecided and self.profile.inks else self._colors.kismet_set

    @property
    def warnings(self) -> list[str]:
        """Each is a reason to calibrate."""
        found = (self._trouble, self._fit.complaint, COLORS_OFF if self._colors.given_up else None)
        return [warning for warning in found if warning]

    def start(self) -> None:
        self._practice, self._advice = Practice(self.profile.area), []
        self._touched = self._clock()

    def set_area(self, area: Area) -> None:
        self._practice, self._touched = replace(self._started(), area=area), self._clock()

    def save(self) -> None:
        practice = self._started()
        # With no practice throw only the area has changed, so earlier measurements stand.
        profile = (
            practice.profile if practice.throws else replace(self._saved or Profile(), area=practice.area)
        )
        self._store.save(self._camera, profile)
        self._use(profile)

    def cancel(self) -> None:
        self._practice = None

    def forget(self) -> None:
        self._store.forget(self._camera)
        self._use(None)

    def overrule_color(self) -> None:
        self._colors.overrule()

    def note_frame(self, frame: Frame, reading: Reading) -> None:
        now = self._clock()
        if self._practice and now - self._touched > ABANDONED_AFTER:
            self.cancel()
        if self._practice and now - self._advised >= ADVICE_EVERY:
            self._advice = advise(frame, self._practice.area, sample_dice(frame, reading.dice))
            self._advised = now

    def note_throw(self, frame: Frame, thrown: Sequence[Die]) -> None:
        if self._practice:
            self._practice = self._practice.with_throw(frame, [die for die in thrown if not die.doubt])
            self._touched = self._clock()
        else:
            self._colors.note(thrown)
            self._fit.note(frame, [die for die in thrown if die.doubt in (None, Doubt.COLOR)])

    def view(self) -> View:
        return {
            "calibrated": self._saved is not None,
            "suggest_calibration": bool(self.warnings),
            "calibration": self._progress(self._practice) if self._practice else None,
        }

    def _progress(self, practice: Practice) -> View:
        return {
            "area": astuple(practice.area),
            "throws": practice.throws,
            "throws_wanted": THROWS_WANTED,
            "colors": [color.value for color in practice.colors],
            "advice": self._advice,
            "prompt": practice.prompt,
            "ready": practice.ready,
        }

    def _started(self) -> Practice:
        if self._practice is None:
            raise Conflict("Calibration is not running. Start it again.")
        return self._practice

    def _use(self, profile: Profile | None) -> None:
        self._saved, self._practice, self._trouble = profile, None, None
        self._fit = Fit(profile or Profile())
        self._colors = ColorCheck()

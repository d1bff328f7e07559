"""Notices when a profile no longer describes the table."""

from collections import deque
from collections.abc import Iterable
from enum import Enum, auto

from kismet_table.calibration.ink import Pixels
from kismet_table.calibration.practice import ink_agreement
from kismet_table.calibration.profile import Profile
from kismet_table.calibration.samples import LocatedDie, Sample, sample_dice, typical_brightness, typical_size

LATEST_DICE = 10  # two throws of five: one odd throw is not a changed table
SIZE_RATIO = 1.25
BRIGHTNESS_RATIO = 1.7
ASPECT_RATIO = 1.05
LEAST_AGREEMENT = 0.5


class Change(Enum):
    SIZE = auto()  # of the dice
    LIGHT = auto()
    INKS = auto()


class Fit:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._samples: deque[Sample] = deque(maxlen=LATEST_DICE)
        self.change: Change | None = None

    def suits_shape(self, aspect: float) -> bool:
        return not _differs(aspect, self._profile.aspect, ASPECT_RATIO)

    def note(self, frame: Pixels, dice: Iterable[LocatedDie]) -> None:
        """`dice` are those of one throw whose faces were read surely."""
        self._samples.extend(sample_dice(frame, dice))
        self.change = self._change_in_dice() if len(self._samples) == LATEST_DICE else None

    def _change_in_dice(self) -> Change | None:
        profile, samples = self._profile, list(self._samples)
        if _differs(typical_size(samples), profile.die_size, SIZE_RATIO):
            return Change.SIZE
        if _differs(typical_brightness(samples), profile.brightness, BRIGHTNESS_RATIO):
            return Change.LIGHT
        if profile.inks and ink_agreement(samples, profile.inks) < LEAST_AGREEMENT:
            return Change.INKS
        return None


def _differs(now: float, then: float | None, ratio: float) -> bool:
    return then is not None and not then / ratio <= now <= then * ratio

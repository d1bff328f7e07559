"""Notices when a profile no longer describes the table."""

from collections import deque
from collections.abc import Iterable

from kismet_table.calibration.ink import Pixels
from kismet_table.calibration.practice import ink_agreement
from kismet_table.calibration.profile import Profile
from kismet_table.calibration.samples import (
    Sample,
    PlacedDie,
    aspect_of,
    sample_dice,
    typical_brightness,
    typical_size,
)

LATEST_DICE = 10  # two throws of five: one odd throw is not a changed table
SIZE_RATIO = 1.25
BRIGHTNESS_RATIO = 1.7
ASPECT_RATIO = 1.05
LEAST_AGREEMENT = 0.5


class Fit:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._samples: deque[Sample] = deque(maxlen=LATEST_DICE)
        self.complaint: str | None = None

    def note(self, frame: Pixels, dice: Iterable[PlacedDie]) -> None:
        """`dice` are those of one throw whose faces were read surely."""
        self._samples.extend(sample_dice(frame, dice))
        change = self._change(aspect_of(frame))
        self.complaint = change and f"The calibration no longer fits: {change}. Calibrate again."

    def _change(self, aspect: float) -> str | None:
        profile, samples = self._profile, list(self._samples)
        if _differs(aspect, profile.aspect, ASPECT_RATIO):
            return "the picture has another shape"
        if len(samples) < LATEST_DICE:
            return None
        if _differs(typical_size(samples), profile.die_size, SIZE_RATIO):
            return "the dice look another size, as if the camera had moved"
        if _differs(typical_brightness(samples), profile.brightness, BRIGHTNESS_RATIO):
            return "the light has changed"
        if profile.inks and ink_agreement(samples, profile.inks) < LEAST_AGREEMENT:
            return "the pips' colors look different"
        return None


def _differs(now: float, then: float | None, ratio: float) -> bool:
    return then is not None and not then / ratio <= now <= then * ratio

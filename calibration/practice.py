"""Measures a profile from a few practice throws."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np

from kismet_table.calibration.ink import COLORS, KISMET_COLORS, Ink, Pixels, likelihoods, usual_ink
from kismet_table.calibration.profile import Area, Profile
from kismet_table.calibration.samples import (
    LocatedDie,
    Sample,
    aspect_of,
    sample_dice,
    typical_brightness,
    typical_size,
)
from kismet_table.engine.game.dice import FACES, Color, color_of

THROWS_WANTED = 3
MOST_SAMPLES = 200
DISTINCT = 0.06  # the least distance between two inks that a camera can tell apart
CONSISTENT = 0.8  # the share of dice whose ink must be nearest to their face's own


@dataclass(frozen=True, slots=True)
class Practice:
    area: Area = field(default_factory=Area)
    throws: int = 0
    samples: tuple[Sample, ...] = ()
    aspect: float | None = None

    def with_throw(self, frame: Pixels, dice: Iterable[LocatedDie]) -> "Practice":
        """`dice` are those whose faces were read surely. A throw with none does not count."""
        if not (samples := sample_dice(frame, dice)):
            return self
        kept = (*self.samples, *samples)[-MOST_SAMPLES:]
        return replace(self, throws=self.throws + 1, samples=kept, aspect=aspect_of(frame))

    @property
    def colors(self) -> list[Color]:
        """The inks whose faces have come up."""
        seen = {color_of(sample.face) for sample in self.samples}
        return [color for color in KISMET_COLORS if color in seen]

    @property
    def ready(self) -> bool:
        return self.throws >= THROWS_WANTED and len(self.colors) == len(KISMET_COLORS)

    @property
    def prompt(self) -> str:
        if self.throws < THROWS_WANTED:
            return f"Throw all five dice ({self.throws + 1} of {THROWS_WANTED})."
        if not self.ready:
            wanted = " or ".join(str(face) for face in FACES if color_of(face) not in self.colors)
            return f"Throw again, until a {wanted} comes up."
        return self.findings

    @property
    def findings(self) -> str:
        if _inks(self.samples):
            return "Measured: the dice's size, and their black, red and green."
        return "Measured: the dice's size. Kismet's three pip colors could not be told apart."

    @property
    def profile(self) -> Profile:
        if not self.samples:
            return Profile(self.area)
        return Profile(
            area=self.area,
            die_size=typical_size(self.samples),
            inks=_inks(self.samples),
            brightness=typical_brightness(self.samples),
            aspect=self.aspect,
        )


def ink_agreement(samples: Sequence[Sample], inks: Mapping[Color, Ink]) -> float:
    """The share of these dice whose pips have the ink that their face calls for."""
    named = ((COLORS[np.argmax(likelihoods(s.ink, inks))], s.face) for s in samples if s.ink)
    return sum(color is color_of(face) for color, face in named) / len(samples)


def _inks(samples: Sequence[Sample]) -> dict[Color, Ink]:
    """This set's black, red and green, or nothing if its pips do not follow Kismet's pattern."""
    inks = {}
    for color in KISMET_COLORS:
        measured = [s.ink for s in samples if s.ink and color_of(s.face) is color]
        if not measured:
            return {}
        inks[color] = usual_ink(measured)
    distinct = all(one.distance(other) >= DISTINCT for one, other in combinations(inks.values(), 2))
    return inks if distinct and ink_agreement(samples, inks) >= CONSISTENT else {}

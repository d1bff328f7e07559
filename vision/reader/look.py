"""What the reader knows about one thing that may be a die, and how likely that makes each answer."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import POSE_NUMBERS, Array, Pose
from kismet_table.vision.reader.finder import Spot
from kismet_table.vision.reader.trust import TRUST, chance, chances

# The parts of the second network's answer: logits, and a pose. Colors are in the order of `Color`.
FACE, COLOR, IS_FACE, IS_TOP, COVERED, COCKED = slice(0, 6), slice(6, 10), 10, 11, 12, 13
LEAN_ERROR = 14  # the logarithm of the radians by which it expects its lean to be off
POSE = slice(15, 15 + POSE_NUMBERS)
BLACK, GREEN = 0, 2
PLAIN_FACE = 0.95
LEGIBLE = 0.97
SIDES_WORD = 0.95  # a side may be misread, or be that of the next die


class Company(NamedTuple):
    """How a look sits among the other dice. All are 0 where it fits, or where it is alone."""

    odd_size: float = 0
    faded: float = 0  # how much less contrast it has, as a logarithm
    odd_tint: float = 0  # how far its body's color is from any of theirs, in their own spread
    askew: float = 0  # its lean against the others', in errors of its measurement
    level: float = 0  # up to 1, where it looks the way that they do
    sideways: float = 0  # up to 1, where it is at right angles to them
    on_side: float = 0  # how much it is like a side of a likelier die


@dataclass(frozen=True, eq=False)
class Look:
    spot: Spot
    pose: Pose
    logits: Array
    crop: Frame
    company: Company = field(default_factory=Company)
    studied: bool = False  # from several glances
    sides: tuple["Look", ...] = ()  # those in sight, once it has been studied

    @cached_property
    def faces(self) -> Array:
        """A side rules out its own face, and the one opposite."""
        logits = TRUST.face * self.logits[FACE]
        for side in self.sides:
            logits = logits + np.log1p(-SIDES_WORD * side.is_face * (side.faces + side.faces[::-1]))
        return chances(logits)

    @property
    def face(self) -> int:
        return int(self.faces.argmax()) + 1

    @property
    def is_legible(self) -> bool:
        """If this is a face at all, there is no doubt which."""
        return bool(self.faces.max() > LEGIBLE)

    @cached_property
    def colors(self) -> Array:
        logits = self.logits[COLOR].copy()
        if logits.argmax() in (BLACK, GREEN):
            green = np.dot(TRUST.green, self.signs_of_green)
            logits[[BLACK, GREEN]] = logits.max() + np.minimum([-green, green], 0)
        return chances(logits)

    @cached_property
    def is_face(self) -> float:
        """The chance that this is any face of a die. Drawn dice are too alike to fit `odd_size` on."""
        return chance(np.dot(TRUST.is_face, self.signs_of_a_face) - self.company.odd_size)

    @cached_property
    def presence(self) -> float:
        """The chance that this is the top of a die."""
        return self.is_face * chance(np.dot(TRUST.is_top, self.signs_of_a_top))

    @property
    def confidence(self) -> float:
        """The chance that this is the top of a die, and shows the likeliest face."""
        read_right = chance(np.dot(TRUST.read_right, self.signs_of_reading_right))
        return self.presence * min(read_right, float(self.faces.max()))

    @property
    def is_lone_face(self) -> bool:
        """Plainly a face of some die, top or not, and not a side of one that is known."""
        return self.is_face > PLAIN_FACE and not self.company.on_side

    @property
    def cocked(self) -> float:
        return chance(np.dot(TRUST.cocked, self.signs_of_leaning))

    @property
    def lean_error(self) -> float:
        """In degrees."""
        return math.degrees(math.exp(self.logits[LEAN_ERROR]))

    @property
    def covered(self) -> float:
        return chance(self.logits[COVERED])

    @property
    def signs_of_a_face(self) -> tuple[float, ...]:
        """A dot on a cloth may pass for an ace, but it has no sides."""
        _, faded, odd_tint, _, level, *_ = self.company
        plainest_side = max([0, *(side.logits[IS_FACE] for side in self.sides)])
        return self.logits[IS_FACE], self.spot.score, plainest_side, faded, odd_tint, level, 1

    @property
    def signs_of_reading_right(self) -> tuple[float, ...]:
        """A crop that is misplaced or partly covered can show a plain, wrong face."""
        legible = -math.log(1.001 - self.faces.max())
        return legible, self.logits[IS_FACE], self.logits[COVERED], 1

    @property
    def signs_of_a_top(self) -> tuple[float, ...]:
        *_, level, sideways, on_side = self.company
        return self.logits[IS_TOP], self.spot.score, level, sideways, on_side, 1

    @property
    def signs_of_leaning(self) -> tuple[float, ...]:
        return self.logits[COCKED], self.company.askew, 1

    @property
    def signs_of_green(self) -> tuple[float, ...]:
        inks = self.logits[COLOR]
        return inks[GREEN] - inks[BLACK], 1

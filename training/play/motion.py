"""Where each die and each hand is at any moment."""

import bisect
import math
from dataclasses import dataclass, field, replace

from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.view import Bgr

Place = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Keyframe:
    x: float  # under the knuckles
    y: float
    height: float = 2.5
    fist: float = 0.5  # 0 is a flat hand
    pointing: bool = False
    cup: bool = False
    away: bool = False  # out of the picture


@dataclass
class Course:
    """Poses at given times, eased from each to the next."""

    times: list[float]
    keyframes: list[Keyframe]

    def go(self, keyframe: Keyframe, start: float, end: float) -> None:
        if start > self.times[-1]:
            self.times.append(start)
            self.keyframes.append(self.keyframes[-1])
        self.times.append(max(end, self.times[-1] + 1e-3))
        self.keyframes.append(keyframe)

    def at(self, time: float) -> Keyframe:
        step = max(1, bisect.bisect(self.times, time))
        if step == len(self.times) or self.keyframes[step - 1] == self.keyframes[step]:
            return self.keyframes[step - 1]
        (start, end), (old, new) = self.times[step - 1 : step + 1], self.keyframes[step - 1 : step + 1]
        share = _eased(max(0.0, time - start) / (end - start))
        x, y, height, fist = (
            getattr(old, name) + share * (getattr(new, name) - getattr(old, name))
            for name in ("x", "y", "height", "fist")
        )
        return replace(old if new.away else new, x=x, y=y, height=height, fist=fist, away=False)


@dataclass(eq=False)
class Arm:
    seat: float  # the direction of its shoulder, in radians
    size: float  # 1 is an adult's
    skin: Bgr
    home: Keyframe
    sleeve: Bgr | None = None
    course: Course = field(init=False)

    def __post_init__(self) -> None:
        self.course = Course([0.0], [self.home])


@dataclass(frozen=True, slots=True, eq=False)
class Leg:
    """A die's way to a place, where it then lies. With no `cube` it is out of sight."""

    start: float
    end: float
    cube: Cube | None
    origin: Place | None = None
    rolling: bool = False
    on_palm: bool = False
    toss: int = 0  # the one that last gave it a face by chance, counted through the film from 1

    def place_at(self, time: float) -> Place:
        assert self.cube
        if self.origin is None or time >= self.end:
            return self.cube.x, self.cube.y
        share = max(0.0, time - self.start) / max(self.end - self.start, 1e-3)
        left = (1 - share) ** 1.7 if self.rolling else 1 - _eased(share)
        return (
            self.cube.x + left * (self.origin[0] - self.cube.x),
            self.cube.y + left * (self.origin[1] - self.cube.y),
        )

    def turns_left(self, time: float) -> float:
        """In quarter turns: one for each edge that it has yet to roll."""
        assert self.cube
        return math.dist(self.place_at(time), (self.cube.x, self.cube.y)) if self.rolling else 0.0


@dataclass(eq=False)
class Piece:
    """One die through the evening."""

    face: int = 1
    legs: list[Leg] = field(default_factory=lambda: [Leg(-1.0, -1.0, None)])

    @property
    def cube(self) -> Cube:
        """Where it lies at the end of what has been filmed so far."""
        cube = self.legs[-1].cube
        assert cube, "this die is not on the table"
        return cube

    @property
    def place(self) -> Place:
        return self.cube.x, self.cube.y

    def go(self, leg: Leg) -> None:
        self.legs.append(replace(leg, toss=leg.toss or self.legs[-1].toss))
        self.face = leg.cube.face if leg.cube else self.face

    def at(self, time: float) -> Leg:
        return next(leg for leg in reversed(self.legs) if leg.start <= time)


def _eased(share: float) -> float:
    return share * share * (3 - 2 * share)

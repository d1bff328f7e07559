"""A simulated camera over a felt table. Its frames go through the real reader, which is told nothing."""

import itertools
import math
import random
import time
from collections import Counter, deque
from collections.abc import Generator, Sequence
from dataclasses import replace

import numpy as np

from kismet_table.calibration.profile import Area
from kismet_table.engine.game.dice import DICE, FACES
from kismet_table.vision.cameras.camera import LONGEST_WAIT, Camera, CameraError, CameraSource, Shot
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.surfaces import felt
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import View

VIEW = View(800, 450, edge=50, tilt=0.2)
FRAME_RATE = 15
TRIES = 60

# In die edges.
MARGIN = 1.5  # from a die's middle to the edge of the play area
THROWN_FROM = 5.5  # toward the viewer
ELBOW_ROOM = 2.0  # between the centers of resting dice
BOUNCE = 0.9

# In frames.
IN_HAND = 15
TUMBLING = 8
AT_REST = 3

Pair = tuple[float, float]


class Demo(CameraSource):
    text = "demo"
    name = "Demo table"

    def open(self) -> "DemoCamera":
        return DemoCamera(random.SystemRandom())


class DemoCamera(Camera):
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._resting: list[Cube] = []
        self._script: deque[list[Cube]] = deque()
        self._shots = self._film()
        self._next: Shot | None = None
        self._began = -math.inf

    def next_shot(self) -> Shot | None:
        """No sooner than its time. A busy computer gets every frame, late."""
        shot = self._next = self._next or next(self._shots)
        now = time.monotonic()
        # After a stall, go on from here rather than race to catch up.
        self._began = max(self._began, now - shot.time - LONGEST_WAIT)
        early = self._began + shot.time - now
        time.sleep(min(max(early, 0.0), LONGEST_WAIT))
        if early > LONGEST_WAIT:
            return None
        self._next = None
        return shot

    def close(self) -> None:
        self._shots.close()

    @property
    def rolling(self) -> bool:
        return bool(self._script)

    def throw(self, held: Sequence[int], area: Area) -> None:
        """Throws all but the held dice. A held face that this table lacks counts as out of view."""
        wanted, kept = Counter(held), []
        for cube in self._resting:
            if wanted[cube.face]:
                wanted[cube.face] -= 1
                kept.append(cube)
        thrown = self._scattered(DICE - len(held), area, kept)
        script = [kept] * IN_HAND
        for step in range(1, TUMBLING):
            script.append(kept + [_on_its_way(c, (c.x * 0.8, THROWN_FROM), step / TUMBLING) for c in thrown])
        self._resting = kept + thrown
        self._script.extend(script + [self._resting] * AT_REST)

    def _scattered(self, count: int, area: Area, kept: list[Cube]) -> list[Cube]:
        left, top = VIEW.spot_at(area.left * VIEW.width, area.top * VIEW.height, height=1)
        right, bottom = VIEW.spot_at(area.right * VIEW.width, area.bottom * VIEW.height, height=1)
        # Clear of where the others lay if there is room, since a die back in its old place looks kept.
        for margin, clear_of in ((MARGIN, self._resting), (MARGIN / 2, self._resting), (MARGIN / 2, kept)):
            reach = (right - left) / 2 - margin, abs(top - bottom) / 2 - margin
            if cubes := scatter(self._rng, count, reach, clear_of, ((left + right) / 2, (top + bottom) / 2)):
                return cubes
        raise CameraError("The play area is too small for the demo's dice. Mark a larger one.")

    def _film(self) -> Generator[Shot, None, None]:
        table = Tabletop(VIEW, felt(np.random.default_rng(1), VIEW))
        shown: list[Cube] = []
        frame = table.draw(shown)
        for count in itertools.count():
            if self._script and (cubes := self._script.popleft()) is not shown:
                shown, frame = cubes, table.draw(cubes)
            yield Shot(count / FRAME_RATE, frame)


def scatter(
    rng: random.Random, count: int, reach: Pair, clear_of: Sequence[Cube], middle: Pair = (0, 0)
) -> list[Cube]:
    """Fair dice at rest within `reach` of `middle` each way, or none if they do not fit there."""
    for _ in range(TRIES if min(reach) >= 0 else 0):
        cubes: list[Cube] = []
        for _ in range(TRIES):
            x, y = (mid + rng.uniform(-limit, limit) for mid, limit in zip(middle, reach, strict=True))
            if all(math.dist((x, y), (other.x, other.y)) >= ELBOW_ROOM for other in (*clear_of, *cubes)):
                cubes.append(Cube(rng.choice(FACES), x, y, spin=rng.uniform(0, math.tau)))
            if len(cubes) == count:
                return cubes
    return []


def _on_its_way(cube: Cube, start: Pair, progress: float) -> Cube:
    """A die that was let go at `start` and will rest as `cube`, from progress 0 to 1."""
    left = (1 - progress) ** 1.5
    across, down = cube.x - start[0], cube.y - start[1]
    return replace(
        cube,
        x=cube.x - left * across,
        y=cube.y - left * down,
        tip=-left * math.hypot(across, down) * math.pi / 2,  # a quarter turn for each edge that it rolls
        heading=math.atan2(down, across),
        lift=BOUNCE * left * abs(math.sin(3 * math.pi * progress)),
    )

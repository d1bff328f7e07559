"""A simulated camera over a felt table. Its frames go through the real reader, which is told nothing."""

import itertools
import random
from collections import Counter, deque
from collections.abc import Generator, Sequence

import numpy as np

from kismet_table.calibration.profile import Area
from kismet_table.engine.game.dice import DICE
from kismet_table.vision.cameras.camera import CameraError, CameraSource, Shot
from kismet_table.vision.cameras.paced import Paced
from kismet_table.vision.cameras.tumbling import on_its_way, scatter
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.surfaces import felt
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import View

VIEW = View(800, 450, edge=50, tilt=0.2)
MARGIN = 1.5  # die edges from a die's middle to the edge of the play area
THROWN_FROM = 5.5  # die edges toward the viewer
FRAME_RATE = 15

# In frames.
IN_HAND = 15
TUMBLING = 8
AT_REST = 3


class Demo(CameraSource):
    text = "demo"
    name = "Demo table"

    def open(self) -> "DemoCamera":
        return DemoCamera(random.SystemRandom())


class DemoCamera(Paced):
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._resting: list[Cube] = []
        self._script: deque[list[Cube]] = deque()
        super().__init__(self._film())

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
            script.append(kept + [on_its_way(c, (c.x * 0.8, THROWN_FROM), step / TUMBLING) for c in thrown])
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

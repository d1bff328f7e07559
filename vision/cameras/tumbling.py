"""Where simulated dice land, and how they get there."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

from kismet_table.engine.game.dice import FACES
from kismet_table.vision.render.cube import Cube

# In die edges.
ELBOW_ROOM = 2.0  # between the centers of resting dice
BOUNCE = 0.9

TRIES = 60
Pair = tuple[float, float]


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


def on_its_way(cube: Cube, start: tuple[float, float], progress: float) -> Cube:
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

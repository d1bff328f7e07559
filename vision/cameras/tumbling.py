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


def scatter(
    rng: random.Random, count: int, reach: tuple[float, float], clear_of: Sequence[Cube]
) -> list[Cube]:
    """Fair dice at rest, within `reach` of the table's middle each way."""
    cubes: list[Cube] = []
    while len(cubes) < count:
        x, y = (rng.uniform(-limit, limit) for limit in reach)
        if all(math.dist((x, y), (other.x, other.y)) >= ELBOW_ROOM for other in (*clear_of, *cubes)):
            cubes.append(Cube(rng.choice(FACES), x, y, spin=rng.uniform(0, math.tau)))
    return cubes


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

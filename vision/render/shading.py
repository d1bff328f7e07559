"""How the lamps, the room and the table light a die."""

import math
from collections.abc import Sequence

import numpy as np

from kismet_table.vision.pose import Array
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.finish import Skin
from kismet_table.vision.render.view import Light

NEAR = 2.0  # edges within which one die shades another
BALL = 0.56  # a neighbor shades as a ball of this radius would


def shade(cube: Cube, skin: Skin, rays: Array, light: Light, ground: Array, others: Sequence[Cube]) -> Array:
    """The color of each point. `rays` are in the die's own axes."""
    make, rotation = cube.make, cube.rotation.astype(np.float32)
    normals, rays = rotation @ (skin.normals / length(skin.normals)), rotation @ rays
    places = cube.size * rotation @ skin.points
    balls = [
        ((other.center - cube.center).astype(np.float32)[:, None] - places, BALL * other.size)
        for other in others
        if 0 < math.dist(other.center, cube.center) < NEAR
    ]
    upward, height = np.maximum(normals[2], 0), places[2] + float(cube.center[2])
    ambient = np.array(light.ambient, np.float32)[:, None]
    lit_ground = ground * sum(
        (np.multiply(lamp.color, lamp.direction[2]) for lamp in light.lamps), ambient[:, 0]
    )
    around = ambient * (light.bounce + (1 - light.bounce) * upward)
    around += lit_ground.astype(np.float32)[:, None] * ((1 - upward) * np.clip(0.18 + 0.4 * height, 0, 0.45))
    for toward, radius in balls:
        blocked = radius**2 * np.maximum((toward * normals).sum(0), 0) / length(toward) ** 3
        around *= 1 - 0.75 * np.minimum(blocked, 1)
    grazing = (1 - np.abs((normals * rays).sum(0))) ** 2
    color: Array = around * (skin.albedo + make.gloss * 0.5 * grazing**2)

    for lamp in light.lamps:
        halfway = lamp.direction[:, None] - rays
        miss = np.maximum((normals * halfway).sum(0) / length(halfway), 0) - 1
        glint = make.gloss * make.shininess / 40 * np.exp(np.maximum(make.shininess * miss, -20))
        # A flat face mirrors a lamp all at once, which would leave no pips to label.
        glint = np.where(normals[2] > 0.995, np.minimum(glint, 0.15), glint)
        direct = skin.albedo * np.maximum(lamp.direction @ normals, 0) + glint
        if make.pip_gloss:
            direct += make.pip_gloss * skin.drilled * np.exp(18 * miss) * (0.3 + skin.albedo)
        for toward, radius in balls:
            ahead = np.maximum(lamp.direction @ toward, 0)
            passing = length(toward - lamp.direction[:, None] * ahead)
            direct *= np.where(ahead > 0.2, np.clip((passing - radius) / (2 * lamp.softness) + 0.5, 0, 1), 1)
        color += np.array(lamp.color, np.float32)[:, None] * direct
    if make.sheen:
        flat = (skin.faces == cube.face) * (1 - skin.drilled * min(1, make.pip_depth))
        color += make.sheen * flat * np.clip(0.7 + places[0] + places[1], 0, 1)
    return color


def length(vectors: Array) -> Array:
    lengths: Array = np.sqrt((vectors * vectors).sum(0))
    return lengths

"""A picture of the table, painted from the surface upward."""

from collections.abc import Sequence

import cv2
import numpy as np

from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.raycast import Sprite, draw_cube
from kismet_table.vision.render.view import Bgr, Lamp, Light, View

GAMMA = 2.2
SUBPIXEL_BITS = 4


class Canvas:
    def __init__(self, view: View, light: Light, surface: Array, cubes: Sequence[Cube] = ()) -> None:
        """Lights `surface`, a color for each pixel, and lays the shadows of `cubes` on it."""
        self.view, self.light = view, light
        self._cubes = cubes
        ground = surface[:: len(surface) // 8 + 1, :: len(surface) // 8 + 1].mean((0, 1))
        self._sprites = [draw_cube(cube, view, light, ground, cubes) for cube in cubes]
        self.owner = np.full((view.height, view.width), -1, np.int8)  # which die each pixel shows
        unshaded = [1 - 0.55 * self._shadow(Lamp(elevation=np.pi / 2, softness=0.13))]
        unshaded += [1 - self._shadow(lamp) for lamp in light.lamps]
        colors = [light.ambient, *(np.multiply(lamp.color, lamp.direction[2]) for lamp in light.lamps)]
        self.pixels: Array = surface * cv2.transform(np.dstack(unshaded), np.array(colors).T)

    def paint_dice(self) -> None:
        far_first = np.argsort([-np.linalg.norm(cube.center - self.view.eye) for cube in self._cubes])
        for index in far_first:
            sprite = self._sprites[index]
            here, there = self._overlap(sprite)
            self.pixels[here] = self.pixels[here] * (1 - sprite.alpha[there][..., None]) + sprite.color[there]
            self.owner[here][sprite.alpha[there] > 0.5] = index

    def paint_solid(
        self, mask: Array, color: Bgr | Array, bevel: float, height: float, gloss: float = 0
    ) -> None:
        """Paints anything but a die, from its outline: a shape whose rim is rounded over `bevel`."""
        lamp, edge = self.light.lamps[0], self.view.edge
        left, top, width, tall = cv2.boundingRect(mask)
        if not width:
            return
        shift = self.view.project(-lamp.direction * (1, 1, 0) * height / lamp.direction[2])
        shift -= self.view.project((0, 0, 0))
        margin = int(np.abs(shift).max() + edge / 2)
        area = np.s_[
            max(top - margin, 0) : top + tall + margin, max(left - margin, 0) : left + width + margin
        ]
        alpha = mask[area].astype(np.float32) / 255
        shadow = cv2.warpAffine(alpha, np.column_stack([np.eye(2), shift]), alpha.shape[::-1])
        dimming = lamp.color[1] / (lamp.color[1] + self.light.ambient[1])
        self.pixels[area] *= 1 - dimming * soften(shadow, lamp.softness * edge)[..., None]

        radius = max(bevel * edge, 1)
        inward = cv2.distanceTransform((mask[area] > 127).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_5)
        relief = soften(np.sqrt(1 - (1 - np.minimum(inward / radius, 1)) ** 2) * radius, 1 + radius / 6)
        dx, dy = cv2.Sobel(relief, -1, 1, 0, scale=1 / 8), cv2.Sobel(relief, -1, 0, 1, scale=1 / 8)
        up = 1 / np.sqrt(1 + dx * dx + dy * dy)
        way = self.view.axes.astype(np.float32) @ lamp.direction
        facing = np.maximum((-way[2] - dx * way[0] - dy * way[1]) * up, 0)
        lit = cv2.transform(np.dstack([0.5 + 0.5 * up, facing]), np.array([self.light.ambient, lamp.color]).T)
        lit *= color[area] if isinstance(color, np.ndarray) else np.array(color, np.float32)
        lit += (gloss * np.exp(60 * (np.maximum(facing, 0.7) - 1)))[..., None]
        self.pixels[area] += alpha[..., None] * (lit - self.pixels[area])
        self.owner[area][alpha > 0.5] = -1

    def hidden(self, index: int, face: int | None = None) -> float:
        """The share of a face's pip area that is covered or outside the picture. By default, the top's."""
        sprite = self._sprites[index]
        here, there = self._overlap(sprite)
        area = sprite.faces == (face or self._cubes[index].face)
        seen = np.count_nonzero(area[there] & (self.owner[here] == index))
        return float(1 - seen / max(int(np.count_nonzero(area)), 1))

    def blank_mask(self) -> Array:
        return np.zeros((self.view.height, self.view.width), np.uint8)

    def _overlap(self, sprite: Sprite) -> tuple[tuple[slice, slice], tuple[slice, slice]]:
        """The pixels that the picture and a sprite share, as slices of the one and of the other."""
        (rows, columns), view = sprite.alpha.shape, self.view
        top, bottom = (min(max(row, 0), view.height) for row in (sprite.top, sprite.top + rows))
        left, right = (min(max(column, 0), view.width) for column in (sprite.left, sprite.left + columns))
        there = np.s_[top - sprite.top : bottom - sprite.top, left - sprite.left : right - sprite.left]
        return np.s_[top:bottom, left:right], there

    def _shadow(self, lamp: Lamp) -> Array:
        mask = self.blank_mask()
        for cube in self._cubes:
            trim = min(1.0, cube.make.corner_reach + 0.2)
            corners = cube.center + (cube.corners - cube.center) * trim
            fallen = corners - np.outer(corners[:, 2] / lamp.direction[2], lamp.direction)
            hull = cv2.convexHull((self.view.project(fallen) * 2**SUBPIXEL_BITS).astype(np.int32))
            cv2.fillConvexPoly(mask, hull, (255,), cv2.LINE_AA, SUBPIXEL_BITS)
        return soften(mask, lamp.softness * self.view.edge).astype(np.float32) / 255


def soften(image: Array, sigma: float) -> Array:
    """Close to a Gaussian blur, at a cost that does not grow with `sigma`."""
    box = 2 * round(sigma * 1.2) + 1
    return cv2.blur(cv2.blur(image, (box, box)), (box, box))


def develop(pixels: Array, gamma: float = GAMMA) -> Frame:
    levels: Array = np.clip(pixels, 1e-6, 1) ** np.float32(1 / gamma)
    return cv2.convertScaleAbs(levels, alpha=255)

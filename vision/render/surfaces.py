"""Plain table surfaces, as a color for each pixel."""

from __future__ import annotations  # so that a start does not import numpy.random

import cv2
import numpy as np

from kismet_table.vision.pose import Array
from kismet_table.vision.render.view import Bgr, View


def mottle(rng: np.random.Generator, view: View, across: float, along: float | None = None) -> Array:
    """Smooth noise around zero, in blots of this many pixels. Unequal sizes give slanted streaks."""
    along = along or across
    reach = np.hypot(view.width, view.height)
    cells = rng.standard_normal((int(reach / across) + 4, int(reach / along) + 4), np.float32)
    matrix: Array = cv2.getRotationMatrix2D((view.width / 2, view.height / 2), rng.uniform(0, 180), 1)
    matrix[:, 2] += (reach - view.width) / 2, (reach - view.height) / 2
    matrix /= [[along], [across]]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(
        cells, matrix, (view.width, view.height), flags=flags, borderMode=cv2.BORDER_REFLECT
    )


def tinted(pattern: Array, color: Bgr) -> Array:
    """A surface of one color, lighter and darker where `pattern` is above and below zero."""
    return cv2.transform(np.exp(pattern), np.array(color, np.float32)[:, None])


def felt(rng: np.random.Generator, view: View, color: Bgr = (0.05, 0.16, 0.02), nap: float = 0.1) -> Array:
    return tinted(nap * mottle(rng, view, 1.5) + 0.05 * mottle(rng, view, view.edge), color)


def wood(rng: np.random.Generator, view: View, color: Bgr = (0.09, 0.2, 0.38), grain: float = 0.15) -> Array:
    streaks = mottle(rng, view, rng.uniform(1.2, 5), rng.uniform(30, 200))
    return tinted(grain * streaks + grain / 2 * mottle(rng, view, view.edge, 6 * view.edge), color)

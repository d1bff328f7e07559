"""A hand seen from above."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from kismet_table.vision.render.canvas import Canvas
from kismet_table.vision.render.view import Bgr

# Each finger's knuckle (along the arm, across it), its length and its splay. The thumb is last.
FINGERS = (
    (1.9, -1.5, 3.0, -0.2),
    (2.2, -0.5, 3.9, -0.06),
    (2.3, 0.5, 4.3, 0.03),
    (2.1, 1.5, 3.9, 0.15),
    (-0.6, 1.9, 3.2, 0.7),
)


@dataclass(frozen=True)
class Hand:
    x: float  # the middle of the palm
    y: float
    heading: float = -math.pi / 2  # where the fingers point; by default away from the viewer
    reach: float = 1.0  # 1 is flat and 0 a fist
    skin: Bgr = (0.25, 0.34, 0.6)


def paint_hand(canvas: Canvas, hand: Hand) -> None:
    forward = np.array([math.cos(hand.heading), math.sin(hand.heading), 0])
    sideways = np.array([-forward[1], forward[0], 0])

    def limb(start: tuple[float, float], end: tuple[float, float], girth: float) -> None:
        ends = [
            np.array([hand.x, hand.y, 1.0]) + along * forward + across * sideways
            for along, across in (start, end)
        ]
        first, last = canvas.view.project(ends).round().astype(int).tolist()
        cv2.line(mask, first, last, (255,), max(1, round(girth * canvas.view.edge)), cv2.LINE_AA)

    mask = canvas.blank_mask()
    for along, across, length, splay in FINGERS:
        length *= 0.2 + 0.8 * hand.reach
        limb((along, across), (along + length * math.cos(splay), across + length * math.sin(splay)), 0.92)
    limb((-0.6, 0), (0.9, 0), 4.3)
    limb((-7, 0), (-1, 0), 3.2)
    canvas.paint_solid(mask, hand.skin, bevel=0.7, height=1.2, gloss=0.04)

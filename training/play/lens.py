"""What a cheap camera, a lamp and a home network do to a film."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array
from kismet_table.vision.render.view import View


class Aim(NamedTuple):
    """How far the camera has been knocked, or has jumped to another lens, since this time."""

    since: float = 0.0
    across: float = 0.0  # pixels
    down: float = 0.0
    degrees: float = 0.0
    zoom: float = 1.0


class Outage(NamedTuple):
    start: float
    end: float
    restart: bool = False  # the program stopped, and not only the frames


@dataclass(frozen=True, slots=True)
class Lens:
    rate: float = 15
    noise: float = 2.0  # levels
    exposure: float = 1.0
    hunting: float = 0.0  # the deepest blur while the focus hunts after a throw, in die edges
    sway: float = 0.0  # how far a bendy stand swings after a throw, in die edges
    flicker: float = 0.0  # the depth of a lamp's rolling bands
    leaning: float = 0.0  # the depth of the shadows of people who lean over the table
    stalls: float = 0.0  # a second
    repeats: bool = False  # during a stall the last frame comes again, where otherwise none does
    thrifty: bool = False  # it sends a frame a second while nothing moves, as the phone's page does
    metering: float = 0.0  # how much of a change in the picture's mean color it tries to make up for

    @property
    def shutter(self) -> float:
        return min(0.5 / self.rate, 0.06)

    def times(self, length: float) -> Iterator[tuple[float, float]]:
        """When each frame comes, and the moment that it shows."""
        rng, shown, stalled_until = random.Random(length), 0.0, 0.0
        for number in range(round(length * self.rate) + 1):
            time = number / self.rate
            if time >= stalled_until:
                shown = time
                stalled_until = time + rng.uniform(0.3, 1) * (rng.random() < self.stalls / self.rate)
            if time == shown or self.repeats:
                yield time, shown

    def blur(self, since_throw: float) -> float:
        return self.hunting * math.sin(math.pi * min(1, since_throw / 1.7)) ** 2

    def warp(self, view: View, aim: Aim, time: float, since_throw: float) -> Array:
        """From the pixels of a steady camera to those of this one, as an affine matrix."""
        swing = self.sway * view.edge * (0.15 + math.exp(-since_throw))
        across, down, around = swing * np.sin(time * np.array([16, 11, 7]) + 1) * (1, 0.7, 0.05)
        middle = view.width / 2, view.height / 2
        matrix = np.array(cv2.getRotationMatrix2D(middle, aim.degrees + around, aim.zoom))
        matrix[:, 2] += aim.across + across, aim.down + down
        return matrix

    def film(
        self, frame: Frame, time: float, since_throw: float, edge: float, warp: Array, light: float
    ) -> Frame:
        size = frame.shape[1], frame.shape[0]
        if warp[:, 2].any():
            frame = cv2.warpAffine(frame, warp, size, borderMode=cv2.BORDER_REFLECT)
        if (blur := edge * self.blur(since_throw)) > 0.4:
            frame = cv2.GaussianBlur(frame, (0, 0), blur)
        if self.flicker or self.leaning:
            y, x = np.ogrid[0:1:45j, 0:1.8:80j]
            from_head = np.hypot(x - 0.9 - math.sin(0.7 * time), y - 0.5 - 0.7 * math.cos(0.45 * time))
            gain = (1 - self.flicker * (1 + np.sin(17 * y + 7 * time))) * (
                1 - self.leaning * np.clip((0.45 - from_head) / 0.07, 0, 1)
            )
            gains = cv2.cvtColor(cv2.resize((255 * gain).astype(np.uint8), size), cv2.COLOR_GRAY2BGR)
            frame = cv2.multiply(frame, gains, scale=1 / 255)
        return (
            frame if light * self.exposure == 1 else cv2.convertScaleAbs(frame, alpha=light * self.exposure)
        )


class Meter:
    """Automatic exposure and white balance, which chase whatever comes into view and overshoot."""

    def __init__(self, lens: Lens, bare: Frame) -> None:
        self._lens, self._usual = lens, _mean_color(bare)
        self._gains, self._speeds = np.zeros(3), np.zeros(3)  # logarithms, and their change in a second

    def exposed(self, frame: Frame) -> Frame:
        if not self._lens.metering:
            return frame
        wanted = self._lens.metering * (self._usual - _mean_color(frame))
        self._speeds += (25 * (wanted - self._gains) - 3 * self._speeds) / self._lens.rate
        self._gains += self._speeds / self._lens.rate
        return cv2.transform(frame, np.diag(np.exp(self._gains)))


def _mean_color(frame: Frame) -> Array:
    color: Array = np.log(frame[::8, ::8].mean(axis=(0, 1)) + 10)
    return color

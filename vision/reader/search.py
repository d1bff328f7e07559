"""Finds dice of any size, by searching a frame at as few scales as it takes."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2

from kismet_table.vision.pictures import Frame
from kismet_table.vision.reader.faces import FaceReader, Look
from kismet_table.vision.reader.finder import Finder, Spot
from kismet_table.vision.reader.likely_dice import likely_dice
from kismet_table.vision.reading import Region

USUAL_PIXELS = 640 * 360
MOST_PIXELS = 16 * USUAL_PIXELS
FINEST_SCALE = 0.75
COARSER = 3
# The finder knows dice of 10 to 70 pixels. These leave a margin at each end.
SMALLEST_EASY, LARGEST_EASY = 13, 72
LARGE = 0.6 * LARGEST_EASY  # from here on, the coarser search may do better
PLAIN_SPOT = 0.85
SETTLE_THE_SIZE = 3  # plain spots
ENOUGH = 0.4  # the finest scale needed for the smallest readable die


class Search:
    def __init__(self) -> None:
        self._finder, self._faces = Finder(), FaceReader()

    def looks(self, frame: Frame, die_size: float | None = None) -> list[Look]:
        """A look at each likely die. `die_size`, in pixels, is a hint that dice may be that small."""
        pixels = frame.shape[0] * frame.shape[1]
        finest = min(FINEST_SCALE, math.sqrt(MOST_PIXELS / pixels))
        scale = max(math.sqrt(USUAL_PIXELS / pixels), SMALLEST_EASY / die_size if die_size else 0)
        scale = min(scale, finest)
        reduced = _reduce(frame, scale)
        spots = [spot for spot in self._finder.find(reduced, scale) if spot.size * scale < LARGEST_EASY]
        if _may_hide_large_dice(spots, scale):
            coarser = self._finder.find(_reduce(reduced, 1 / COARSER), scale / COARSER)
            spots += [spot for spot in coarser if spot.size * scale > LARGE]
        looks = self._look(frame, spots)
        while scale < min(ENOUGH, finest) and _may_hide_small_dice(looks, scale):
            scale = min(2 * scale, finest)
            finer = self._finder.find(_reduce(frame, scale), scale)
            looks = self._look(frame, finer + [look.spot for look in looks])
        return looks

    def looks_within(
        self, frame: Frame, regions: Sequence[Region], die_size: float, known: list[Spot]
    ) -> list[Look]:
        scale, spots = min(1, 20 / die_size), list(known)
        for region in regions:
            left, top = (max(0, round(side - die_size)) for side in region[:2])
            part = frame[
                top : max(0, round(region.bottom + die_size)), left : max(0, round(region.right + die_size))
            ]
            if part.size:
                small = _reduce(part, scale)
                small = cv2.copyMakeBorder(
                    small, 0, -len(small) % 64, 0, -small.shape[1] % 64, cv2.BORDER_REPLICATE
                )
                found = (replace(s, x=s.x + left, y=s.y + top) for s in self._finder.find(small, scale))
                spots += [spot for spot in found if region.contains(spot.x, spot.y)]
        return self._look(frame, spots)

    def _look(self, frame: Frame, spots: list[Spot]) -> list[Look]:
        # Spots of unlike sizes are all looked at, since either may be the die.
        unlike = [spot for spot in spots if not any(_repeats(spot, other) for other in spots)]
        return likely_dice(self._faces.look(frame, unlike))


def _repeats(spot: Spot, other: Spot) -> bool:
    return other.score > spot.score and spot.overlaps(other) and 0.7 < spot.size / other.size < 1.4


def _may_hide_large_dice(spots: list[Spot], scale: float) -> bool:
    plain = sum(spot.score > PLAIN_SPOT for spot in spots)
    return plain < SETTLE_THE_SIZE or any(spot.size * scale > LARGE for spot in spots)


def _may_hide_small_dice(looks: list[Look], scale: float) -> bool:
    return min((look.spot.size for look in looks if look.presence > 0.9), default=0) * scale < SMALLEST_EASY


def _reduce(frame: Frame, scale: float) -> Frame:
    # Halving is many times quicker in OpenCV than averaging by any other ratio.
    while scale <= 0.5 and min(frame.shape[:2]) >= 2:
        frame, scale = cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), 2 * scale
    return cv2.resize(frame, (max(1, round(frame.shape[1] * scale)), max(1, round(frame.shape[0] * scale))))

"""What looks like part of a die, but belongs to none that was read."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from kismet_table.vision.pose import Pose
from kismet_table.vision.reader.finder import BODY, CELL, Survey
from kismet_table.vision.reading import Region

DIE_LIKE, LIKELY_A_DIE, PLAINLY_A_DIE = 0.8, 2.5, 3.3  # logits
SLACK = 1.1  # a die accounts for an outline this much larger than its own
LEAST_AREA, SLIVER = 0.16, 0.42  # of a face
WHOLE_DIE = (0.7, 3)
SUBPIXEL_BITS = 3


class Leftover(NamedTuple):
    region: Region
    touches_a_die: bool  # and so may be one that is half hidden
    is_plain: bool
    faces: float  # its area

    @property
    def is_sliver(self) -> bool:
        """Such as the foot of a die under another, or an error in an outline."""
        return self.faces <= SLIVER

    @property
    def is_die_sized(self) -> bool:
        return WHOLE_DIE[0] < self.faces < WHOLE_DIE[1]

    @property
    def is_vast(self) -> bool:
        return self.faces >= WHOLE_DIE[1]


def leftovers(survey: Survey, dice: Sequence[Pose], die_size: float) -> list[Leftover]:
    unread = (survey.answers[BODY] > DIE_LIKE).astype(np.uint8)
    for die in dice:
        outline = survey.in_cells(die.body + SLACK * (die.corners - die.body)) * 2**SUBPIXEL_BITS
        cv2.fillConvexPoly(unread, cv2.convexHull(outline.astype(np.int32)), (0,), cv2.LINE_8, SUBPIXEL_BITS)
    face = (die_size * survey.scale / CELL) ** 2
    found = []
    _, patches, boxes, _ = cv2.connectedComponentsWithStats(unread, connectivity=4)
    for patch in np.flatnonzero(boxes[1:, cv2.CC_STAT_AREA] > LEAST_AREA * face) + 1:
        left, top, width, height, area = boxes[patch]
        region = Region(*survey.in_frame(np.array([[left, top], [left + width, top + height]]) - 0.5).flat)
        touching = any(region.widened(1.1 * die_size).contains(*die.body) for die in dice)
        likeness, faces = survey.answers[BODY][patches == patch].max(), area / face
        if faces > SLIVER or (touching and likeness > LIKELY_A_DIE):
            found.append(Leftover(region, touching, likeness > PLAINLY_A_DIE, faces))
    return found

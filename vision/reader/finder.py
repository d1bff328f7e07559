"""The first stage, a detector: where top faces may be and how they lie, from a reduced frame."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import POSE_NUMBERS, Array, Pose
from kismet_table.vision.reader.network import Network, sigmoid
from kismet_table.vision.reading import Region

CELL = 4  # pixels of the reduced frame for each output
PADDING = 16  # the network halves its input four times
USUAL_EDGE = 20  # sizes are given relative to this
# The parts of the outputs. Three logits: a top face, any part of a die, and a side seen from table height.
TOP, BODY, SIDE_ON, POSE = 0, 1, 2, slice(3, 3 + POSE_NUMBERS)

DARK, AROUND, LEVELS = 12, 33, 32  # for evening out: where noise begins, the window, and the unit
LOGARITHM = np.rint(255 * np.log1p(np.arange(256) / DARK) / np.log1p(255 / DARK)).astype(np.uint8)
SAME_FACE = 0.6  # centers closer than this, in edges along the face, belong to one die
MOST_CELLS = 1500  # a dotted cloth lights up thousands
SLACK = 1.1  # a die accounts for an outline this much larger than its own
SUBPIXEL_BITS = 3
# A large picture is searched in tiles, to bound the memory. Parts of frames are padded to few shapes.
TILE, OVERLAP, SHAPE_STEP = 768, 64, 32


@dataclass(frozen=True, slots=True)
class Detection:
    """A place where the finder sees a top face."""

    pose: Pose
    score: float  # a logit, as is the next
    side_on: float


@dataclass(frozen=True, slots=True)
class Heatmap:
    """The finder's outputs for a part of a frame, at one scale. Places are in the full frame's pixels."""

    outputs: Array  # (output, row, column)
    scale: float
    corner: Array

    def detections(self, cells: Array) -> list[Detection]:
        """One for each face that these cells point at, best first. All that agree on a face vote."""
        rows, columns = np.nonzero(cells)
        best = np.argsort(-self.outputs[TOP, rows, columns])[:MOST_CELLS]
        rows, columns = rows[best], columns[best]
        found = self.outputs[:, rows, columns].T.astype(float)
        poses = cell_poses(rows, columns).decode(found[:, POSE])
        inverses, votes = poses.inverse, sigmoid(found[:, TOP]) ** 2
        scores: list[float] = []
        ballots, left = [], np.arange(len(found))
        while len(left):
            apart = np.hypot(*inverses[left[0]] @ (poses.at[left] - poses.at[left[0]]).T)
            voters = left[apart < SAME_FACE / 2]
            ballots.append(np.zeros(len(found)))
            ballots[-1][voters] = votes[voters] / votes[voters].sum()
            scores.append(float(found[left[0], TOP]))
            left = left[apart > SAME_FACE]
        if not scores:
            return []
        agreed, places = ballots @ found, ballots @ poses.at
        agreed[:, POSE][:, :2] = 0
        poses = Pose(places, USUAL_EDGE * np.eye(2), np.zeros(2)).decode(agreed[:, POSE])
        poses = poses.moved(np.eye(2) / self.scale, self.corner + (1 / self.scale - 1) / 2)
        return [Detection(poses[n], score, float(agreed[n, SIDE_ON])) for n, score in enumerate(scores)]

    def detection_at(self, pose: Pose) -> Detection:
        """What the finder makes of a face that was proposed in some other way."""
        _, score, _, _ = cv2.minMaxLoc(self._around(TOP, pose))
        return Detection(pose, score, float(self._around(SIDE_ON, pose).mean()))

    def bodies_besides(self, dice: Sequence[Pose]) -> Array:
        """For each cell, the chance that it is part of a die, and of none of these."""
        bodies = sigmoid(self.outputs[BODY])
        for die in dice:
            outline = self.in_cells(die.body + SLACK * (die.corners - die.body)) * 2**SUBPIXEL_BITS
            cv2.fillConvexPoly(bodies, cv2.convexHull(outline.astype(np.int32)), (0,), shift=SUBPIXEL_BITS)
        return bodies

    def in_cells(self, points: Array) -> Array:
        cells: Array = (points - self.corner + 0.5) * self.scale / CELL - 0.5
        return cells

    def _around(self, output: int, pose: Pose) -> Array:
        return np.asarray(cv2.getRectSubPix(self.outputs[output], (3, 3), self.in_cells(pose.at).tolist()))


class Finder:
    def __init__(self, network: Network) -> None:
        self._network = network

    def heatmap(self, frame: Frame, scale: float, region: Region | None = None) -> Heatmap:
        corner = np.zeros(2, int)
        if region:
            frame, corner = _part(frame, region, scale)
        return Heatmap(np.ascontiguousarray(self._outputs(_resize(frame, scale))), scale, corner)

    def _outputs(self, picture: Frame) -> Array:
        rows, columns = (-(-side // CELL) for side in picture.shape[:2])
        if max(picture.shape) <= TILE:
            return self._network(pictures=even_out(picture)[None])[0, :, :rows, :columns]
        outputs = np.empty((POSE.stop, rows + TILE // CELL, columns + TILE // CELL), np.float32)
        starts = (range(0, max(1, side - 2 * OVERLAP), TILE - 2 * OVERLAP) for side in picture.shape[:2])
        for top, left in itertools.product(*starts):
            tile = self._network(pictures=even_out(picture[top : top + TILE, left : left + TILE])[None])[0]
            down, across = (OVERLAP // CELL if start else 0 for start in (top, left))
            into = outputs[:, top // CELL :, left // CELL :][:, : tile.shape[1], : tile.shape[2]]
            into[:, down:, across:] = tile[:, down:, across:]
        return outputs[:, :rows, :columns]


def even_out(picture: Frame) -> Array:
    """Each pixel relative to the brightness around it, so that shadow and dimness matter little."""
    rows, columns = picture.shape[:2]
    padded = cv2.copyMakeBorder(picture, 0, -rows % PADDING, 0, -columns % PADDING, cv2.BORDER_REPLICATE)
    levels = cv2.LUT(padded, LOGARITHM)
    around = cv2.blur(cv2.cvtColor(levels, cv2.COLOR_BGR2GRAY), (AROUND, AROUND))
    planes = np.empty((3, *around.shape), np.float32)
    for plane, channel in zip(planes, cv2.split(levels), strict=True):
        cv2.addWeighted(channel, 1 / LEVELS, around, -1 / LEVELS, 0, plane, cv2.CV_32F)
    return planes


def cell_poses(rows: Array, columns: Array) -> Pose:
    """What the outputs of these cells are relative to."""
    centers = (np.stack([columns, rows], axis=-1) + 0.5) * CELL - 0.5
    return Pose(centers, USUAL_EDGE * np.eye(2), np.zeros(2))


def _part(frame: Frame, region: Region, scale: float) -> tuple[Frame, Array]:
    """The region, widened to one of the usual shapes, and its top left corner."""
    whole, step = np.array(frame.shape[1::-1]), SHAPE_STEP / scale
    start, end = np.clip(region[:2], 0, whole), np.clip(region[2:], 0, whole)
    sides = np.minimum(np.maximum(np.ceil((end - start) / step), 2) * step, whole).astype(int)
    left, top = corner = np.clip((start + end - sides) / 2, 0, whole - sides).astype(int)
    return frame[top : top + sides[1], left : left + sides[0]], corner


def _resize(frame: Frame, scale: float) -> Frame:
    # Halving is many times quicker in OpenCV than averaging by any other ratio.
    while scale <= 0.5 and min(frame.shape[:2]) >= 2:
        frame, scale = cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), 2 * scale
    if scale == 1 or min(frame.shape[:2]) * scale < 1:
        return frame
    return cv2.resize(frame, None, fx=scale, fy=scale)

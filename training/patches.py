"""Batches for the finder: patches of scenes, and what each of their cells should answer."""

import cv2
import numpy as np
from numpy.random import Generator

from kismet_table.vision.pose import QUARTER_TURNS, Array, Pose
from kismet_table.vision.reader.finder import CELL, POSE, TOP, USUAL_EDGE, cell_poses, even_out
from training.augment import augment
from training.labels import Role, poses_of
from training.pool import TOPS, Batch, HardExampleSampler, ScenePool
from training.scenes import SIDE

PATCH = 96
MOSAIC = 4  # patches down and across. They are joined, or every cell would see a border
CELLS = cell_poses(*np.indices((PATCH // CELL,) * 2).reshape(2, -1))
ORIGIN = Pose(np.zeros(2), CELLS.axes, CELLS.normal)
FINDABLE, GONE = 0.5, 0.9  # shares of a face that are hidden; between them, either answer is right
ON_FACE, OFF_FACE = 0.27, 0.5  # edges from its center; likewise


class PatchBatches:
    def __init__(self, pool: ScenePool, mosaics: int) -> None:
        self._pool, self._count = pool, mosaics * MOSAIC**2
        self.sampler = HardExampleSampler(np.ones((len(pool.labels), 1)))

    def sample(self, rng: Generator) -> Batch:
        scenes = self.sampler.sample(rng, self._count)[:, 0]
        labels = self._pool.labels[scenes, :TOPS]
        linear, shift = _random_warps(rng, labels["upright"][:, 0])
        matrices = np.concatenate([linear, shift[..., None]], axis=-1)
        patches = [
            cv2.warpAffine(
                self._pool.pictures[scene], matrix, (PATCH, PATCH), borderMode=cv2.BORDER_REPLICATE
            )
            for scene, matrix in zip(scenes, matrices, strict=True)
        ]
        colors = np.array([cv2.cvtColor(patch, cv2.COLOR_BGRA2BGR) for patch in patches])
        planes = np.array([even_out(patch) for patch in augment(rng, colors, rng.random(self._count) < 0.4)])
        mosaics = planes.reshape(-1, MOSAIC, MOSAIC, 3, PATCH, PATCH).transpose(0, 3, 1, 4, 2, 5)
        bodies = [
            cv2.resize(p[..., 3], None, fx=1 / CELL, fy=1 / CELL, interpolation=cv2.INTER_AREA)
            for p in patches
        ]
        return {
            "pictures": mosaics.reshape(-1, 3, MOSAIC * PATCH, MOSAIC * PATCH),
            "scenes": scenes,
            "to scene": np.array([cv2.invertAffineTransform(matrix) for matrix in matrices]),
            "body": np.reshape(bodies, (self._count, -1)) / 255,
            **_targets(labels, linear, shift),
        }


def by_patch(answers: Array) -> Array:
    """The finder's answers to mosaics, for each patch and cell. It takes a tensor as well."""
    cells = PATCH // CELL
    parted = answers.reshape(-1, POSE.stop, MOSAIC, cells, MOSAIC, cells).swapaxes(3, 4)
    return (
        parted.reshape(-1, POSE.stop, MOSAIC**2, cells**2)
        .swapaxes(1, 2)
        .swapaxes(2, 3)
        .reshape(-1, cells**2, POSE.stop)
    )


def false_alarms(batch: Batch, answers: Array) -> tuple[Array, Pose]:
    """Scenes, and the place in each that was most like a top face and is none. The worst are first."""
    cells = np.where(batch["empty"], answers[..., TOP], -np.inf).argmax(1)
    worst = answers[np.arange(len(cells)), cells]
    order, matrices = np.argsort(-worst[:, TOP]), batch["to scene"]
    poses = Pose(CELLS.at[cells], CELLS.axes, CELLS.normal).decode(worst[:, POSE])
    return batch["scenes"][order], poses.moved(matrices[..., :2], matrices[..., 2])[order]


def _targets(labels: Array, linear: Array, shift: Array) -> Batch:
    """For each cell: the face that it must find, its share in that, and whether it must find none."""
    shown = (labels["role"] <= Role.FRONT) & (labels["hidden"] < GONE)
    patches, labels = shown.nonzero()[0], labels[shown]
    faces = poses_of(labels).moved(linear[patches], shift[patches])
    inside = np.all((faces.at > 0) & (faces.at < PATCH - 1), axis=-1)
    findable = inside & (labels["hidden"] < FINDABLE) & ~labels["faint"]

    aside = (CELLS.at.T - faces.at[..., None]).astype(np.float32)
    along, across = np.linalg.norm(faces.inverse.astype(np.float32) @ aside, axis=1), np.abs(aside).max(1)
    on_face = ((along < ON_FACE) | (across <= CELL / 2)) & findable[:, None]
    empty = np.ones((len(linear), len(CELLS.at)), bool)
    near, cells = ((along < OFF_FACE) | (across < 0.8 * CELL)).nonzero()
    empty[patches[near], cells] = False

    far_first = np.argsort(-along[on_face])  # the nearest face is written last, and wins its cell
    found, cells = np.argwhere(on_face)[far_first].T
    poses = ORIGIN.encode(faces)[found]
    poses[:, :2] -= CELLS.at[cells] / (USUAL_EDGE * np.exp(poses[:, 2:3]))

    def in_cells(values: Array) -> Array:
        spread = np.zeros((*empty.shape, *values.shape[1:]), np.float32)
        spread[patches[found], cells] = values
        return spread

    return {
        "empty": empty,
        "share": in_cells(on_face.sum(1)[found] ** -0.8),
        "pose": in_cells(poses),
        "side on": in_cells(labels["role"][found] == Role.FRONT),
    }


def _random_warps(rng: Generator, upright: Array) -> tuple[Array, Array]:
    """From a scene's pixels to a patch's: a zoom, a mirror, a turn, and at times the wrong proportions."""
    count = len(upright)
    sides = np.rint(PATCH * (SIDE / PATCH) ** rng.uniform(-0.25, 1.3, count).clip(0, 1))[:, None]
    stretch = np.exp(rng.uniform(-0.22, 0.22, count) * (rng.random(count) < 0.12))
    scales = np.column_stack([stretch * rng.choice([-1, 1], count), 1 / stretch])
    warps = QUARTER_TURNS[rng.integers(4, size=count) * ~upright] * scales[:, None]
    aside = np.rint(rng.uniform(-1, 1, (count, 2)) * ((sides - PATCH) / 2 + 3))
    linear, middles = warps * sides[..., None] / SIDE, (SIDE - 1) / 2 + aside * SIDE / sides
    return linear, (PATCH - 1) / 2 - (linear @ middles[..., None])[..., 0]

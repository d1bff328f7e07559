"""Dice on one table share one "up". This finds it, and tells how far each die leans from it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kismet_table.vision.pose import Array, Pose

LENSES = 1 / np.linspace(0.15, 1.55, 9)  # focal lengths, in the frame's longer sides
WIDE_LENS = 0.8
FARTHEST = 0.45  # the size of a far die, against a near one
USUAL_ERROR = np.radians(5)  # of one die's normal
SAYS = np.array([1, 0.6, 0.6])  # of the face that was taken for a die's top, and of its sides
EDGE_ON = 0.3  # the cosine at which a face is no longer seen


@dataclass(frozen=True, slots=True)
class Plane:
    up: Array  # to the picture's right, to its bottom, and toward the camera
    focal: float  # in pixels
    middle: Array

    @classmethod
    def under(cls, poses: Pose, shape: tuple[int, ...]) -> "Plane":
        """The plane that most of these dice agree on, with the lens that makes them agree best.

        A side can pass for the top of its die, but only the true "up" is shared by dice that lie at random.
        """
        middle, focals = np.array(shape[1::-1]) / 2, LENSES * max(shape[:2])
        slopes, faces = (poses.at - middle)[:, None] / focals[:, None, None, None], _three_faces(poses)
        normals, says = _unfanned(faces, slopes), np.where(faces[..., 2] > EDGE_ON, SAYS, SAYS / 10)

        def support(ups: Array) -> Array:
            """For each lens and each of its ups, from each face of each die."""
            cosines = ups @ normals.reshape(len(LENSES), -1, 3).transpose(0, 2, 1)
            votes: Array = says / (1 + (1 - cosines.reshape(*ups.shape[:2], -1, 3)) / USUAL_ERROR**2 / 2)
            return votes

        # The best-liked normal is the start, so that no cocked die drags the mean.
        liked = support(normals.reshape(len(LENSES), -1, 3))
        weights = liked[np.arange(len(LENSES)), liked.max(3).sum(2).argmax(1)] ** 2
        ups = (weights[..., None] * normals).sum((1, 2))
        ups /= np.linalg.norm(ups, axis=1, keepdims=True)
        best = support(ups[:, None]).max(3).sum(2).argmax()
        return cls(ups[best], focals[best], middle)

    def lean_of(self, poses: Pose) -> Array:
        """Degrees between each face's normal and up."""
        normals = _unfanned(poses.facing, (poses.at - self.middle) / self.focal)
        leans: Array = np.degrees(np.arccos(np.clip(normals @ self.up, -1, 1)))
        return leans

    def top_beside(self, side: Pose) -> Pose:
        """Where a die's top face must be, if this is one of its sides."""
        around = Pose.of_all([side.neighbor(axis, way) for axis in (0, 1) for way in (-1, 1)])
        return around[self.lean_of(around).argmin()]


def leans_from_the_rest(poses: Pose, weights: Array, shape: tuple[int, ...]) -> Array:
    """Degrees between each face and the up of the others, so that a cocked die has no say in its own.

    `weights` are precisions, per square radian. Each lens counts as far as the others agree on it.
    """
    slopes = (poses.at - np.array(shape[1::-1]) / 2) / (LENSES[:, None, None] * max(shape[:2]))
    normals = _unfanned(poses.facing, slopes)
    votes = weights[:, None] * normals
    ups = votes.sum(1, keepdims=True) - votes + 1e-6 * normals
    agreement = np.linalg.norm(ups, axis=-1)
    leans = np.degrees(np.arccos(np.clip((normals * ups).sum(-1) / agreement, -1, 1)))
    return np.asarray(np.average(leans, 0, np.exp(agreement - agreement.max(0))))


def slant_of(poses: Sequence[Pose]) -> float:
    """Degrees between straight down and the way that the camera looks at these top faces."""
    return float(np.degrees(np.arccos(np.median([pose.facing[2] for pose in poses]))))


def sizes_at(places: Array, dice: Pose, shape: tuple[int, ...]) -> tuple[Array, Array]:
    """The least and the most that one more of these dice may measure at each place.

    From low down, far dice look much smaller, by how much depending on the lens. Dice that lie close together
    do not tell the lens, so any is allowed.
    """
    facing, size = np.median(dice.facing, 0), np.median(dice.size)
    farther = (places - np.median(dice.at, 0)) @ facing[:2] / max(facing[2], EDGE_ON)
    widest = np.maximum(1 - farther / (WIDE_LENS * max(shape[:2])), FARTHEST)
    return size * np.minimum(widest, 1), size * np.maximum(widest, 1)


def _unfanned(facings: Array, slopes: Array) -> Array:
    """Each die is seen along its own ray. This turns what was seen into the camera's axes."""
    rays = np.concatenate([-slopes, np.ones_like(slopes[..., :1])], axis=-1)
    rays /= np.linalg.norm(rays, axis=-1, keepdims=True)
    halfway = rays + np.array([0, 0, 1])
    along = (facings * halfway).sum(-1, keepdims=True) / halfway[..., 2:]
    normals: Array = facings - along * halfway + 2 * facings[..., 2:] * rays
    return normals


def _three_faces(poses: Pose) -> Array:
    """For each die, the normals of the face that was seen and of the two others that look at the camera."""
    facing, edges = poses.facing[:, None], poses.axes.transpose(0, 2, 1)
    depths = -(edges * facing[..., :2]).sum(-1, keepdims=True) / np.maximum(facing[..., 2:], 0.05)
    sides = np.concatenate([edges, depths], axis=-1) * np.copysign(1, depths)
    return np.concatenate([facing, sides / np.linalg.norm(sides, axis=-1, keepdims=True)], axis=1)

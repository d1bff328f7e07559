"""How one face of a die lies in a picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

POSE_NUMBERS = 9
CORNERS = np.indices((2, 2, 2)).reshape(3, -1).T - 0.5
QUARTER_TURNS = np.array([[[1, 0], [0, 1]], [[0, -1], [1, 0]], [[-1, 0], [0, -1]], [[0, 1], [-1, 0]]])


@dataclass(frozen=True, eq=False)
class Pose:
    """In pixels. With leading dimensions on each array, it stands for many faces at once."""

    at: Array  # the face's center
    axes: Array  # its two edges, as columns
    normal: Array  # an edge that stands upright on it

    @classmethod
    def of_all(cls, poses: Sequence["Pose"]) -> "Pose":
        parts = zip(*((pose.at, pose.axes, pose.normal) for pose in poses), strict=True)
        return cls(*map(np.array, parts))

    @cached_property
    def size(self) -> Any:
        """The length of an edge that is not foreshortened."""
        turning, mirroring = _parts(self.axes)
        return np.abs(turning) + np.abs(mirroring)

    @property
    def body(self) -> Array:
        """Where the die's center is seen. All faces of one die agree on it."""
        body: Array = self.at - self.normal / 2
        return body

    @cached_property
    def facing(self) -> Array:
        """The face's unit normal: to the picture's right, to its bottom, and toward the camera."""
        turning, mirroring = _parts(self.axes)
        depth = np.abs(np.abs(turning) - np.abs(mirroring))
        normal = np.concatenate([self.normal, depth[..., None]], axis=-1)
        unit: Array = normal / np.linalg.norm(normal, axis=-1, keepdims=True)
        return unit

    @property
    def corners(self) -> Array:
        """Those of the whole die. For one face only."""
        corners: Array = self.body + CORNERS @ np.vstack([self.axes.T, self.normal])
        return corners

    @cached_property
    def inverse(self) -> Array:
        (a, b), (c, d) = self.axes.T
        inverse: Array = (np.array([[d, -b], [-c, a]]) / _determinant(self.axes).T).T
        return inverse

    @property
    def shape(self) -> Array:
        """How the face is turned and foreshortened, whatever its size, in four numbers."""
        shape: Array = self.axes.reshape(*self.at.shape[:-1], 4) / self.size[..., None]
        return shape

    def place_of(self, points: Array) -> Array:
        """Points of the picture, in edges along this face from its center."""
        return _apply(self.inverse, points - self.at)

    def moved(self, linear: Array, shift: Array) -> "Pose":
        return Pose(_apply(linear, self.at) + shift, linear @ self.axes, _apply(linear, self.normal))

    def squared_up(self) -> "Pose":
        """The same face, with its edges named so that the die's body lies below it."""
        lean = _complex(self.place_of(self.at + self.normal))
        quarters = np.rint(np.angle(lean * 1j) / (np.pi / 2)).astype(int)
        return Pose(self.at, self.axes @ QUARTER_TURNS[quarters % 4], self.normal)

    @property
    def sides(self) -> list["Pose"]:
        """The two neighbors that are turned toward the camera. For one face only."""
        return [self.neighbor(axis, 1 if self.axes[:, axis] @ self.normal < 0 else -1) for axis in (0, 1)]

    def neighbor(self, axis: int, way: int) -> "Pose":
        """The face of the same die that lies across one of this face's four edges."""
        outward = way * self.axes[..., axis]
        axes = np.stack([self.axes[..., 1 - axis], self.normal], axis=-1)
        return Pose(self.body + outward / 2, axes, outward)

    def encode(self, pose: "Pose") -> Array:
        """Another pose relative to this one, as the networks give it: offset, size, squash, spin and lean.

        A square looks the same after a quarter turn, so the spin is given as four times its angle.
        """
        inverse = self.inverse
        axes = inverse @ pose.axes
        axes[..., 1] *= np.sign(_determinant(axes))[..., None]
        turning, mirroring = _parts(axes)
        scale = np.abs(turning)
        spin, unit = turning / scale, scale[..., None]
        offset, lean = (_apply(inverse, way) / unit for way in (pose.at - self.at, pose.normal))
        parts = offset, np.log(unit), _pair(mirroring * spin / scale), _pair(spin**4), np.arcsinh(lean)
        return np.concatenate(parts, axis=-1)

    def decode(self, numbers: Array) -> "Pose":
        unit = np.exp(numbers[..., 2:3].clip(-3, 3))
        squash, spin = _complex(numbers[..., 3:5]), np.exp(0.25j * np.angle(_complex(numbers[..., 5:7])))
        squash = squash / np.maximum(1, np.abs(squash) / 0.7)  # any more would flatten the face to a line
        axes = np.stack([_pair(edge + squash * edge.conj()) * unit for edge in (spin, 1j * spin)], axis=-1)
        offset, lean = (
            _apply(self.axes, way * unit) for way in (numbers[..., :2], np.sinh(numbers[..., 7:]))
        )
        return Pose(self.at + offset, self.axes @ axes, lean)

    def __getitem__(self, index: Any) -> "Pose":
        return Pose(self.at[index], self.axes[index], self.normal[index])


def _parts(matrix: Array) -> tuple[Array, Array]:
    """Any linear map takes z to `turning * z + mirroring * conj(z)`."""
    first, second = _complex(matrix[..., 0]), _complex(matrix[..., 1])
    return (first - 1j * second) / 2, (first + 1j * second) / 2


def _determinant(matrix: Array) -> Array:
    return np.asarray(matrix[..., 0, 0] * matrix[..., 1, 1] - matrix[..., 0, 1] * matrix[..., 1, 0])


def _apply(matrix: Array, vector: Array) -> Array:
    product: Array = matrix[..., 0] * vector[..., :1] + matrix[..., 1] * vector[..., 1:]
    return product


def _complex(pair: Array) -> Array:
    return np.asarray(pair[..., 0] + 1j * pair[..., 1])


def _pair(number: Array) -> Array:
    return np.stack([number.real, number.imag], axis=-1)

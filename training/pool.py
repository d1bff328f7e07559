"""The scenes that the networks learn from, and which of their examples come next."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from kismet_table.vision.pose import Array, Pose
from training.labels import Role, thing_label
from training.photos import NO_PHOTOS, Photos
from training.scenes import SIDE, draw_scene

LABELS = 40  # for each scene, in the order of their roles
TOPS = 12  # the most that a scene has
NOTHING = thing_label(Pose(np.zeros(2), np.eye(2), np.zeros(2)))
NOTHING["role"] = Role.NOTHING

Batch = dict[str, Array]


@dataclass(frozen=True)
class ScenePool:
    pictures: Array
    labels: Array

    @classmethod
    def draw(cls, seed: int, count: int, photos: Photos = NO_PHOTOS) -> "ScenePool":
        pool = cls(np.empty((count, SIDE, SIDE, 4), np.uint8), np.full((count, LABELS), NOTHING))
        for number, row in enumerate(pool.labels):
            pool.pictures[number], drawn = draw_scene(seed, number, photos)
            row[: len(drawn)] = drawn[np.argsort(drawn["role"], stable=True)][:LABELS]
        return pool


class HardExampleSampler:
    """Samples examples, and those that went badly more often."""

    MASTERED = 0.6  # the odds of one without a loss, where an average one has 1 more

    def __init__(self, usable: Array) -> None:
        """`usable` has a row for each scene, and marks the examples in it."""
        self._examples = np.argwhere(usable)
        self._odds = np.full(len(self._examples), 1 + self.MASTERED)
        self._last = np.zeros(0, int)

    def sample(self, rng: Generator, count: int) -> Array:
        """The row and the column of each."""
        drawn = rng.integers(len(self._odds), size=4 * count)
        bounds = np.cumsum(self._odds[drawn])
        self._last = drawn[bounds.searchsorted((np.arange(count) + 0.5) / count * bounds[-1])]
        return np.asarray(self._examples[self._last])

    def update(self, losses: Array) -> None:
        """With those of the first examples of the last sample."""
        marked = self._last[: len(losses)]
        # The cap keeps examples that nobody could read from taking over.
        relative = np.minimum(losses / (losses.mean() + 1e-6), 3) + self.MASTERED
        self._odds[marked] = (self._odds[marked] + 2 * relative) / 3

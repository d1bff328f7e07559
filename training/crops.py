"""Batches for the second network: crops of faces and of what is none, and what is true of each."""

import math

import numpy as np
from numpy.random import Generator

from kismet_table.vision.pose import QUARTER_TURNS, Array, Pose
from kismet_table.vision.reader.crops import as_planes, cut_out
from training.augment import augment
from training.decoys import miss_every_face, near_misses
from training.labels import UNASKED, Role, poses_of
from training.pool import Batch, HardExampleSampler, ScenePool

# Thirty-seconds of a batch: top faces, sides, things, near misses, and the finder's false alarms.
MIX = np.array([19, 3, 3, 2, 5])
# Shares of a face that are hidden. Between the first two, either answer is right.
CLEAR, PARTLY, UNREADABLE, GONE = 0.04, 0.13, 0.26, 0.6
FROM_ABOVE = math.cos(math.radians(38))


class CropBatches:
    def __init__(self, pool: ScenePool, size: int) -> None:
        self._pool, self._counts = pool, (MIX * size // MIX.sum()).tolist()
        roles, legible = pool.labels["role"], (pool.labels["hidden"] < GONE) & ~pool.labels["faint"]
        tops, sides = (roles == Role.TOP) & legible, np.isin(roles, (Role.SIDE, Role.FRONT)) & legible
        self._samplers = [HardExampleSampler(usable) for usable in (tops, sides, roles == Role.THING, tops)]

    def sample(self, rng: Generator, false_alarms: tuple[Array, Pose] | None = None) -> Batch:
        *counts, missing, alarms = self._counts
        samples = zip(self._samplers, [*counts, missing + alarms], strict=True)
        scenes, columns = np.concatenate([sampler.sample(rng, count) for sampler, count in samples]).T
        labels, order = self._pool.labels[scenes, columns], np.arange(len(scenes))
        poses, real = poses_of(labels), order < sum(counts[:2])
        _put(poses, missing + alarms, near_misses(rng, poses[-missing - alarms :]))
        if false_alarms:
            scenes[-alarms:] = false_alarms[0][:alarms]
            _put(poses, alarms, false_alarms[1][:alarms])
        guesses, counts_as = _guess(rng, poses, order < sum(counts)), real.copy()
        counts_as[~real] = miss_every_face(guesses[~real], self._pool.labels[scenes[~real]])

        crops = np.array([cut_out(self._pool.pictures[scene], guesses[n]) for n, scene in enumerate(scenes)])
        hidden, recolored, truth = labels["hidden"], rng.random(len(scenes)) < 0.25, guesses.encode(poses)
        readable = real & (hidden < UNREADABLE)
        return {
            "pictures": as_planes(augment(rng, crops[..., :3], recolored)),
            "shapes": _as_another_picture_has(rng, guesses).shape,
            "face": np.where(readable, labels["face"] - 1, UNASKED).astype(int),
            "color": np.where(readable & ~recolored, labels["color"], UNASKED).astype(int),
            "is face": np.where(counts_as, real, UNASKED),
            "is top": np.where(real & (labels["cocked"] != 1), labels["role"] == Role.TOP, UNASKED),
            "covered": np.where(real & ((hidden < CLEAR) | (hidden > PARTLY)), hidden > PARTLY, UNASKED),
            "cocked": np.where(real, labels["cocked"], UNASKED),
            "pose": truth,
            "axes": guesses.axes * (np.exp(truth[:, 2]) / poses.size)[:, None, None],
            "facing": poses.facing,
        }

    def update(self, losses: Array) -> None:
        """With the loss of each crop of the last batch."""
        for sampler, own in zip(self._samplers, np.split(losses, np.cumsum(self._counts)), strict=False):
            sampler.update(own)


def _put(poses: Pose, count: int, last: Pose) -> None:
    poses.at[-count:], poses.axes[-count:], poses.normal[-count:] = last.at, last.axes, last.normal


def _guess(rng: Generator, poses: Pose, labelled: Array) -> Pose:
    """Poses as the finder gives them, or, for the rest, as a first look has corrected them."""
    count = len(labelled)
    rough = (rng.random(count) < 0.45) & labelled
    errors = rng.normal(size=(count, 9)) * np.where(rough, 1, 0.35)[:, None]
    errors[:, :5] = (errors[:, :5] * (0.09, 0.09, 0.12, 0.07, 0.07)).clip(-0.27, 0.27)
    spin = np.where(rough & (rng.random(count) < 0.25), rng.uniform(-np.pi, np.pi, count), 0.6 * errors[:, 5])
    errors[:, 5], errors[:, 6] = np.cos(spin), np.sin(spin)
    guess = poses.decode(errors)
    mirrors = np.column_stack([rng.choice([-1, 1], count), np.ones(count)])[:, None]
    normal = poses.normal + 0.13 * poses.size[:, None] * rng.normal(size=(count, 2))
    guess = Pose(guess.at, guess.axes * mirrors, normal).squared_up()
    # Dice seen from above come any way up, or the lean would be guessed from the crop's own "up".
    turns = QUARTER_TURNS[rng.integers(4, size=count) * (poses.facing[:, 2] > FROM_ABOVE)]
    return Pose(guess.at, guess.axes @ turns, normal)


def _as_another_picture_has(rng: Generator, poses: Pose) -> Pose:
    """Mirrored, and at times on its side or in the wrong proportions. None of that changes a crop."""
    count = len(poses.at)
    stretch = np.exp(rng.uniform(-0.22, 0.22, count) * (rng.random(count) < 0.04))
    turns = QUARTER_TURNS[rng.integers(4, size=count) * (rng.random(count) < 0.25)]
    scales = np.column_stack([stretch * rng.choice([-1, 1], count), 1 / stretch])
    return poses.moved(turns * scales[:, None], np.zeros(2))

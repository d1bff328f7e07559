"""Places in the scenes that are no face of a die, but could be taken for one."""

import cv2
import numpy as np
from numpy.random import Generator
from torch import nn

from kismet_table.vision.pose import Array, Pose
from kismet_table.vision.reader.finder import even_out, spots_in
from training.fit import answer
from training.labels import LABEL, Role, poses_of
from training.scenes import SIDE, Scenes

REDUCED = 112
BATCH = 100
TEMPTING = -2.4  # a logit, well below what the reader acts on
MOST = 4  # of its mistakes in one scene
ASIDE = 0.42  # edges from a face's center at which a place no longer shows that face
MISSIZED = 1.75


def find_decoys(scenes: Scenes, finder: nn.Module, seed: int) -> Array:
    """What tempts `finder`, what was put there to be mistaken, and near misses of the dice."""
    rng, zoom = np.random.default_rng(seed), SIDE / REDUCED
    decoys = []
    for start in range(0, len(scenes.pictures), BATCH):
        pictures = scenes.pictures[start : start + BATCH]
        reduced = [cv2.resize(picture, (REDUCED,) * 2, interpolation=cv2.INTER_AREA) for picture in pictures]
        planes = np.array([even_out(picture[..., :3]) for picture in reduced])
        for index, answers in enumerate(answer(finder, planes).detach().numpy(), start):
            labels = scenes.labels[index]
            faces = labels[(labels["role"] != Role.THING) & (labels["hidden"] < 0.95)]
            poses = [
                spot.pose.moved(zoom * np.eye(2), np.array((zoom - 1) / 2))
                for spot in spots_in(answers, TEMPTING)
            ]
            poses = [pose for pose in poses if _misses(pose, poses_of(faces))][:MOST]
            poses += [poses_of(thing) for thing in labels[labels["role"] == Role.THING]]
            poses.append(_near_miss(rng, faces) if len(faces) and rng.random() < 0.75 else _anywhere(rng))
            decoys += [
                (index, Role.THING, pose.at, pose.axes, pose.normal, 0, 0, 0, 0, False, False)
                for pose in poses
                if _misses(pose, poses_of(faces))
            ]
    return np.array(decoys, LABEL)


def _near_miss(rng: Generator, faces: Array) -> Pose:
    """The gap between two dice, a few pips of one, or several dice taken for one."""
    face = poses_of(faces[rng.integers(len(faces))])
    zoom = rng.choice([1, 1, 1, 1, 0.35, 0.5, 2])
    return Pose(face.at + face.axes @ rng.uniform(-0.7, 0.7, 2) * min(1, zoom), face.axes * zoom, face.normal)


def _anywhere(rng: Generator) -> Pose:
    return Pose(
        rng.uniform(20, SIDE - 20, 2), rng.uniform(16, 60) * np.diag([1, rng.uniform(0.5, 1)]), np.zeros(2)
    )


def _misses(pose: Pose, faces: Pose) -> bool:
    aside = np.abs(faces.place_of(pose.at)).max(1) > ASIDE
    missized = np.abs(np.log(faces.size / pose.size)) > np.log(MISSIZED)
    return bool(np.all(aside | missized))

"""Places in the scenes that are no face of a die, but could be taken for one."""

import numpy as np
from numpy.random import Generator

from kismet_table.vision.pose import Array, Pose
from training.labels import Role, poses_of

ASIDE = 0.42  # edges from a face's center at which a place no longer shows that face
MISSIZED = 1.75


def near_misses(rng: Generator, faces: Pose) -> Pose:
    """The gap between two dice, a few pips of one, or several dice taken for one."""
    zooms = rng.choice([1, 1, 1, 1, 0.35, 0.5, 2], (len(faces.at), 1, 1))
    aside = faces.axes @ rng.uniform(-0.8, 0.8, (len(faces.at), 2, 1)) * np.minimum(1, zooms)
    return Pose(faces.at + aside[..., 0], faces.axes * zooms, faces.normal)


def miss_every_face(decoys: Pose, labels: Array) -> Array:
    """Whether each decoy is one. `labels` has a row for each, with those of its scene."""
    near = (
        np.abs(labels["at"] - decoys.at[:, None].astype(np.float32)).max(-1) < decoys.size[:, None] * MISSIZED
    )
    near &= ~np.isin(labels["role"], (Role.THING, Role.NOTHING)) & (labels["hidden"] < 0.95)
    faces, rows = poses_of(labels[near]), near.nonzero()[0]
    aside = np.abs(faces.place_of(decoys.at[rows])).max(1) > ASIDE
    missized = np.abs(np.log(faces.size / decoys.size[rows])) > np.log(MISSIZED)
    return ~np.isin(np.arange(len(labels)), rows[~(aside | missized)])

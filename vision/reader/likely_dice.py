"""Judges each look by the other dice in the picture: they are of one size, and lie on one table."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from kismet_table.vision.pose import Array, Pose
from kismet_table.vision.reader.crops import face_of
from kismet_table.vision.reader.finder import SAME_FACE
from kismet_table.vision.reader.look import IS_TOP, Company, Look
from kismet_table.vision.reader.plane import Plane, sizes_at

POSSIBLE = 0.03  # a look with less presence is dropped
LIKELY = 0.5
CERTAIN = 0.93
SIZE_SPREAD = 0.22  # of the logarithm of the sizes on one table, with a borrowed die
ODDEST_SIZE = 5  # however odd its size, a thing that is plainly a die stays one
LEAST_TINT_SPREAD, ODDEST_TINT = 0.05, 3
MOST_ASKEW = 8
# In degrees: the bounds on the plane's own error, the lean of a level face, and that of a side.
PLANE_ERRORS, LEVEL, SIDEWAYS = (2, 6), 12, (45, 70)
SQUARE = (0.35, 0.55)  # cosines between two faces that are surely at right angles, and surely not


def likely_dice(looks: Sequence[Look], known: Sequence[Pose], shape: tuple[int, ...]) -> list[Look]:
    """One look for each thing that may be a die, likeliest first, and none for the dice that are `known`."""
    looks = list(filter(has_a_chance, looks))
    plain = list(known)
    for look in sorted(looks, key=lambda look: -look.presence):
        if look.presence > CERTAIN and not any(same_face(look.pose, die) for die in plain):
            plain.append(look.pose)
    if looks and plain:
        looks = _in_company(looks, plain, shape)
    dice: list[Look] = []
    for look in sorted(looks, key=lambda look: -look.presence):
        likelier = [*known, *(die.pose for die in dice)]
        near = [
            die for die in likelier if math.dist(die.at, look.pose.at) < 1.2 * max(die.size, look.pose.size)
        ]
        if any(same_face(look.pose, die) or same_face(die, look.pose) for die in near):
            continue
        if on_side := max((_like_a_side(look, die) for die in near), default=0):
            look = replace(look, company=look.company._replace(on_side=on_side))
        if is_possible(look):
            dice.append(look)
    return dice


def is_possible(look: Look) -> bool:
    return look.presence > POSSIBLE or look.is_face > LIKELY


def has_a_chance(look: Look) -> bool:
    """Whether it would be possible in the best of company. A faint ace needs the word of the others."""
    return is_possible(look) or is_possible(replace(look, company=Company(level=1)))


def same_face(one: Pose, other: Pose) -> bool:
    return math.hypot(*other.place_of(one.at)) < SAME_FACE


def _in_company(looks: Sequence[Look], plain: Sequence[Pose], shape: tuple[int, ...]) -> list[Look]:
    poses, dice = Pose.of_all([look.pose for look in looks]), Pose.of_all(plain)
    plane = Plane.under(dice, shape)
    fitting = np.clip(poses.size, *sizes_at(poses.at, dice, shape))
    odd_sizes = np.minimum((np.log(poses.size / fitting) / SIZE_SPREAD) ** 2 / 2, ODDEST_SIZE)
    askew, leans = np.zeros(len(looks)), plane.lean_of(poses)
    if len(plain) > 2:  # two dice that disagree cannot tell which of them is flat
        errors = np.hypot(
            [look.lean_error for look in looks], np.clip(median(plane.lean_of(dice)), *PLANE_ERRORS)
        )
        askew = np.minimum(leans / errors, MOST_ASKEW)
    level, sideways = np.exp(-((leans / LEVEL) ** 2) / 2), np.interp(leans, SIDEWAYS, (0, 1))
    signs = zip(odd_sizes, *_unlikeness(looks), askew, level, sideways, strict=True)
    return [replace(look, company=Company(*own)) for look, own in zip(looks, signs, strict=True)]


def _unlikeness(looks: Sequence[Look]) -> tuple[Array, Array]:
    """How faded each is beside the plain dice, and how odd its tint."""
    faces = face_of(np.array([look.crop for look in looks])).reshape(len(looks), -1, 3)
    plain = [look.presence > CERTAIN for look in looks]
    contrasts, tints = np.log(faces.std(1).max(1) + 2), np.log(np.median(faces, 1) + 6)
    faded = np.maximum(median(contrasts[plain].tolist() or [0]) - contrasts, 0)
    if sum(plain) < 2:
        return faded, np.zeros(len(looks))
    tints -= tints.mean(1, keepdims=True)
    spread = np.median(np.linalg.norm(tints[plain] - np.median(tints[plain], 0), axis=1)) + LEAST_TINT_SPREAD
    return faded, np.minimum(
        np.linalg.norm(tints[:, None] - tints[plain], axis=2).min(1) / spread, ODDEST_TINT
    )


def _like_a_side(look: Look, die: Pose) -> float:
    """From 0 to 1: whether a face lies where a side of this die does, and is at right angles to its top.

    Seen from low down, the next die of a row lies there too, and so does one that leans against it.
    """
    face, sides = look.pose, die.body + np.vstack([die.axes.T, -die.axes.T]) / 2
    apart = min(np.hypot(*(sides - face.at).T).min(), math.dist(face.body, die.body))
    against = np.interp(apart / die.size, (0.25, 0.45), (1, 0))
    turned = np.interp(face.facing @ die.facing, SQUARE, (1, 0))
    # Two flat tops are at least an edge apart, whichever way they seem to look.
    too_close = np.interp(math.hypot(*die.place_of(face.at)), (0.75, 0.87), (1, 0))
    return float(max(too_close, against * max(turned, look.logits[IS_TOP] < 0)))

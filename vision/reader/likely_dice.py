"""Judges each look by the other dice in the picture: they are of one size, and lie on one table."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kismet_table.vision.pose import Array, Pose
from kismet_table.vision.reader.crops import face_of
from kismet_table.vision.reader.finder import SAME_FACE
from kismet_table.vision.reader.look import IS_TOP, Company, Look
from kismet_table.vision.reader.plane import Plane

POSSIBLE = 0.03  # a look with less presence is dropped
LIKELY = 0.5
CERTAIN = 0.93
SIZE_SPREAD = 0.22  # of the logarithm of the sizes on one table, with perspective and a borrowed die
ODDEST_SIZE = 5  # however odd its size, a thing that is plainly a die stays one
MOST_ASKEW = 8
LEAN_ERRORS = ((0.6, 0.9), (4, 7))  # cosines of the slant, and the usual error of a lean there in degrees


def likely_dice(looks: Sequence[Look], known: Sequence[Pose], shape: tuple[int, ...]) -> list[Look]:
    """One look for each thing that may be a die, likeliest first, and none for the dice that are `known`."""
    looks = list(filter(is_possible, looks))
    plain = [*known, *(look.pose for look in looks if look.presence > CERTAIN)]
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
    return look.presence > POSSIBLE or look.is_lone_face


def same_face(one: Pose, other: Pose) -> bool:
    return math.hypot(*other.place_of(one.at)) < SAME_FACE


def _in_company(looks: Sequence[Look], plain: Sequence[Pose], shape: tuple[int, ...]) -> list[Look]:
    poses, dice = Pose.of_all([look.pose for look in looks]), Pose.of_all(plain)
    odd_sizes, askew = _oddness(poses.size, dice.size), np.zeros(len(looks))
    if len(plain) > 2:  # two dice that disagree cannot tell which of them is flat
        plane = Plane.under(dice, shape)
        error = max(np.interp(np.median(dice.facing[:, 2]), *LEAN_ERRORS), np.median(plane.lean_of(dice)))
        level_sizes = (faces.size / plane.nearness(faces) for faces in (poses, dice))
        odd_sizes = np.minimum(odd_sizes, _oddness(*level_sizes))
        askew = np.minimum(plane.lean_of(poses) / error, MOST_ASKEW)
    contrasts = np.log(face_of(np.array([look.crop for look in looks])).std((1, 2)).max(1) + 2)
    usual = np.median(contrasts[[look.presence > CERTAIN for look in looks]].tolist() or [0])
    faded = np.maximum(usual - contrasts, 0)
    companies = (Company(*signs) for signs in zip(odd_sizes, faded, askew, strict=True))
    return [replace(look, company=company) for look, company in zip(looks, companies, strict=True)]


def _oddness(sizes: Array, usual: Array) -> Array:
    oddness: Array = np.minimum((np.log(sizes / np.median(usual)) / SIZE_SPREAD) ** 2 / 2, ODDEST_SIZE)
    return oddness


def _like_a_side(look: Look, die: Pose) -> float:
    """From 0 to 1: whether a face lies where a side of this die does, and looks another way than its top.

    Seen from low down, the next die of a row lies there too, but its top looks the same way.
    """
    face, sides = look.pose, die.body + np.vstack([die.axes.T, -die.axes.T]) / 2
    apart = min(np.hypot(*(sides - face.at).T).min(), math.dist(face.body, die.body))
    against = np.interp(apart / die.size, (0.25, 0.45), (1, 0))
    turned = np.interp(math.dist(face.facing, die.facing), (0.22, 0.5), (0, 1))
    # Two flat tops are at least an edge apart, whichever way they seem to look.
    too_close = np.interp(math.hypot(*die.place_of(face.at)), (0.75, 0.87), (1, 0))
    return float(max(too_close, against * max(turned, look.logits[IS_TOP] < 0)))

"""The second stage: what each spot shows, from crops at full resolution."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array, Pose
from kismet_table.vision.reader.crops import as_planes, cut_out
from kismet_table.vision.reader.finder import Spot
from kismet_table.vision.reader.look import POSE, Look
from kismet_table.vision.reader.network import Network

HOPELESS = 0.015  # with less presence, a spot gets no more glances
PLAIN = 0.97  # above this chance, more glances hardly ever change a reading
# Each takes directions in a crop to directions on the face. Opposite ones cancel any bias in the lean.
FURTHER = np.array([[[1, 0], [0, -1]], [[-1.05, 0.05], [0.05, 1.05]], [[-0.95, 0.05], [-0.05, -0.95]]])
FROM_ABOVE, IN_SIGHT = 0.85, 0.5  # cosines of a slant
PLAIN_SIDE = 0.9
SAME_BODY = 0.18  # edges


class FaceReader:
    def __init__(self) -> None:
        self._network = Network("faces")

    def look(self, frame: Frame, spots: Sequence[Spot]) -> list[Look]:
        """One glance at each spot, and more wherever that leaves a doubt."""
        looks = self._first_looks(frame, spots)
        return [look if _is_settled(look) else self.study(frame, look) for look in looks]

    def study(self, frame: Frame, look: Look) -> Look:
        """Three more glances, mirrored and turned, at the corrected pose, and one at each side in sight."""
        found = look.spot.pose
        square = replace(look.pose, normal=found.normal).squared_up()
        # A die that is seen from low down is known only with its body below it.
        warps = FURTHER if found.facing[2] > FROM_ABOVE else FURTHER * np.sign(FURTHER[:, 1:, 1:])
        guesses = Pose.of_all([replace(square, axes=square.axes @ warp) for warp in warps])
        poses, logits, crops = self._glance(frame, guesses)
        pose = square.decode(square.encode(poses).mean(0))
        pose = replace(pose, normal=np.vstack([poses.normal, look.pose.normal]).mean(0))
        return Look(look.spot, pose, logits.mean(0), crops[0], studied=True, sides=self._sides(frame, pose))

    def sides_of(self, frame: Frame, tops: Sequence[Look]) -> list[Look]:
        """Those that face the camera and are plain at one glance."""
        sides = (top.sides if top.studied else self._sides(frame, top.pose) for top in tops)
        return [side for side in chain(*sides) if min(side.is_face, side.faces.max()) > PLAIN_SIDE]

    def _sides(self, frame: Frame, top: Pose) -> tuple[Look, ...]:
        looks = self._first_looks(frame, [Spot(side, 0) for side in top.sides if side.facing[2] > IN_SIGHT])
        return tuple(look for look in looks if math.dist(look.pose.body, top.body) < SAME_BODY * top.size)

    def _first_looks(self, frame: Frame, spots: Sequence[Spot]) -> list[Look]:
        if not spots:
            return []
        poses, logits, crops = self._glance(frame, Pose.of_all([spot.pose for spot in spots]).squared_up())
        return [Look(spot, poses[n], logits[n], crops[n]) for n, spot in enumerate(spots)]

    def _glance(self, frame: Frame, guesses: Pose) -> tuple[Pose, Array, Array]:
        """For each guess: the corrected pose, the logits and the crop."""
        crops = np.array([cut_out(frame, guesses[n]) for n in range(len(guesses.at))])
        answers = self._network(pictures=as_planes(crops), shapes=guesses.shape).astype(float)
        return guesses.decode(answers[:, POSE]), answers[:, : POSE.start], crops


def _is_settled(look: Look) -> bool:
    return look.presence < HOPELESS or min(look.presence, look.faces.max()) > PLAIN

"""The second stage, a classifier: what each detection shows, from a crop at full resolution."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import POSE_NUMBERS, Array, Pose
from kismet_table.vision.reader.crops import as_planes, cut_out
from kismet_table.vision.reader.finder import Detection
from kismet_table.vision.reader.network import Network, sigmoid, softmax

# The parts of the outputs: logits, and a pose. Colors are in the order of `Color`.
FACE, COLOR, IS_FACE, IS_TOP, COVERED, COCKED = slice(0, 6), slice(6, 10), 10, 11, 12, 13
LEAN_ERROR = 14  # the logarithm of the radians by which it expects its lean to be off
POSE = slice(15, 15 + POSE_NUMBERS)

HOPELESS, LIKELY, CLEAR = -2, 1.5, 5  # strengths
LEGIBLE = 0.97  # from this chance of a face, refining hardly ever changes it
# Each takes directions in a crop to directions on the face. Opposite ones cancel any bias in the lean.
FLIPS = np.array([[[1, 0], [0, -1]], [[-1.05, 0.05], [0.05, 1.05]], [[-0.95, 0.05], [-0.05, -0.95]]])
FROM_ABOVE, IN_SIGHT = 0.85, 0.5  # cosines of a slant
SAME_BODY = 0.18  # edges
SIDE_IS_RIGHT = 0.95  # a side may be misread, or be that of the next die


@dataclass(frozen=True, eq=False)
class Candidate:
    """A detection whose crop has been classified. The scorer decides whether it is a die."""

    detection: Detection
    pose: Pose  # as the classifier corrected it
    logits: Array
    crop: Frame
    is_refined: bool = False
    sides: tuple["Candidate", ...] = ()  # those in sight, if it took them to settle it

    @cached_property
    def strength(self) -> float:
        """What both networks say for a top face, as a rough logit. It steers the search."""
        return float(self.detection.score + min(self.logits[IS_FACE], 2 * self.logits[IS_TOP] + 2))

    @cached_property
    def faces(self) -> Array:
        """The chance of each. A side rules out its own face, and the one opposite."""
        logits = self.logits[FACE]
        for side in self.sides:
            is_right = SIDE_IS_RIGHT * sigmoid(side.logits[IS_FACE])
            logits = logits + np.log1p(-is_right * (side.faces + side.faces[::-1]))
        return softmax(logits)

    @property
    def face(self) -> int:
        return int(self.faces.argmax()) + 1

    @property
    def is_clear(self) -> bool:
        return self.strength > CLEAR and bool(self.faces.max() > LEGIBLE)


class Classifier:
    def __init__(self, network: Network) -> None:
        self._network = network

    def classify(self, frame: Frame, detections: Sequence[Detection]) -> list[Candidate]:
        if not detections:
            return []
        poses, logits, crops = self._run(frame, Pose.of_all([each.pose for each in detections]).squared_up())
        return [Candidate(each, poses[n], logits[n], crops[n]) for n, each in enumerate(detections)]

    def refine(self, frame: Frame, candidate: Candidate) -> Candidate:
        """Averages three more crops, flipped, at the corrected pose. If it stays unclear, reads its sides."""
        found = candidate.detection.pose
        square = replace(candidate.pose, normal=found.normal).squared_up()
        # A die that is seen from low down is known only with its body below it.
        flips = FLIPS if found.facing[2] > FROM_ABOVE else FLIPS * np.sign(FLIPS[:, 1:, 1:])
        guesses = Pose.of_all([replace(square, axes=square.axes @ flip) for flip in flips])
        poses, logits, crops = self._run(frame, guesses)
        pose = square.decode(square.encode(poses).mean(0))
        pose = replace(pose, normal=np.vstack([poses.normal, candidate.pose.normal]).mean(0))
        refined = Candidate(candidate.detection, pose, logits.mean(0), crops[0], is_refined=True)
        return refined if refined.is_clear else replace(refined, sides=self._sides(frame, pose))

    def _sides(self, frame: Frame, top: Pose) -> tuple[Candidate, ...]:
        in_sight = [Detection(side, 0, 0) for side in top.sides if side.facing[2] > IN_SIGHT]
        sides = self.classify(frame, in_sight)
        return tuple(side for side in sides if math.dist(side.pose.body, top.body) < SAME_BODY * top.size)

    def _run(self, frame: Frame, guesses: Pose) -> tuple[Pose, Array, Array]:
        """For each guess: the corrected pose, the logits and the crop."""
        crops = np.array([cut_out(frame, guesses[n]) for n in range(len(guesses.at))])
        outputs = self._network(pictures=as_planes(crops), shapes=guesses.shape).astype(float)
        return guesses.decode(outputs[:, POSE]), outputs[:, : POSE.start], crops

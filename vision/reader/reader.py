"""A frame in, a reading out."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from importlib.resources.abc import Traversable
from statistics import mean

import numpy as np

from kismet_table.calibration.ink import measure_ink
from kismet_table.calibration.profile import Profile
from kismet_table.engine.game.dice import DICE, Color
from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.inks import Inks
from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Pose
from kismet_table.vision.reader.crops import face_of
from kismet_table.vision.reader.faces import COLOR, Candidate, Classifier
from kismet_table.vision.reader.features import features_of
from kismet_table.vision.reader.finder import Finder
from kismet_table.vision.reader.network import load_networks, softmax
from kismet_table.vision.reader.plane import slant_of
from kismet_table.vision.reader.quality import faults_of_dice, faults_of_table, is_in_glare
from kismet_table.vision.reader.scorer import SURE, Scorer, Scores, doubts_about
from kismet_table.vision.reader.search import MOST_CROPS, Search
from kismet_table.vision.reading import DetectedDie, FrameReading, Region

LOWEST_VIEW = 72  # degrees off vertical
NEAR_EDGE = 0.7  # die edges


class Reader:
    """Keeps the networks loaded. Each thread needs its own."""

    def __init__(self, weights: Traversable | None = None, sure: float = SURE) -> None:
        folder = weights or files(__package__)
        finder, faces = load_networks(folder)
        self._finder, self._classifier = Finder(finder), Classifier(faces)
        self._scorer, self._sure = Scorer(folder, (finder, faces)), sure

    def read(self, frame: Frame, profile: Profile | None = None, inks: Inks | None = None) -> FrameReading:
        """The dice in a frame, left to right. `inks` brings what earlier frames showed of the set."""
        profile, search = profile or Profile(), Search(self._finder, self._classifier, frame, DICE)
        search.everywhere(profile.die_size * frame.shape[1] if profile.die_size else None)
        reading = self._reading(search, (), profile, inks)
        if reading.dice:
            return reading
        return replace(reading, picture_doubts=(*faults_of_table(frame), *reading.picture_doubts))

    def read_part(
        self,
        frame: Frame,
        profile: Profile | None = None,
        inks: Inks | None = None,
        *,
        die_size: float,
        search: Sequence[Region] = (),
        again: Sequence[DetectedDie] = (),
        keep: Sequence[DetectedDie] = (),
        earlier: Sequence[Pose] = (),
    ) -> FrameReading:
        """The dice in a frame of which only a part has changed, at the cost of that part.

        It searches some regions for dice of about `die_size` pixels, looks `again` where some dice lay, and
        gives those in `keep` back as they are. Flat dice of `earlier` frames tell tops from sides.
        """
        part = Search(self._finder, self._classifier, frame, DICE, [_pose_of(die) for die in keep], earlier)
        part.within(search, die_size, [_pose_of(die) for die in again])
        return self._reading(part, keep, profile or Profile(), inks)

    def _reading(
        self, search: Search, keep: Sequence[DetectedDie], profile: Profile, inks: Inks | None
    ) -> FrameReading:
        frame, size = search.frame, search.frame.shape[1::-1]
        search.candidates = [
            each for each in search.candidates if profile.contains(*(each.pose.at / size).clip(0, 1))
        ]
        scores = self._scorer.score(features_of(search)) if search.candidates else []
        judged = list(zip(search.candidates, scores, doubts_about(scores, self._sure), strict=True))
        listed = [(each, score, doubts) for each, score, doubts in judged if score.is_listed]
        dice = (inks or Inks(profile.inks)).checked([_die(*each, frame) for each in listed], keep)

        faults = faults_of_dice([each for each, _, _ in listed]) if listed else []
        if listed and _is_low_view([each.pose for each, _, _ in listed], [score for _, score, _ in listed]):
            faults = [Doubt.LOW_VIEW]
        strays = tuple(each.pose for each, _, doubts in judged if Doubt.STRAY in doubts)
        unclear = (*strays, *(each.pose for each, _, doubts in listed if Doubt.WEAK in doubts))
        faults += [Doubt.STRAY] * (bool(strays) or len(listed) >= MOST_CROPS)
        faults += [Doubt.GLARE] * any(is_in_glare(frame, at) for at in unclear)
        poses = [*search.known, *(each.pose for each, _, _ in listed)]
        in_order = tuple(sorted([*dice, *keep], key=lambda die: die.x))
        return FrameReading(in_order, tuple(faults), slant_of(poses) if poses else None, strays)


def _is_low_view(poses: Sequence[Pose], scores: Sequence[Scores]) -> bool:
    """From table height, a side looks just like a top seen from above."""
    return slant_of(poses) > LOWEST_VIEW or mean(score.side_on for score in scores) > 0.5


def _pose_of(die: DetectedDie) -> Pose:
    """At the place that the die states, even if it was moved since it was read."""
    at = np.array([die.x, die.y])
    return replace(die.pose, at=at) if die.pose else Pose(at, die.size * np.eye(2), np.zeros(2))


def _die(candidate: Candidate, scores: Scores, doubts: Sequence[Doubt], frame: Frame) -> DetectedDie:
    pose, colors = candidate.pose, softmax(candidate.logits[COLOR])
    face, runner_up = (np.argsort(-candidate.faces)[:2] + 1).tolist()
    # A die that is cocked or covered is hard to read too, and the cause is the better advice.
    doubt = min((each for each in doubts if each is not Doubt.STRAY), key=Doubt.WEAK.__eq__, default=None)
    if doubt is Doubt.COVERED and min(*pose.at, *(frame.shape[1::-1] - pose.at)) < NEAR_EDGE * pose.size:
        doubt = Doubt.CUT_OFF
    x, y = pose.at.tolist()
    return DetectedDie(
        face,
        list(Color)[colors.argmax()],
        x,
        y,
        float(pose.size),
        scores.confidence,
        runner_up,
        doubt,
        colors=tuple(colors.tolist()),
        ink=measure_ink(face_of(candidate.crop).reshape(-1, 3)),
        pose=pose,
    )

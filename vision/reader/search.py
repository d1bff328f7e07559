"""Gathers the candidates of one frame, at as few scales as it takes. It decides nothing: the scorer does."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array, Pose
from kismet_table.vision.reader.faces import CLEAR, HOPELESS, IS_FACE, LIKELY, Candidate, Classifier
from kismet_table.vision.reader.finder import SAME_FACE, TOP, Detection, Finder, Heatmap
from kismet_table.vision.reader.plane import Plane
from kismet_table.vision.reading import Region

FEWEST_PIXELS, USUAL_PIXELS, MOST_PIXELS = 512 * 288, 640 * 360, 2560 * 1440  # of a reduced frame
FINEST_SCALE = 0.75
ENOUGH = 0.4  # the finest scale needed for the smallest readable die
COARSER = 2.7
# In pixels of a reduced frame. The finder knows edges of 11 to 50.
SMALLEST_EDGE, BEST_EDGE, LARGE_EDGE, LARGEST_EDGE = 13, 25, 42, 56

DETECTED, FAINT = -0.9, -2.6  # scores that are worth a crop, and that are while a die is missing
LEANING, SIDEWAYS = 6.5, 55  # degrees off up
MOST_CROPS, MOST_CLOSE_UPS = 64, 3  # at a time
THROW_SPREAD = 3  # edges


class Search:
    def __init__(
        self,
        finder: Finder,
        classifier: Classifier,
        frame: Frame,
        expected: int,
        known: Sequence[Pose] = (),
        earlier: Sequence[Pose] = (),
    ) -> None:
        """`expected` dice should be in view, some of them `known`. `earlier` ones show how the table lies."""
        self._finder, self._classifier = finder, classifier
        self.frame, self.expected, self.known, self.earlier = frame, expected, known, earlier
        self.candidates: list[Candidate] = []  # strongest first, and no two on one face
        self.heatmaps: list[Heatmap] = []  # those at a scale that suits the dice
        self._tried: list[Detection] = []
        self._plane: tuple[list[Pose], Plane] | None = None  # with the dice that it was fitted to

    def everywhere(self, die_size: float | None) -> None:
        """`die_size`, in pixels, is a hint that dice may be that small."""
        heatmaps = self._at_all_scales(die_size)
        best = self.dice(LIKELY) or self.dice(HOPELESS)[:1]
        size = median([die.size for die in best] or [BEST_EDGE / heatmaps[0].scale])
        self.heatmaps = [min(heatmaps, key=lambda each: abs(math.log(each.scale * size / BEST_EDGE)))]
        self._follow_up(self.heatmaps[0], Region(0, 0, *self.frame.shape[1::-1]))
        least = HOPELESS if self._is_short else LIKELY
        unclear = [_around(each.pose, size) for each in self.candidates if least < each.strength < CLEAR]
        if self._is_short:  # thrown dice lie near each other
            unclear += [_around(die, (1 + THROW_SPREAD) * size) for die in best]
        self.within(_merged(unclear)[:MOST_CLOSE_UPS], size)

    def within(self, regions: Sequence[Region], die_size: float, again: Sequence[Pose] = ()) -> None:
        """Searches for dice of about this size whose tops are in these regions, or were at these poses."""
        scale = min(1.2, BEST_EDGE / die_size)
        unsearched = [die for die in again if not any(region.contains(*die.at) for region in regions)]
        for region in (*regions, *(_around(die, 0) for die in unsearched)):
            heatmap = self._finder.heatmap(self.frame, scale, region.widened(die_size))
            self.heatmaps.append(heatmap)
            self._classify(heatmap.detection_at(die) for die in again if region.contains(*die.at))
            found = heatmap.detections(heatmap.outputs[TOP] > DETECTED)
            self._classify(_inside(region, found))
            if not self._is_short:  # one too many, which still rocks against another, is in no region yet
                self._classify_new(each for each in found if each.score > 0)
            self._follow_up(heatmap, region)
        # A lean is measured against the other dice, so if it stands, they must be seen as well.
        self._refine(self._leaning())
        if self._leaning():
            self._refine([each for each in self.candidates if each.strength > LIKELY])

    def dice(self, strength: float) -> list[Pose]:
        return [*self.known, *(each.pose for each in self.candidates if each.strength > strength)]

    @property
    def plane(self) -> Plane:
        """The one under the clear dice, or failing those, under the strongest thing."""
        dice = [*self.earlier, *self.dice(CLEAR)] or self.dice(-math.inf)[:1]
        if self._plane is None or self._plane[0] != dice:
            self._plane = dice, Plane.under(Pose.of_all(dice), self.frame.shape)
        return self._plane[1]

    def _leaning(self) -> list[Candidate]:
        dice = [each for each in self.candidates if each.strength > LIKELY]
        return [each for each, lean in zip(dice, self._leans(dice), strict=True) if LEANING < lean < SIDEWAYS]

    def _leans(self, candidates: Sequence[Candidate]) -> list[float]:
        poses = [each.pose for each in candidates]
        return self.plane.lean_of(Pose.of_all(poses)).tolist() if poses else []

    @property
    def _is_short(self) -> bool:
        return len(self.dice(LIKELY)) < self.expected

    def _at_all_scales(self, die_size: float | None) -> list[Heatmap]:
        def search(scale: float, smallest: float = 0) -> Heatmap:
            heatmap = self._finder.heatmap(self.frame, scale)
            found = heatmap.detections(heatmap.outputs[TOP] > DETECTED)
            self._classify(each for each in found if smallest < each.pose.size * scale < LARGEST_EDGE)
            return heatmap

        def edges(scale: float) -> list[float]:
            return [die.size * scale for die in self.dice(CLEAR)]

        height, width = self.frame.shape[:2]
        fewest, usual, most = np.sqrt(np.array([FEWEST_PIXELS, USUAL_PIXELS, MOST_PIXELS]) / (height * width))
        finest, hinted = min(FINEST_SCALE, most), SMALLEST_EDGE / die_size if die_size else 0
        coarse = fine = min(max(fewest, min(usual, ENOUGH), hinted), finest)
        heatmaps = [search(fine)]
        while len(edges(coarse)) < 3 or max(edges(coarse)) > LARGE_EDGE:
            if min(height, width) * (coarse := coarse / COARSER) < BEST_EDGE:
                break
            heatmaps.append(search(coarse, smallest=SMALLEST_EDGE - 2))
        while fine < min(ENOUGH, finest) and min(edges(fine), default=0) < SMALLEST_EDGE:
            heatmaps.append(search(fine := min(2 * fine, finest)))
        return heatmaps

    def _follow_up(self, heatmap: Heatmap, region: Region) -> None:
        """Tries the places where a die shows, but the finder has not made out its top."""
        if dice := [*self.earlier, *self.dice(CLEAR)]:
            faces = [each for each in self.candidates if max(each.logits[IS_FACE], each.detection.score) > 0]
            sides = [each for each, lean in zip(faces, self._leans(faces), strict=True) if lean > SIDEWAYS]
            tops = (replace(side.detection, pose=self.plane.top_beside(side.pose)) for side in sides)
            self._classify_new(tops)
        bodies = heatmap.bodies_besides(self.dice(LIKELY))
        faint = (heatmap.outputs[TOP] > FAINT) & (bodies > (0 if self._is_short and dice else 0.5))
        self._classify_new(_inside(region, heatmap.detections(faint | (bodies > 0.9)))[:6])

    def _classify_new(self, detections: Iterable[Detection]) -> None:
        tried = [each.pose for each in self._tried]
        self._classify(each for each in detections if not _is_one_of(each.pose, tried, SAME_FACE / 2))

    def _classify(self, detections: Iterable[Detection]) -> None:
        dice = self.dice(CLEAR)
        new = [each for each in detections if not _is_one_of(each.pose, dice, SAME_FACE)][:MOST_CROPS]
        self._tried += new
        found = self._classifier.classify(self.frame, new)
        self._keep_strongest([*self.candidates, *found])
        self._refine([each for each in found if each in self.candidates and not each.is_clear])

    def _refine(self, candidates: Sequence[Candidate]) -> None:
        least = HOPELESS if self._is_short else 0
        if rough := [each for each in candidates if not each.is_refined and each.strength > least]:
            refined = [self._classifier.refine(self.frame, each) for each in rough]
            self._keep_strongest([*(each for each in self.candidates if each not in rough), *refined])

    def _keep_strongest(self, candidates: Sequence[Candidate]) -> None:
        """Non-maximum suppression."""
        self.candidates = []
        for each in sorted(candidates, key=lambda each: -each.strength):
            near = (
                die
                for die in self.dice(-math.inf)
                if math.dist(die.at, each.pose.at) < 2 * max(die.size, each.pose.size)
            )
            if not any(min(_apart(each.pose, die), _apart(die, each.pose)) < SAME_FACE for die in near):
                self.candidates.append(each)


def _apart(one: Pose, other: Pose) -> float:
    """In edges along the other's face."""
    return math.hypot(*other.place_of(one.at))


def _is_one_of(pose: Pose, faces: Sequence[Pose], within: float) -> bool:
    """A much larger one is not, since either may be the die."""
    near = (face for face in faces if math.dist(pose.at, face.at) < face.size)
    return any(_apart(pose, face) < within and pose.size < 1.45 * face.size for face in near)


def _inside(region: Region, detections: Iterable[Detection]) -> list[Detection]:
    return [each for each in detections if region.contains(*each.pose.at)]


def _around(pose: Pose, reach: float) -> Region:
    return Region(*pose.at, *pose.at).widened(reach)


def _merged(regions: Iterable[Region]) -> list[Region]:
    merged: list[Region] = []
    for region in regions:
        meeting = [other for other in merged if region.meets(other)]
        corners: Array = np.array([region, *meeting])
        merged = [other for other in merged if other not in meeting]
        merged.append(Region(*corners[:, :2].min(0), *corners[:, 2:].max(0)))
    return merged

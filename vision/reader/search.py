"""Finds dice of any size, by searching a frame at as few scales as it takes."""

import math
from collections.abc import Iterable, Sequence
from statistics import median

import numpy as np

from kismet_table.engine.game.dice import DICE
from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Pose
from kismet_table.vision.reader.faces import FaceReader
from kismet_table.vision.reader.finder import SAME_FACE, Finder, Spot, Survey
from kismet_table.vision.reader.leftovers import Leftover, leftovers
from kismet_table.vision.reader.likely_dice import (
    CERTAIN,
    LIKELY,
    has_a_chance,
    likely_dice,
    same_face,
)
from kismet_table.vision.reader.look import IS_TOP, Look
from kismet_table.vision.reader.plane import Plane, sizes_at, slant_of
from kismet_table.vision.reading import Region

USUAL_PIXELS = 640 * 360
MOST_PIXELS = 16 * USUAL_PIXELS
FINEST_SCALE = 0.75
ENOUGH = 0.4  # the finest scale needed for the smallest readable die
COARSER = 2.7
# In pixels of a reduced frame. The finder knows edges of 11 to 50.
SMALLEST_EASY, BEST_EDGE, LARGE, HUGE, LARGEST_EASY = 13, 25, 38, 46, 56
SMALLEST_SEARCH = 32
# The finder's scores: enough for any spot, for one of the dice's size, and for one while dice are missing.
PROMISING, WEAK, FAINT = 0.3, -0.9, -2.6
MOST_FAINT = 8
A_LEAD = 0.1  # a presence that is worth following up, where no die was found
TOUCHING, BESIDE, THROW_SPREAD = 1.3, 1.7, 3  # edges
MOST_CLOSE_UPS = 3
SETTLE_THE_SIZE = 3  # plain dice
UNLIKE = 1.45  # a ratio of sizes
SUSPECT, PLAINLY_COCKED = 0.15, 0.9  # chances of being cocked, between which more glances can tell
PLAINLY_COVERED, PART_OF_A_FACE = 0.97, 0.3  # chances
GRAZING = 62  # from this slant, the top of a die just behind another can be too thin to find
SIDEWAYS = 55  # degrees off up


class Search:
    """The hunt for the dice of one frame. Some may be `known` already."""

    def __init__(self, finder: Finder, faces: FaceReader, frame: Frame, known: Sequence[Pose] = ()) -> None:
        self._finder, self._faces, self._frame, self._known = finder, faces, frame, known
        self._seen: list[Look] = []
        self.die_size = 0.0
        self.looks: list[Look] = []  # one for each thing that may be a die
        self.unread: list[Region] = []  # where something die-like was passed over

    @property
    def count(self) -> int:
        """A game has five dice, so with fewer in hand a faint hint of one more means more."""
        return len(self._dice(LIKELY))

    def everywhere(self, die_size: float | None) -> None:
        """`die_size`, in pixels, is a hint that dice may be that small."""
        surveys = self._at_all_scales(die_size)
        best = self._dice(LIKELY) or self._dice(A_LEAD)[:1]
        size = median([die.size for die in best] or [BEST_EDGE / surveys[0].scale])
        survey = min(surveys, key=lambda survey: abs(math.log(survey.scale * size / BEST_EDGE)))
        if self._dice(CERTAIN) and self.count != DICE:
            self._try_faint(survey.spots(FAINT))
        unread = leftovers(survey, self._dice(LIKELY), size)
        regions = [
            left.region
            for left in unread
            if not left.is_sliver and (left.touches_a_die or left.is_plain or not left.is_vast)
        ]
        regions += [_around(look.pose, 0) for look in self.looks if LIKELY / 2 < look.presence < CERTAIN]
        if self.count < DICE:  # thrown dice lie near each other
            regions += [_around(die, THROW_SPREAD * size) for die in best]
        self.within(_merged(regions, size), size, FAINT)
        if 0 < self.count < DICE:
            self.unread += [_around(look.pose, 0) for look in self._seen if self._is_half_hidden_die(look)]
        if self.count == DICE - 1:
            self.unread += [_around(look.spot.pose, 0) for look in self._seen if self._may_be_the_fifth(look)]
            self.unread += [_around(die, 0) for die in self._dice(LIKELY) if slant_of([die]) > GRAZING]

    def within(self, regions: Sequence[Region], die_size: float, least_score: float = WEAK) -> None:
        """Searches for dice of about this size whose top faces are in these regions."""
        self.die_size, scale = die_size, min(1.2, BEST_EDGE / die_size)
        surveys = [self._finder.survey(self._frame, scale, region.widened(die_size)) for region in regions]
        beyond: list[Spot] = []
        for survey, region in zip(surveys, regions, strict=True):
            spots = survey.spots(least_score)
            beyond += [spot for spot in spots if not region.contains(*spot.pose.at)]
            spots = [spot for spot in spots if region.contains(*spot.pose.at)]
            self._try(spots)
            self._try_faint(spots)
        if self.count == DICE:  # a sixth that still rocks against one of them is in no region yet
            self.at(spot for spot in beyond if spot.score > PROMISING and self._is_beside_a_new_die(spot))
        for survey, region in zip(surveys, regions, strict=True):
            unread = filter(self._may_be_a_die, leftovers(survey, self._dice(LIKELY), die_size))
            self.unread += [left.region for left in unread if region.contains(*left.region.middle)]

    def at(self, spots: Iterable[Spot]) -> None:
        # A face that does not look up may be the side of a die whose top the finder missed.
        odd = [look for look in self._look_at(spots) if look.spot.score > PROMISING or look.is_face > LIKELY]
        odd = [look for look in odd if not _is_one_of(look.pose, self._dice(CERTAIN))]
        odd += [look for look in self.looks if look.is_lone_face and look.company.sideways]
        if odd and (plain := self._dice(CERTAIN)):
            plane = Plane.under(Pose.of_all(plain), self._frame.shape)
            sides = [look for look in odd if plane.lean_of(look.pose) > SIDEWAYS]
            tops = [Spot(plane.top_beside(side.pose), max(side.spot.score, 0)) for side in sides]
            self._look_at(top for top in tops if not self._was_tried(top.pose))

    def _at_all_scales(self, die_size: float | None) -> list[Survey]:
        def search(scale: float, smallest: float = 0) -> Survey:
            survey = self._finder.survey(self._frame, scale)
            self._try(
                [spot for spot in survey.spots(WEAK) if smallest < spot.pose.size * scale < LARGEST_EASY]
            )
            return survey

        height, width = self._frame.shape[:2]
        finest = min(FINEST_SCALE, math.sqrt(MOST_PIXELS / (height * width)))
        usual = max(math.sqrt(USUAL_PIXELS / (height * width)), SMALLEST_EASY / die_size if die_size else 0)
        coarse = fine = min(usual, finest)
        surveys = [search(fine)]
        while self._may_hide_large_dice(coarse) and min(height, width) * coarse / COARSER > SMALLEST_SEARCH:
            coarse /= COARSER
            surveys.append(search(coarse, smallest=0.8 * LARGE / COARSER))
        while fine < min(ENOUGH, finest) and min(self._sizes(), default=0) * fine < SMALLEST_EASY:
            fine = min(2 * fine, finest)
            surveys.append(search(fine))
        return surveys

    def _try(self, spots: Sequence[Spot]) -> None:
        self.at(spot for spot in spots if spot.score > PROMISING)
        self.at(spot for spot in spots if WEAK < spot.score <= PROMISING and self._suits(spot.pose))

    def _try_faint(self, spots: Sequence[Spot]) -> None:
        faint = [
            spot
            for spot in spots
            if spot.score <= WEAK and self._suits(spot.pose) and self._is_clear(spot.pose)
        ]
        self.at(faint[: MOST_FAINT if self.count < DICE else MOST_FAINT // 4])

    def _is_clear(self, pose: Pose) -> bool:
        """Whether a spot is off the sides of the plain dice, and has not been turned down before."""
        on_die = any(_is_on_body(pose, die) for die in self._dice(CERTAIN))
        return not on_die and not self._was_tried(pose)

    def _was_tried(self, pose: Pose) -> bool:
        return _is_one_of(pose, [look.spot.pose for look in self._seen])

    def _look_at(self, spots: Iterable[Spot]) -> list[Look]:
        plain = self._dice(CERTAIN)
        looks = self._faces.look(self._frame, [spot for spot in spots if not _is_one_of(spot.pose, plain)])
        self._seen += looks
        if not any(map(has_a_chance, looks)):
            return looks
        self.looks = likely_dice(self._seen, self._known, self._frame.shape)
        suspects = [look for look in self.looks if look.cocked > SUSPECT]
        # A lean is measured against the other dice, so they must be seen as well as the one that leans.
        leans = any(look.presence > LIKELY and look.cocked < PLAINLY_COCKED for look in suspects)
        self._study([look for look in self.looks if look in suspects or (leans and look.presence > CERTAIN)])
        return looks

    def _study(self, looks: Sequence[Look]) -> None:
        if looks := [look for look in looks if not look.studied]:
            self._seen = [seen for seen in self._seen if all(seen.spot is not look.spot for look in looks)]
            self._seen += [self._faces.study(self._frame, look) for look in looks]
            self.looks = likely_dice(self._seen, self._known, self._frame.shape)

    def _dice(self, presence: float) -> list[Pose]:
        return [*self._known, *(look.pose for look in self.looks if look.presence > presence)]

    def _sizes(self) -> list[float]:
        return [die.size for die in self._dice(CERTAIN)]

    def _may_be_a_die(self, left: Leftover) -> bool:
        if self.count == DICE - 1:
            return left.is_plain or left.touches_a_die or left.is_die_sized
        if not left.is_plain or left.is_sliver:
            return False
        if self.count != DICE:
            return left.touches_a_die or left.is_die_sized
        # With every die in hand, a dotted cloth is likelier than a sixth, unless a face can be made out.
        legible = (look for look in self._seen if look.is_legible and left.region.contains(*look.pose.at))
        return not left.is_vast and (left.touches_a_die or (left.is_die_sized and any(legible)))

    def _is_beside_a_new_die(self, spot: Spot) -> bool:
        dice = (look.pose for look in self.looks if look.presence > LIKELY)
        return any(math.dist(spot.pose.at, die.at) < BESIDE * die.size for die in dice)

    def _is_half_hidden_die(self, look: Look) -> bool:
        """Under a finger or another die, too little shows to pass for a top."""
        apart = all(math.hypot(*die.place_of(look.pose.at)) > SAME_FACE / 2 for die in self._dice(LIKELY))
        return (
            look.covered > PLAINLY_COVERED
            and look.is_face > PART_OF_A_FACE
            and apart
            and self._suits(look.pose)
        )

    def _may_be_the_fifth(self, look: Look) -> bool:
        """Against another die, a crop may take in parts of both and be turned down."""
        spot, dice = look.spot, self._dice(LIKELY)
        on_die = any(same_face(spot.pose, die) or _is_on_body(spot.pose, die) for die in dice)
        touching = any(math.dist(spot.pose.at, die.at) < TOUCHING * die.size for die in dice)
        turned_down = look.is_face < LIKELY and look.logits[IS_TOP] > 0
        return spot.score > WEAK and turned_down and touching and not on_die and self._suits(spot.pose)

    def _suits(self, pose: Pose) -> bool:
        if len(sizes := self._sizes()) < 2 or min(sizes) / UNLIKE < pose.size < max(sizes) * UNLIKE:
            return True
        least, most = sizes_at(pose.at, Pose.of_all(self._dice(CERTAIN)), self._frame.shape)
        return bool(least / UNLIKE < pose.size < most * UNLIKE)

    def _may_hide_large_dice(self, scale: float) -> bool:
        sizes = self._sizes()
        return len(sizes) < SETTLE_THE_SIZE or max(sizes) * scale > (HUGE if len(sizes) == DICE else LARGE)


def _is_one_of(pose: Pose, dice: Sequence[Pose]) -> bool:
    """A much larger spot is looked at anyway, since either may be the die."""
    near = (die for die in dice if math.dist(pose.at, die.at) < die.size)
    return any(same_face(pose, die) and pose.size < UNLIKE * die.size for die in near)


def _is_on_body(pose: Pose, die: Pose) -> bool:
    return bool(math.dist(pose.at, die.body) < 0.45 * die.size)


def _around(pose: Pose, reach: float) -> Region:
    return Region(*pose.at, *pose.at).widened(reach)


def _merged(regions: Sequence[Region], die_size: float) -> list[Region]:
    """A few regions, wide enough to hold the top face of a die that lies beside what was seen there."""
    merged: list[Region] = []
    for region in (region.widened(1.2 * die_size) for region in regions):
        meeting = [other for other in merged if region.meets(other)]
        corners = np.array([region, *meeting])
        merged = [other for other in merged if other not in meeting]
        merged.append(Region(*corners[:, :2].min(0), *corners[:, 2:].max(0)))
    return merged[:MOST_CLOSE_UPS]

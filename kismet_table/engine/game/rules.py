"""What dice score, under any house rules. The card and the solver both take their points from here."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from kismet_table.engine.errors import BadInput
from kismet_table.engine.game.boxes import QUOTED_LENGTH, Box, words_of
from kismet_table.engine.game.dice import ALL_ROLLS, DICE, FACES, Faces, ascending, color_of


class HouseRule(StrEnum):
    JOKER = "joker"
    NO_PENALTY = "no-penalty"
    FLAT_BONUS = "flat-bonus"
    MIXED_TWO_PAIR = "mixed-two-pair"
    SMALL_STRAIGHT = "small-straight"
    FIVE_IS_FULL_HOUSE = "five-is-full-house"
    DOWN_THE_CARD = "down-the-card"

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()

    @classmethod
    def parse(cls, text: str) -> "HouseRule":
        try:
            return cls(words_of(text, "-"))
        except ValueError:
            raise BadInput(
                f"There is no house rule called {text[:QUOTED_LENGTH]!r}; choose from {', '.join(cls)}."
            ) from None


class Tier(NamedTuple):
    subtotal: int  # the Basic Section's, from which the bonus is paid
    bonus: int


TIERS = (Tier(63, 35), Tier(71, 55), Tier(78, 75))

# A made hand scores the sum of its dice, except for these.
FIXED_POINTS = {Box.SMALL_STRAIGHT: 20, Box.STRAIGHT: 30, Box.FLUSH: 35}
ADDED_POINTS = {Box.FULL_HOUSE: 15, Box.FULL_HOUSE_SAME_COLOR: 20, Box.FOUR_OF_A_KIND: 25, Box.KISMET: 50}


@dataclass(frozen=True, slots=True)
class Rules:
    house: frozenset[HouseRule] = frozenset()
    boxes: tuple[Box, ...] = field(init=False, compare=False, repr=False)  # the card, top to bottom

    def __post_init__(self) -> None:
        object.__setattr__(self, "boxes", _ALL_BOXES if HouseRule.SMALL_STRAIGHT in self else _PLAIN_BOXES)

    @classmethod
    def parse(cls, names: Iterable[str]) -> "Rules":
        """From the rules' ids, or from one text that parts them with commas."""
        if isinstance(names, str):
            names = [name for name in names.split(",") if name.strip()]
        return cls(frozenset(map(HouseRule.parse, names)))

    def __contains__(self, rule: HouseRule) -> bool:
        return rule in self.house

    def __str__(self) -> str:
        return "+".join(self.ids) or "plain"

    @property
    def ids(self) -> list[str]:
        return [rule.value for rule in HouseRule if rule in self]

    @property
    def tiers(self) -> tuple[Tier, ...]:
        return TIERS[:1] if HouseRule.FLAT_BONUS in self else TIERS

    def bonus(self, subtotal: int) -> int:
        return max((tier.bonus for tier in self.tiers if subtotal >= tier.subtotal), default=0)

    def fillable(self, open_boxes: tuple[Box, ...]) -> tuple[Box, ...]:
        return open_boxes[:1] if HouseRule.DOWN_THE_CARD in self else open_boxes

    def points(self, box: Box, faces: Faces, *, kismet_scored: bool = False) -> int:
        """What these dice score in a box. `kismet_scored`: the player's Kismet box holds points."""
        return _remembered_points(self.house, box, ascending(faces), kismet_scored)

    def _points(self, box: Box, faces: Faces, kismet_scored: bool) -> int:
        if face := box.face:
            return face * faces.count(face)
        is_joker = HouseRule.JOKER in self and kismet_scored and is_kismet(faces)
        if not (is_joker or self._fits(box, faces)):
            return 0
        return FIXED_POINTS.get(box, sum(faces) + ADDED_POINTS.get(box, 0))

    def points_of_all_rolls(self, box: Box, *, kismet_scored: bool = False) -> tuple[int, ...]:
        """In the order of `ALL_ROLLS`."""
        return _points_of_all_rolls(self, box, kismet_scored and HouseRule.JOKER in self)

    def possible_points(self, box: Box) -> tuple[int, ...]:
        """Every number that the box can hold, ascending. A penalty can put a zero anywhere."""
        return _possible_points(self, box)

    def ways_to_score(self, box: Box, *, kismet_scored: bool = False) -> tuple[tuple[int, bool], ...]:
        """The distinct pairs of points and whether the dice are five alike. Any box may be struck out."""
        return _ways_to_score(self, box, kismet_scored)

    def check_points(self, box: Box, points: int) -> None:
        if box not in self.boxes:
            raise BadInput(f"{box.label} is on the card only under the {HouseRule.SMALL_STRAIGHT} rule.")
        possible = self.possible_points(box)
        if type(points) is not int or points not in possible:
            raise BadInput(f"{box.label} cannot hold {points!r:.20}; it can hold {_listing(possible)}.")

    def _fits(self, box: Box, faces: Faces) -> bool:
        match box:
            case Box.TWO_PAIR_SAME_COLOR:
                return _most_alike(faces) >= 4 or self._has_two_pairs(faces)
            case Box.THREE_OF_A_KIND:
                return _most_alike(faces) >= 3
            case Box.SMALL_STRAIGHT:
                return _has_run(faces, 4)
            case Box.STRAIGHT:
                return _has_run(faces, 5)
            case Box.FLUSH:
                return _is_one_color(faces)
            case Box.FULL_HOUSE:
                return self._is_full_house(faces)
            case Box.FULL_HOUSE_SAME_COLOR:
                return self._is_full_house(faces) and _is_one_color(faces)
            case Box.FOUR_OF_A_KIND:
                return _most_alike(faces) >= 4
            case Box.KISMET:
                return is_kismet(faces)
            case _:
                return box is Box.YARBOROUGH

    def _has_two_pairs(self, faces: Faces) -> bool:
        pairs = tuple(face for face in FACES if faces.count(face) >= 2)
        return len(pairs) == 2 and (HouseRule.MIXED_TWO_PAIR in self or _is_one_color(pairs))

    def _is_full_house(self, faces: Faces) -> bool:
        if is_kismet(faces):
            return HouseRule.FIVE_IS_FULL_HOUSE in self
        return sorted(Counter(faces).values()) == [2, 3]


_ALL_BOXES = tuple(Box)
_PLAIN_BOXES = tuple(box for box in Box if box is not Box.SMALL_STRAIGHT)

PLAIN = Rules()


def is_kismet(faces: Faces) -> bool:
    return len(faces) == DICE == faces.count(faces[0])


def _most_alike(faces: Faces) -> int:
    return max(map(faces.count, FACES))


def _has_run(faces: Faces, length: int) -> bool:
    return any(set(range(first, first + length)) <= set(faces) for first in FACES)


def _is_one_color(faces: Faces) -> bool:
    return len(set(map(color_of, faces))) == 1


@lru_cache(maxsize=2**14)
def _remembered_points(house: frozenset[HouseRule], box: Box, faces: Faces, kismet_scored: bool) -> int:
    """A restore scores every turn again, and there are only 252 rolls."""
    return Rules(house)._points(box, faces, kismet_scored)


@cache
def _points_of_all_rolls(rules: Rules, box: Box, kismet_scored: bool) -> tuple[int, ...]:
    return tuple(rules._points(box, roll, kismet_scored) for roll in ALL_ROLLS)


@cache
def _possible_points(rules: Rules, box: Box) -> tuple[int, ...]:
    return tuple(sorted({0, *rules.points_of_all_rolls(box, kismet_scored=True)}))


@cache
def _ways_to_score(rules: Rules, box: Box, kismet_scored: bool) -> tuple[tuple[int, bool], ...]:
    points = rules.points_of_all_rolls(box, kismet_scored=kismet_scored)
    return tuple(sorted({(0, False), *zip(points, map(is_kismet, ALL_ROLLS), strict=True)}))


def _listing(numbers: tuple[int, ...]) -> str:
    """Runs are shortened: "0, 22 to 24 or 26 to 43"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    parts = [f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs]
    return " or ".join(", ".join(parts).rsplit(", ", 1))

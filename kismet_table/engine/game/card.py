"""One player's scorecard. Knows nothing of turns or opponents."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct, field

from kismet_table.engine.errors import BadInput, IllegalMove
from kismet_table.engine.game.boxes import BASIC_BOXES, Box
from kismet_table.engine.game.dice import DICE, Faces
from kismet_table.engine.game.rules import PLAIN, HouseRule, Rules

PACE_DICE = 3  # three of each face reach the first bonus exactly


class TierAhead(NamedTuple):
    """A bonus tier that is not yet earned and still in reach."""

    subtotal: int
    bonus: int
    needed: int


class Card(Struct, frozen=True, gc=False):
    rules: Rules = PLAIN
    boxes: Mapping[Box, int] = field(default_factory=dict)  # the filled ones, top to bottom

    @classmethod
    def of(cls, boxes: Mapping[str, int], rules: Rules = PLAIN) -> "Card":
        """A card from boxes as people type them, refused if no game could fill it so."""
        return cls._checked(list(boxes.items()), rules)

    @classmethod
    def parse(cls, text: str, rules: Rules = PLAIN) -> "Card":
        """The inverse of `str`: "sixes=24,flush=35"."""
        return cls._checked([_parse_entry(part) for part in text.split(",") if part.strip()], rules)

    @classmethod
    def _checked(cls, entries: list[tuple[str, int]], rules: Rules) -> "Card":
        card = cls(rules)
        for name, points in entries:
            box = Box.parse(name)
            if box in card.boxes:
                raise BadInput(f"{box.label} is on the card twice.")
            rules.check_points(box, points)
            card = card.written(box, points)
        reached = cls(rules)
        for box, points in card.boxes.items():
            if box not in reached.fillable:
                skipped = reached.fillable[0].label
                raise BadInput(f"This game goes down the card, so {skipped} is filled before {box.label}.")
            reached = reached.written(box, points)
        return card

    def __str__(self) -> str:
        return ",".join(f"{box}={points}" for box, points in self.boxes.items())

    def __hash__(self) -> int:
        return hash((self.rules, frozenset(self.boxes.items())))

    @property
    def open_boxes(self) -> tuple[Box, ...]:
        return tuple(box for box in self.rules.boxes if box not in self.boxes)

    @property
    def fillable(self) -> tuple[Box, ...]:
        return self.rules.fillable(self.open_boxes)

    @property
    def is_full(self) -> bool:
        return len(self.boxes) == len(self.rules.boxes)

    @property
    def subtotal(self) -> int:
        """Of the Basic Section, without its bonus."""
        return sum(self.boxes.get(box, 0) for box in BASIC_BOXES)

    @property
    def bonus(self) -> int:
        return self.rules.bonus(self.subtotal)

    @property
    def total(self) -> int:
        """With the bonus earned so far."""
        return sum(self.boxes.values()) + self.bonus

    @property
    def pace(self) -> int:
        """How far the filled Basic boxes are above (or below) three of each face."""
        return sum(points - PACE_DICE * box.face for box, points in self.boxes.items() if box.face)

    @property
    def goals(self) -> tuple[TierAhead, ...]:
        subtotal = self.subtotal
        most = subtotal + sum(DICE * box.face for box in self.open_boxes if box.face)
        return tuple(
            TierAhead(tier.subtotal, tier.bonus, needed=tier.subtotal - subtotal)
            for tier in self.rules.tiers
            if subtotal < tier.subtotal <= most
        )

    @property
    def kismet_scored(self) -> bool:
        return self.boxes.get(Box.KISMET, 0) > 0

    @property
    def five_alike_penalizes(self) -> bool:
        return self.kismet_scored and HouseRule.NO_PENALTY not in self.rules

    def points(self, box: Box, faces: Faces) -> int:
        return self.rules.points(box, faces, kismet_scored=self.kismet_scored)

    def previews(self, faces: Faces) -> dict[Box, int]:
        """What each box that may be filled would score."""
        return {box: self.points(box, faces) for box in self.fillable}

    def ways_to_write(self, box: Box) -> tuple[tuple[int, bool], ...]:
        """Each number that a turn could put in the box, ascending, with whether five alike made it."""
        return self.rules.ways_to_score(box, kismet_scored=self.kismet_scored)

    def check_open(self, box: Box) -> None:
        if box not in self.rules.boxes:
            raise IllegalMove(f"{box.label} is not on the card in this game.")
        if box in self.boxes:
            raise IllegalMove(f"{box.label} already holds {self.boxes[box]}; pick an open box.")

    def check_fillable(self, box: Box) -> None:
        self.check_open(box)
        if HouseRule.DOWN_THE_CARD in self.rules and box not in self.fillable:
            raise IllegalMove(f"This game goes down the card, so {self.fillable[0].label} is next.")

    def written(self, box: Box, points: int) -> "Card":
        """This card with the box filled or overwritten."""
        boxes = {**self.boxes, box: points}
        return Card(self.rules, {each: boxes[each] for each in self.rules.boxes if each in boxes})

    def rubbed_out(self, box: Box) -> "Card":
        return Card(self.rules, {each: points for each, points in self.boxes.items() if each is not box})


def _parse_entry(text: str) -> tuple[str, int]:
    name, _, points = text.partition("=")
    try:
        return name.strip(), int(points)
    except ValueError:
        raise BadInput(f"Write each box as name=points, like sixes=24, not {text.strip()!r:.60}.") from None

"""The card, the house rules and the odds, apart from any game."""

from functools import cache
from typing import Literal

from msgspec import Struct

from kismet_table.engine.coach.odds import odds_under
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import FACES, Faces, color_of
from kismet_table.engine.game.guide import HOUSE_RULE_LINES, explain, lessons
from kismet_table.engine.game.rules import HouseRule, Rules


class HouseRuleView(Struct, frozen=True):
    id: HouseRule
    label: str
    help: str


class BoxView(Struct, frozen=True):
    id: Box
    label: str
    section: Literal["basic", "kismet"]
    needs: str
    scores: str
    help: str
    example: Faces
    example_points: int
    points: tuple[int, ...]  # those that an edit may write


class HandView(Struct, frozen=True):
    box: Box
    label: str
    hand: str
    example: Faces
    ways: int
    one_roll: float
    three_rolls: float


class Lesson(Struct, frozen=True):
    heading: str
    text: str


class GuideView(Struct, frozen=True):
    lessons: list[Lesson]
    card: tuple[BoxView, ...]


COLORS = {str(face): color_of(face) for face in FACES}
HOUSE_RULES = [HouseRuleView(rule, rule.label, HOUSE_RULE_LINES[rule]) for rule in HouseRule]


def rule_labels(rules: Rules) -> list[str]:
    return [rule.label for rule in HouseRule if rule in rules]


@cache
def card_view(rules: Rules) -> tuple[BoxView, ...]:
    return tuple(_row(box, rules) for box in rules.boxes)


def guide_view(rules: Rules) -> GuideView:
    return GuideView([Lesson(*lesson) for lesson in lessons(rules).items()], card_view(rules))


def odds_view(rules: Rules) -> list[HandView]:
    return [
        HandView(
            each.box,
            each.box.label,
            each.hand,
            explain(each.box, rules).example,
            each.ways,
            each.one_roll,
            each.three_rolls,
        )
        for each in odds_under(rules)
    ]


def _row(box: Box, rules: Rules) -> BoxView:
    guide = explain(box, rules)
    return BoxView(
        id=box,
        label=box.label,
        section="basic" if box.face else "kismet",
        needs=guide.needs,
        scores=guide.scores,
        help=f"{guide.needs}. {guide.scores}.",
        example=guide.example,
        example_points=guide.example_points,
        points=rules.possible_points(box),
    )

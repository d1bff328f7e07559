"""The card, the house rules and the odds, apart from any game."""

from functools import cache

from kismet_table.engine.coach.odds import odds
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import FACES, color_of
from kismet_table.engine.game.guide import HOUSE_RULE_LINES, explain
from kismet_table.engine.game.rules import HouseRule, Rules
from kismet_table.scorekeeper.views.values import View

COLORS: View = {str(face): color_of(face) for face in FACES}

HOUSE_RULES: list[View] = [
    {"id": rule, "label": rule.label, "help": HOUSE_RULE_LINES[rule]} for rule in HouseRule
]


def rule_labels(rules: Rules) -> list[str]:
    return [rule.label for rule in HouseRule if rule in rules]


@cache
def card_view(rules: Rules) -> tuple[View, ...]:
    return tuple(_row(box, rules) for box in rules.boxes)


def odds_view(rules: Rules) -> list[View]:
    return [
        hand.as_json() | {"label": hand.box.label, "example": explain(hand.box, rules).example}
        for hand in odds(rules)
    ]


def _row(box: Box, rules: Rules) -> View:
    guide = explain(box, rules)
    return {
        "id": box,
        "label": box.label,
        "section": "basic" if box.face else "kismet",
        "needs": guide.needs,
        "scores": guide.scores,
        "help": f"{guide.needs}. {guide.scores}.",
        "example": guide.example,
        "example_points": guide.example_points,
        "points": rules.possible_points(box),
    }

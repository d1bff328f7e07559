"""The boxes and house rules in a player's words. Every number here is taken from `rules`."""

from dataclasses import dataclass

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import Faces
from kismet_table.engine.game.rules import ADDED_POINTS, FIXED_POINTS, TIERS, HouseRule, Rules

HOUSE_RULE_LINES = {
    HouseRule.JOKER: "A further Kismet counts as made in every box of the Kismet Section.",
    HouseRule.NO_PENALTY: "A further Kismet costs the others nothing and gives no extra turn.",
    HouseRule.FLAT_BONUS: f"The bonus is {TIERS[0].bonus} from {TIERS[0].subtotal}, with no higher tiers.",
    HouseRule.MIXED_TWO_PAIR: "Any two pairs count as Two Pair, whatever their colors.",
    HouseRule.SMALL_STRAIGHT: f"An extra box: four in a row for {FIXED_POINTS[Box.SMALL_STRAIGHT]} points.",
    HouseRule.FIVE_IS_FULL_HOUSE: "Five alike counts in both Full House boxes.",
    HouseRule.DOWN_THE_CARD: "Boxes are filled in order, from the top down.",
}

_HANDS: dict[Box, tuple[str, Faces]] = {
    Box.TWO_PAIR_SAME_COLOR: ("Two pairs of one color, or four alike", (3, 3, 4, 4, 6)),
    Box.THREE_OF_A_KIND: ("Three or more alike", (5, 5, 5, 3, 1)),
    Box.SMALL_STRAIGHT: ("Four in a row", (1, 2, 3, 4, 6)),
    Box.STRAIGHT: ("1-2-3-4-5 or 2-3-4-5-6", (2, 3, 4, 5, 6)),
    Box.FLUSH: ("All five of one color", (2, 2, 2, 2, 5)),
    Box.FULL_HOUSE: ("Three of one face and two of another", (5, 5, 5, 3, 3)),
    Box.FULL_HOUSE_SAME_COLOR: ("A full house in one color", (6, 6, 6, 1, 1)),
    Box.FOUR_OF_A_KIND: ("Four or more alike", (4, 4, 4, 4, 2)),
    Box.YARBOROUGH: ("Any dice at all", (6, 6, 5, 4, 2)),
    Box.KISMET: ("Five alike", (5, 5, 5, 5, 5)),
}
_MIXED_TWO_PAIR = ("Any two pairs, or four alike", (5, 5, 4, 4, 6))


@dataclass(frozen=True, slots=True)
class BoxGuide:
    needs: str
    scores: str
    example: Faces
    example_points: int


def lessons(rules: Rules) -> dict[str, str]:
    """All that the boxes do not say, by heading."""
    pick = "the topmost open box" if HouseRule.DOWN_THE_CARD in rules else "any open box"
    tiers = ", ".join(f"{tier.bonus} points from {tier.subtotal}" for tier in rules.tiers)
    further = (
        "It costs the others nothing, and gives no extra turn."
        if HouseRule.NO_PENALTY in rules
        else "Everyone else loses a turn and writes a zero in their topmost open box, and you go again."
    )
    scores = (
        "It is a joker, and counts as made in every box of the Kismet Section."
        if HouseRule.JOKER in rules
        else "It scores only what your chosen box gives those dice."
    )
    return {
        "The aim": f"Fill your {len(rules.boxes)} boxes, one each turn. "
        "The highest total wins, and a tie is shared.",
        "A turn": "Roll all five dice. Then keep any and roll the rest, up to twice more. "
        f"Stop when you like, and fill {pick}. Where the dice do not fit, the box gets a zero.",
        "The colors": "1 and 6 are black, 2 and 5 red, and 3 and 4 green. Some boxes need one color.",
        "The bonus": f"Aces to Sixes are the Basic Section. Their sum earns a bonus: {tiers}. "
        f"Three of each face make exactly {TIERS[0].subtotal}.",
        "A further Kismet": f"Five alike, when your Kismet box already holds points. {scores} {further}",
    }


def explain(box: Box, rules: Rules) -> BoxGuide:
    needs, example = _needs(box, rules)
    return BoxGuide(needs, _scores(box), example, rules.points(box, example))


def _needs(box: Box, rules: Rules) -> tuple[str, Faces]:
    if face := box.face:
        return f"As many {face}s as you can", (face, face, face, face % 6 + 1, (face + 2) % 6 + 1)
    if box is Box.TWO_PAIR_SAME_COLOR and HouseRule.MIXED_TWO_PAIR in rules:
        return _MIXED_TWO_PAIR
    needs, example = _HANDS[box]
    if box in (Box.FULL_HOUSE, Box.FULL_HOUSE_SAME_COLOR) and HouseRule.FIVE_IS_FULL_HOUSE in rules:
        needs += ", or five alike"
    return needs, example


def _scores(box: Box) -> str:
    if box.face:
        return f"Sum of the {box.face}s"
    if box in FIXED_POINTS:
        return f"{FIXED_POINTS[box]} points"
    return f"Sum of the dice + {ADDED_POINTS[box]}" if box in ADDED_POINTS else "Sum of the dice"

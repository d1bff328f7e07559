import pytest

from kismet_table.engine.errors import BadInput
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import ALL_ROLLS
from kismet_table.engine.game.guide import HOUSE_RULE_LINES, explain
from kismet_table.engine.game.rules import PLAIN, HouseRule, Rules
from tests.engine.playing import EVERY_THROW, dice


@pytest.mark.parametrize(
    ("house", "box", "ways", "best"),
    [
        ("", Box.TWO_PAIR_SAME_COLOR, 576, 30),
        ("", Box.THREE_OF_A_KIND, 1656, 30),
        ("", Box.STRAIGHT, 240, 30),
        ("", Box.FLUSH, 96, 35),
        ("", Box.FULL_HOUSE, 300, 43),
        ("", Box.FULL_HOUSE_SAME_COLOR, 60, 40),
        ("", Box.FOUR_OF_A_KIND, 156, 55),
        ("", Box.YARBOROUGH, 7776, 30),
        ("", Box.KISMET, 6, 80),
        ("mixed-two-pair", Box.TWO_PAIR_SAME_COLOR, 2256, 30),
        ("small-straight", Box.SMALL_STRAIGHT, 1200, 20),
        ("five-is-full-house", Box.FULL_HOUSE, 306, 45),
        ("five-is-full-house", Box.FULL_HOUSE_SAME_COLOR, 66, 50),
    ],
)
def test_ways_to_score(house, box, ways, best):
    rules = Rules.parse(house)
    points = [rules.points(box, throw) for throw in EVERY_THROW]
    assert (sum(map(bool, points)), max(points)) == (ways, best)


@pytest.mark.parametrize(
    ("faces", "box", "points"),
    [
        ("55152", Box.FIVES, 15),
        ("55152", Box.SIXES, 0),
        ("22555", Box.TWO_PAIR_SAME_COLOR, 19),
        ("22663", Box.TWO_PAIR_SAME_COLOR, 0),
        ("44443", Box.FLUSH, 35),
        ("44443", Box.FULL_HOUSE, 0),
        ("33355", Box.FULL_HOUSE, 34),
        ("33355", Box.FULL_HOUSE_SAME_COLOR, 0),
        ("33333", Box.FULL_HOUSE, 0),
        ("13456", Box.STRAIGHT, 0),
    ],
)
def test_points(faces, box, points):
    assert PLAIN.points(box, dice(faces)) == points


def test_the_best_possible_card():
    assert sum(PLAIN.possible_points(box)[-1] for box in PLAIN.boxes) + PLAIN.bonus(105) == 553


def test_bonus_tiers():
    subtotals = (62, 63, 70, 71, 77, 78, 105)
    assert list(map(PLAIN.bonus, subtotals)) == [0, 35, 35, 55, 55, 75, 75]
    assert list(map(Rules.parse("flat-bonus").bonus, subtotals)) == [0, 35, 35, 35, 35, 35, 35]


def test_a_joker_is_made_in_every_box_of_the_kismet_section():
    rules = Rules.parse("joker,small-straight")
    points = [rules.points(box, dice("22222"), kismet_scored=True) for box in rules.boxes]
    assert points == [0, 10, 0, 0, 0, 0, 10, 10, 20, 30, 35, 25, 30, 35, 10, 60]


def test_a_joker_needs_the_rule_a_scored_kismet_and_five_alike():
    joker = Rules.parse("joker")
    assert PLAIN.points(Box.STRAIGHT, dice("22222"), kismet_scored=True) == 0
    assert joker.points(Box.STRAIGHT, dice("22222"), kismet_scored=False) == 0
    assert joker.points(Box.STRAIGHT, dice("22225"), kismet_scored=True) == 0


def test_the_small_straight_sits_just_above_the_straight():
    boxes = Rules.parse("small-straight").boxes
    assert boxes[boxes.index(Box.STRAIGHT) - 1] is Box.SMALL_STRAIGHT
    assert (len(boxes), len(PLAIN.boxes)) == (16, 15)


@pytest.mark.parametrize("typed", ["full_house", "Full House", "full-house", " FULL  house "])
def test_boxes_as_people_type_them(typed):
    assert Box.parse(typed) is Box.FULL_HOUSE


def test_every_label_names_its_box_or_rule():
    assert [Box.parse(box.label) for box in Box] == list(Box)
    assert [HouseRule.parse(rule.label) for rule in HouseRule] == list(HouseRule)
    assert Box.parse("3 of a kind").label == "Three of a Kind"


def test_an_unknown_name_gets_a_hint():
    with pytest.raises(BadInput, match="did you mean yarborough"):
        Box.parse("yarboro")
    with pytest.raises(BadInput, match="choose from joker, no-penalty"):
        Rules.parse(["jester"])


@pytest.mark.parametrize("rules", [PLAIN, Rules(frozenset(HouseRule))], ids=str)
def test_each_box_explains_itself_with_dice_that_score_there(rules):
    for box in rules.boxes:
        guide = explain(box, rules)
        assert tuple(sorted(guide.example)) in ALL_ROLLS
        assert guide.example_points == rules.points(box, guide.example) > 0


def test_explanations_follow_the_house_rules():
    assert explain(Box.FULL_HOUSE, PLAIN).scores == "Sum of the dice + 15"
    assert explain(Box.FULL_HOUSE, Rules.parse("five-is-full-house")).needs.endswith("or five alike")
    mixed = explain(Box.TWO_PAIR_SAME_COLOR, Rules.parse("mixed-two-pair"))
    assert PLAIN.points(Box.TWO_PAIR_SAME_COLOR, mixed.example) == 0
    assert set(HOUSE_RULE_LINES) == set(HouseRule)

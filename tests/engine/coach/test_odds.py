import pytest

from kismet_table.engine.coach.odds import odds_under
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.rules import PLAIN, Rules


def by_box(rules):
    return {hand.box: hand for hand in odds_under(rules)}


def test_odds_agree_with_those_published_for_five_dice():
    hands = by_box(PLAIN)
    assert (hands[Box.KISMET].ways, hands[Box.KISMET].one_roll) == (6, 1 / 1296)
    assert hands[Box.KISMET].three_rolls == pytest.approx(2_783_176 / 6**10)
    assert hands[Box.STRAIGHT].three_rolls == pytest.approx(0.2611, abs=0.0001)
    assert hands[Box.YARBOROUGH].three_rolls == 1


def test_a_basic_box_is_made_by_three_of_its_face():
    fives = by_box(PLAIN)[Box.FIVES]
    hit = 1 - (5 / 6) ** 3
    assert (fives.hand, fives.ways) == ("Three or more 5s", 276)
    assert fives.three_rolls == pytest.approx(10 * hit**3 * (1 - hit) ** 2 + 5 * hit**4 * (1 - hit) + hit**5)


def test_odds_follow_the_house_rules():
    hands = by_box(Rules.parse("mixed-two-pair,small-straight"))
    assert (hands[Box.TWO_PAIR_SAME_COLOR].ways, hands[Box.SMALL_STRAIGHT].ways) == (2256, 1200)

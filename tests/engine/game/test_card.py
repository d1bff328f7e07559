import pytest

from kismet_table.engine.errors import BadInput
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.card import Card, TierAhead
from kismet_table.engine.game.rules import Rules
from tests.engine.playing import dice


def test_the_total_includes_the_bonus_as_soon_as_it_is_earned():
    card = Card.parse("fours=16,fives=25,sixes=30,flush=35")
    assert (card.subtotal, card.bonus, card.total) == (71, 55, 161)


def test_the_text_form_lists_boxes_from_the_top_down():
    card = Card.parse(" Full House = 35, sixes=24,")
    assert str(card) == "sixes=24,full_house=35"
    assert {Card.parse(str(card))} == {card}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("sixes=25", "Sixes cannot hold 25; it can hold 0, 6, 12, 18, 24 or 30."),
        ("full_house=44", "it can hold 0, 22 to 24, 26 to 39 or 41 to 43."),
        ("flush=-35", "Flush cannot hold -35"),
        ("aces=1,ones=2", "Aces is on the card twice."),
        ("small_straight=20", "only under the small-straight rule"),
        ("sixes", "name=points"),
        ("sixes=many", "name=points"),
        ("sevens=7", "no box called 'sevens'"),
    ],
)
def test_an_impossible_card_is_refused(text, complaint):
    with pytest.raises(BadInput) as refusal:
        Card.parse(text)
    assert complaint in str(refusal.value)


def test_house_rules_widen_what_a_box_can_hold():
    assert Card.parse("full_house=45", Rules.parse("five-is-full-house")).total == 45
    assert Card.parse("kismet=55,full_house=45", Rules.parse("joker")).total == 100


def test_pace_is_against_three_of_each_face():
    assert Card().pace == 0
    assert Card.parse("aces=1,sixes=24,flush=35").pace == 4


def test_goals_are_the_tiers_still_in_reach():
    assert Card.parse("aces=3,deuces=6,treys=9,fours=12,fives=15").goals == (
        TierAhead(63, 35, 18),
        TierAhead(71, 55, 26),
    )
    assert Card.parse("fours=16,fives=25,sixes=30").goals == (TierAhead(78, 75, 7),)
    assert Card.parse("fours=0,fives=0,sixes=0").goals == ()


def test_down_the_card_previews_only_the_topmost_open_box():
    card = Card.parse("aces=2", Rules.parse("down-the-card"))
    assert card.previews(dice("22345")) == {Box.DEUCES: 4}

import numpy as np
import pytest

from kismet_table.engine.errors import BadInput, IllegalMove
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.rules import PLAIN, HouseRule, Rules
from kismet_table.engine.solver.endgame import above, endgame_lookahead
from kismet_table.engine.solver.holds import HOLD_INDEX
from kismet_table.engine.solver.ranking import Position, rank
from tests.engine.playing import card_with_open, dice
from tests.engine.solver.slow_solver import worth_of_moves
from tests.solved import solved

JOKER_MIX = Rules.parse("joker,flat-bonus,mixed-two-pair")
DOWN_THE_CARD = Rules.parse("down-the-card")


def options(card, faces, roll=1, target=None):
    return rank(solved(card.rules), Position(card, dice(faces), roll), target).options


def by_move(options, field):
    return {option.box or option.hold: getattr(option, field) for option in options}


@pytest.mark.parametrize(("rules", "par"), [(PLAIN, 315.024), (JOKER_MIX, 318.94), (DOWN_THE_CARD, 148.515)])
def test_par_agrees_with_a_separate_solver(rules, par):
    assert solved(rules).par == pytest.approx(par, abs=0.002)


def test_two_fives_beat_the_three_red_dice():
    first, second, *_ = options(Card(), "55236")
    assert (first.hold, second.hold) == ((5, 5), (2, 5, 5))
    assert (first.expected, second.expected) == pytest.approx((313.78, 313.17), abs=0.005)


def test_every_legal_move_is_listed_once_best_first():
    ranked = options(Card.parse("sixes=24"), "55236", roll=2)
    assert len(by_move(ranked, "expected")) == len(ranked) == 23 + 14
    assert (np.diff([option.expected for option in ranked]) <= 0.001).all()
    assert all(option.box for option in options(Card(), "55236", roll=3))


@pytest.mark.parametrize(
    ("card", "faces", "roll"),
    [
        (card_with_open("aces", "sixes", deuces=8, treys=12, fours=16, fives=20), "66113", 1),
        (card_with_open("treys", "flush", fours=20, fives=25, sixes=30), "33344", 2),
        (card_with_open("kismet", "straight", rules=JOKER_MIX), "44444", 1),
        (card_with_open("fours", "straight", rules=JOKER_MIX, kismet=55, fives=25, sixes=30), "22222", 2),
        (card_with_open(*PLAIN.boxes[-2:], rules=DOWN_THE_CARD), "66666", 1),
    ],
    ids=["tiers ahead", "top tier", "joker to earn", "joker earned", "down the card"],
)
def test_advice_agrees_with_the_slow_solver(card, faces, roll):
    slow = worth_of_moves(card, dice(faces), roll)
    assert by_move(options(card, faces, roll), "expected") == pytest.approx(slow, abs=0.001)


def test_the_states_follow_every_house_rule_at_once():
    rules = Rules(frozenset(HouseRule) - {HouseRule.DOWN_THE_CARD})
    card = card_with_open("small_straight", "fives", rules=rules, kismet=80, fours=20, sixes=30)
    of_holds = endgame_lookahead(card, lambda totals: totals.astype(float)).of_holds[1]
    slow = worth_of_moves(card, dice("34555"), 1)
    holds = [move for move in slow if isinstance(move, tuple)]
    assert [of_holds[HOLD_INDEX[hold], 0] for hold in holds] == pytest.approx([slow[hold] for hold in holds])


def test_chances_to_beat_agree_with_the_slow_solver():
    card = card_with_open("sixes", "straight", treys=9, fours=16, fives=20)
    slow = worth_of_moves(card, dice("23466"), 1, lambda total: total > 97)
    ranked = options(card, "23466", target=above(97))
    assert by_move(ranked, "chance") == pytest.approx(slow, abs=0.0001)
    assert ranked[0].chance == max(option.chance for option in ranked)


def test_beating_a_total_means_ending_above_it():
    card = card_with_open("flush")
    assert options(card, "22552", 3, above(34))[0].chance == 1
    assert options(card, "22552", 3, above(35))[0].chance == 0


@pytest.mark.parametrize("total", [-1, 10**30])
def test_once_the_result_is_certain_the_best_average_comes_first(total):
    card = card_with_open("aces", "flush", "yarborough")
    assert options(card, "66143", target=above(total))[0].hold == options(card, "66143")[0].hold


def test_what_cannot_be_advised_is_refused():
    with pytest.raises(BadInput, match="at most 3 boxes open, and this one has 15"):
        options(Card(), "12345", target=above(300))
    with pytest.raises(IllegalMove, match="full"):
        options(card_with_open(), "12345")
    with pytest.raises(BadInput, match="No game gives"):
        options(Card(PLAIN, {Box.SIXES: 7}), "12345")
    with pytest.raises(ValueError, match="a solution of plain"):
        solved().expected(Card(JOKER_MIX))

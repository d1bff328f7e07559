import json

import pytest

from benchmarks.games import casual, played_game
from kismet_table.engine.coach.advice import coach, plays_to_win
from kismet_table.engine.coach.wording import percent
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.game import Game, Player
from kismet_table.engine.game.moves import Roll, SetRollCount
from kismet_table.engine.game.rules import PLAIN
from tests.engine.playing import card_with_open, dice
from tests.solved import solved


def table(cards, faces, roll=1):
    players = tuple(Player(number, "Ann", card) for number, card in enumerate(cards))
    game = Game(PLAIN, players, turn=0).after(Roll(dice(faces)))
    return game.after(SetRollCount(roll)) if roll > 1 else game


def advice(card, faces, roll=1, rivals=(), best=None):
    return coach(solved(), table([card, *rivals], faces, roll), best)


def holding(advice, faces):
    return next(each for each in advice.options if each.option.hold == tuple(sorted(dice(faces))))


@pytest.mark.parametrize(
    ("card", "faces", "roll", "reason"),
    [
        (Card(), "66113", 1, "Keep 6-6-1-1: a Full House Same Color 56% of the time"),
        (card_with_open("flush", "straight", "aces"), "66113", 1, "Keep 6-6-1-1: a Flush 56% of the time"),
        (Card(), "66664", 1, "Keep 6-6-6-6: a Kismet 31% of the time"),
        (Card(), "46425", 1, "Keep 4-4: Four of a Kind 20% of the time, a Kismet 3%"),
        (Card(), "23456", 1, "Stop and score 30 in Straight"),
        (Card(), "22225", 3, "Score 35 in Flush: that saves Four of a Kind for a better roll"),
        (Card.parse("fours=20,fives=25"), "66612", 3, "Score 18 in Sixes: that earns the bonus of 35"),
        (
            card_with_open("flush", "kismet"),
            "12346",
            3,
            "Take a zero in Kismet: it is the box that you will miss least",
        ),
        (card_with_open("yarborough"), "66112", 2, "Keep 6-6: 22 in Yarborough on average"),
        (card_with_open("aces"), "23456", 2, "Throw all five: at least one 1 60% of the time"),
    ],
)
def test_the_reason_for_the_best_move(card, faces, roll, reason):
    assert advice(card, faces, roll).options[0].reason == reason


def test_the_odds_of_any_hold_are_exact():
    flush = advice(card_with_open("flush"), "22553")
    assert holding(flush, "225").aims[0].chance == pytest.approx(25 / 81)
    assert holding(flush, "2255").aims[0].chance == pytest.approx(5 / 9)
    last_chance = advice(card_with_open("flush"), "22553", roll=2)
    assert holding(last_chance, "2255").aims[0].chance == pytest.approx(1 / 3)
    assert holding(last_chance, "23").reason == "Keep 2-3: this turn would end in a zero"


def test_each_option_says_what_it_costs():
    opening = advice(Card(), "55236")
    assert [each.cost_text for each in opening.options[:3]] == [
        "Best",
        "Costs 0.6 points",
        "Costs 1.6 points",
    ]
    assert (opening.options[1].toss_up, opening.note, opening.as_json()["goal"]) == (False, None, "average")


def test_a_toss_up_is_called_one():
    even = advice(card_with_open("kismet"), "22334")
    assert (even.options[1].toss_up, even.options[1].cost_text) == (True, "A toss-up")


def test_the_last_turns_are_played_to_win_and_say_so():
    behind = advice(card_with_open("yarborough"), "66554", 2, rivals=[card_with_open(yarborough=29)])
    assert behind.options[0].option.hold == (5, 6, 6)
    assert behind.options[0].option.chance == pytest.approx(1 / 36 / 2, abs=0.0001)  # two 6s, for a tie
    assert behind.note == (
        "For the best chance to win, keep 6-6-5 (1% against 0%). "
        "For the best average, stop and score 26 in Yarborough."
    )


def test_solo_play_is_against_the_players_own_best():
    card = card_with_open("yarborough")
    assert advice(card, "66554", 2).as_json()["goal"] == "average"
    chasing = advice(card, "66554", 2, best=29)
    assert (chasing.options[0].option.hold, chasing.options[0].option.chance) == ((6, 6), 0.0046)
    assert "beat your best of 29" in chasing.note


def test_only_the_last_two_turns_are_played_to_win():
    assert plays_to_win(table([card_with_open("aces", "flush"), Card()], "12345"), None)
    assert not plays_to_win(table([card_with_open("aces", "flush", "kismet"), Card()], "12345"), None)


def test_scoring_a_further_kismet_counts_the_turn_that_the_rival_loses():
    ahead = card_with_open("aces", kismet=55)
    rival = card_with_open("yarborough", kismet=55)
    options = advice(ahead, "11111", rivals=[rival]).options
    assert (options[0].action, options[0].option.chance) == ("Stop and score 5 in Aces", 1)
    assert options[1].option.chance < 0.01


def test_every_move_of_a_whole_game_is_put_into_words():
    games = [step.after for step in played_game(solved(), 2, seed=3, choose=casual).steps]
    for game in games:
        advised = coach(solved(), game)
        assert (advised is None) == (not game.rolls)
        for option in (
            json.loads(json.dumps(advised.as_json(), allow_nan=False))["options"] if advised else ()
        ):
            assert option["reason"].startswith(option["action"])
            assert option["cost"] >= 0
            assert "-" not in option["cost_text"].replace("toss-up", "")
            assert all(0 < hand["chance"] < 1 for hand in option["odds"])


def test_rounding_never_claims_certainty():
    assert list(map(percent, (0, 0.004, 0.556, 0.996, 1))) == ["0%", "under 1%", "56%", "over 99%", "100%"]

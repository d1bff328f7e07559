from types import SimpleNamespace

import msgspec
import pytest

from benchmarks.games import casual, played_game
from kismet_table.engine.coach.advice import advise
from kismet_table.engine.coach.chances import chances
from kismet_table.engine.coach.race import needs, plays_to_win
from kismet_table.engine.coach.wording import brief_of, percent
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.dice import handfuls, holds_of
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.moves import Roll, SetRollCount
from kismet_table.engine.game.player import Player
from kismet_table.engine.game.rules import PLAIN
from tests.engine.playing import card_with_open, dice
from tests.solved import solved


def table(cards, faces, roll=1):
    players = tuple(Player(number, "Ann", card) for number, card in enumerate(cards))
    game = Game(PLAIN, players, turn=0).after(Roll(dice(faces)))
    return game.after(SetRollCount(roll)) if roll > 1 else game


def advice(card, faces, roll=1, rivals=(), best=None, shown=True):
    return advise(solved(), table([card, *rivals], faces, roll), best, shown)


def holding(advice, faces):
    return advice.option_for(tuple(sorted(dice(faces))))


@pytest.mark.parametrize(
    ("card", "faces", "roll", "reason"),
    [
        (Card(), "66113", 1, "Keep 6-6-1-1: a Full House Same Color 56% of the time"),
        (card_with_open("flush", "straight", "aces"), "66113", 1, "Keep 6-6-1-1: a Flush 56% of the time"),
        (Card(), "66664", 1, "Keep 6-6-6-6: a Kismet 31% of the time"),
        (Card(), "46425", 1, "Keep 4-4: Four of a Kind 20% of the time, a Kismet 3%"),
        (Card(), "23456", 1, "Stop and score 30 in Straight"),
        (Card.parse("fours=20,fives=25"), "66612", 3, "Score 18 in Sixes: that earns the bonus of 35"),
        (card_with_open("yarborough"), "66112", 2, "Keep 6-6: 22 in Yarborough on average"),
        (card_with_open("aces"), "23456", 2, "Throw all five: at least one 1 60% of the time"),
    ],
)
def test_the_reason_for_the_best_move(card, faces, roll, reason):
    assert advice(card, faces, roll).options[0].reason == reason


def test_the_odds_of_any_hold_are_exact():
    flush = advice(card_with_open("flush"), "22553")
    assert holding(flush, "225").odds[0].chance == round(25 / 81, 4)
    assert holding(flush, "2255").odds[0].chance == round(5 / 9, 4)
    last_chance = advice(card_with_open("flush"), "22553", roll=2)
    assert holding(last_chance, "2255").odds[0].chance == round(1 / 3, 4)
    assert holding(last_chance, "23").reason == "Keep 2-3: this turn would end in a zero"


def test_each_option_says_what_it_costs():
    opening = advice(Card(), "55236")
    assert [each.cost_text for each in opening.options[:3]] == [
        "Best",
        "Costs 0.6 points",
        "Costs 1.6 points",
    ]
    assert (opening.options[1].toss_up, opening.note, opening.goal) == (False, None, "average")


def test_a_toss_up_is_called_one():
    even = advice(card_with_open("kismet"), "22334")
    assert (even.options[1].toss_up, even.options[1].cost_text) == (True, "A toss-up")


def test_the_last_turns_are_played_to_win_and_say_so():
    behind = advice(card_with_open("yarborough"), "66554", 2, rivals=[card_with_open(yarborough=29)])
    assert behind.options[0].hold == (5, 6, 6)
    assert behind.options[0].chance == pytest.approx(1 / 36 / 2, abs=0.0001)  # two 6s, for a tie
    assert behind.options[0].reason == "Keep 6-6-5: 29 or more in Yarborough 3% of the time"
    assert behind.option_for(Box.YARBOROUGH).why == "Yarborough cannot win, but keeping 6-6-5 still can."
    assert behind.note == (
        "For the best chance to win, keep 6-6-5 (1% against 0%). "
        "For the best average, stop and score 26 in Yarborough."
    )


def test_solo_play_is_against_the_players_own_best():
    card = card_with_open("yarborough")
    assert advice(card, "66554", 2).goal == "average"
    chasing = advice(card, "66554", 2, best=29)
    assert (chasing.options[0].hold, chasing.options[0].chance) == ((6, 6), 0.0046)
    assert "beat your best of 29" in chasing.note


def test_only_the_last_two_turns_are_played_to_win():
    assert plays_to_win(table([card_with_open("aces", "flush"), Card()], "12345"), None)
    assert not plays_to_win(table([card_with_open("aces", "flush", "kismet"), Card()], "12345"), None)


def test_scoring_a_further_kismet_counts_the_turn_that_the_rival_loses():
    ahead = card_with_open("aces", kismet=55)
    rival = card_with_open("yarborough", kismet=55)
    options = advice(ahead, "11111", rivals=[rival]).options
    assert (options[0].action, options[0].chance) == ("Stop and score 5 in Aces", 1)
    assert options[1].chance < 0.01


def test_every_move_of_a_whole_game_is_put_into_words():
    games = [step.after for step in played_game(solved(), 2, seed=3, choose=casual).steps if step.after.rolls]
    for game in games:
        for option in msgspec.json.decode(msgspec.json.encode(advise(solved(), game)))["options"]:
            assert ("hold" in option) != ("box" in option)
            assert option["reason"].startswith(option["action"])
            assert option["cost"] >= 0
            assert "-" not in option["cost_text"].replace("toss-up", "")
            assert all(0 < hand["chance"] < 1 for hand in option["odds"])


def test_rounding_never_claims_certainty():
    assert list(map(percent, (0, 0.004, 0.556, 0.996, 1))) == ["0%", "under 1%", "56%", "over 99%", "100%"]


def test_a_long_shot_is_not_shown_as_no_chance_nor_a_near_miss_as_a_sure_thing():
    last_throw = advice(card_with_open("yarborough", "sixes"), "11223", 2, best=59).options
    assert last_throw[0].chance == 0.0001  # ten 6s in a row
    nearly_home = advice(card_with_open("yarborough"), "11111", 1, best=5).options
    assert (nearly_home[0].chance, nearly_home[-1].chance) == (0.9999, 0)


def test_a_lead_is_safe_only_beyond_all_that_a_rival_could_score():
    rival = card_with_open("aces", "deuces", "treys", "fours")  # at most 50
    assert advice(card_with_open("aces", four_of_a_kind=51), "23456", 3, [rival]).options[0].chance == 1
    assert advice(card_with_open("aces", four_of_a_kind=50), "23456", 3, [rival]).options[0].chance == 0.9999


def test_a_rival_with_the_last_word_plays_for_the_total_that_they_see():
    rival = card_with_open("yarborough")
    mine = advice(card_with_open("aces", three_of_a_kind=29), "23456", 3, [rival]).options[0].chance
    theirs = chances(
        solved(), Game(PLAIN, table([rival, card_with_open(three_of_a_kind=29)], "12345").players, 0)
    )
    assert mine == pytest.approx(theirs[1].chance, abs=0.0001)


def test_a_family_that_wants_no_chances_hears_none():
    behind = advice(card_with_open("yarborough"), "66554", 2, [card_with_open(yarborough=28)], shown=False)
    said = [behind.note, *(text for each in behind.options for text in (each.why, each.cost_text))]
    assert behind.options[0].hold == (5, 5, 6, 6)
    assert not any("%" in text for text in said)


@pytest.mark.parametrize(
    ("card", "rival", "best", "text"),
    [
        (card_with_open("yarborough"), card_with_open(yarborough=25), None, "26 to win, 25 to tie"),
        (
            card_with_open("yarborough"),
            card_with_open("aces", yarborough=25),
            None,
            "26 to lead, 25 to tie",
        ),
        (card_with_open("yarborough"), None, 25, "26 for a new best, 25 to tie"),
        (card_with_open("flush"), card_with_open(yarborough=25), None, "35 to win"),
        (card_with_open("flush"), card_with_open(flush=35), None, "35 to tie"),
        (card_with_open("flush"), card_with_open(kismet=55), None, "Playing for points"),
        (card_with_open("flush", aces=1), card_with_open(), None, "Ahead already"),
        # Three 6s bring the bonus with them.
        (card_with_open("sixes", fours=20, fives=25), card_with_open(kismet=80), None, "18 to win"),
    ],
)
def test_a_last_turn_is_told_what_it_needs(card, rival, best, text):
    assert needs(table([card, rival] if rival else [card], "12345"), best).text == text


def test_nothing_is_needed_before_the_last_turn_or_with_nothing_to_beat():
    assert needs(table([card_with_open("aces", "flush"), Card()], "12345"), None) is None
    assert needs(table([card_with_open("flush")], "12345"), None) is None


def test_a_hold_on_its_way_to_a_fair_one_is_no_slip_yet():
    opening = advice(Card(), "66612")
    assert [opening.holding(dice(held)).held.slip for held in ("6", "666", "12")] == [False, False, True]
    assert opening.option_for((6,)).slip


@pytest.mark.parametrize(
    ("faces", "move", "brief"),
    [
        ("55236", (2, 5, 5), "Keep the reds"),
        ("55236", (5, 5), "Keep the fives"),
        ("55236", (2, 5), "Keep 2-5"),
        ("55236", (5,), "Keep one 5"),
        ("55236", (6,), "Keep the 6"),
        ("55236", (), "Throw all five"),
        ("66612", (6, 6), "Keep two sixes"),
        ("66442", (4, 4, 6, 6), "Keep both pairs"),
        ("66622", Box.FULL_HOUSE, "Score Full House, 37"),
        ("66622", Box.ACES, "Take a zero in Aces"),
    ],
)
def test_a_move_in_a_few_words(faces, move, brief):
    assert advice(Card(), faces).option_for(move).brief == brief


def test_no_two_holds_of_a_roll_get_the_same_few_words():
    for faces in handfuls(5):
        holds = holds_of(faces)
        briefs = {brief_of(SimpleNamespace(box=None, hold=hold), faces) for hold in holds}
        assert len(briefs) == len(holds), faces

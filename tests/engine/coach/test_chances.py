import numpy as np
import pytest

from benchmarks import strategies
from benchmarks.games import casual, played_game
from kismet_table.engine.coach.advice import advise
from kismet_table.engine.coach.chances import chances
from kismet_table.engine.coach.race import plays_to_win, position_of
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.moves import Finish, Leave, Roll
from kismet_table.engine.game.player import Player
from kismet_table.engine.game.rules import PLAIN
from kismet_table.engine.solver.forecast import forecast
from kismet_table.engine.solver.ranking import rank
from tests.engine.playing import BO, card_with_open, roll, score, start, turns
from tests.solved import solved


def game_of(*cards):
    return Game(PLAIN, tuple(Player(number, "Ann", card) for number, card in enumerate(cards)), turn=0)


def to_win(game):
    return [prospect.chance for prospect in chances(solved(), game)]


@pytest.mark.parametrize("players", [1, 2, 3, 8])
def test_everyone_starts_level_and_at_par(players):
    prospects = chances(solved(), start(*"ABCDEFGH"[:players]).game)
    assert [prospect.chance for prospect in prospects] == pytest.approx([1 / players] * players)
    assert [prospect.projected for prospect in prospects] == pytest.approx([315.024] * players, abs=0.001)


def test_through_a_game_the_chances_sum_to_one_and_end_with_the_winner():
    log = played_game(solved(), 3, seed=1, choose=casual)
    for game in [step.after for step in log.steps[::7]]:
        prospects = chances(solved(), game)
        assert sum(prospect.chance for prospect in prospects) == pytest.approx(1)
        if game.rolls:
            best = rank(solved(), position_of(game)).options[0]
            assert prospects[game.turn].projected == pytest.approx(best.expected, abs=0.001)
    assert to_win(log.game) == pytest.approx([int(player in log.game.winners) for player in log.game.players])


def test_the_last_turn_is_exact_and_a_tie_is_split():
    flush = 0.298855  # the chance of one in a turn that is played for it
    needs_flush = card_with_open("flush")
    assert to_win(game_of(needs_flush, card_with_open(straight=30)))[0] == pytest.approx(flush, abs=1e-4)
    tied = card_with_open(flush=35)
    assert to_win(game_of(needs_flush, tied, tied))[0] == pytest.approx(flush / 3, abs=1e-4)
    assert chances(solved(), game_of(needs_flush), 34)[0].chance == pytest.approx(flush, abs=1e-4)
    assert chances(solved(), game_of(needs_flush), 35)[0].chance == 0


@pytest.mark.parametrize("players", [2, 3])
def test_the_standings_give_the_mover_the_chance_of_the_best_move(players):
    games = [step.after for step in played_game(solved(), players, seed=4, choose=casual).steps]
    last_turns = [game for game in games if game.rolls and plays_to_win(game, None)]
    assert len(last_turns) > 2 * players
    for game in last_turns:
        assert to_win(game)[game.turn] == advise(solved(), game).options[0].chance
        assert sum(to_win(game)) == pytest.approx(1)


def test_a_player_who_must_gamble_has_the_chance_of_that_gamble():
    behind = game_of(card_with_open("yarborough"), card_with_open(yarborough=29)).after(Roll((6, 6, 5, 5, 4)))
    assert 0.03 < to_win(behind)[0] == advise(solved(), behind).options[0].chance


def test_only_what_is_certain_is_nothing_or_everything():
    far_ahead = card_with_open(kismet=80, four_of_a_kind=55, full_house=43, flush=35)  # 213
    long_shot = card_with_open(
        "kismet", "four_of_a_kind", "full_house", "full_house_same_color", "aces"
    )  # 223
    assert all(0 < chance < 1 for chance in to_win(game_of(long_shot, far_ahead)))
    assert to_win(game_of(long_shot.written(Box.FULL_HOUSE, 0), far_ahead)) == [0, 1]
    assert 0 < chances(solved(), game_of(Card()), best=552)[0].chance < 0.001


def test_a_game_that_is_finished_early_has_its_winner():
    assert to_win(turns(start("Ann", "Bo"), "11123 aces", "12346 sixes").after(Finish()).game) == [0, 1]


def test_the_running_total_does_not_decide_who_leads():
    wasteful, thrifty = Card.parse("sixes=6,yarborough=12"), Card.parse("aces=4,deuces=8")
    assert wasteful.total > thrifty.total
    assert to_win(game_of(wasteful, thrifty))[1] > 0.6


@pytest.mark.parametrize("card", [Card(), card_with_open("sixes", "flush", "kismet", fours=20, fives=25)])
def test_a_forecast_has_the_solvers_mean(card):
    seen = forecast(solved(), card)
    assert seen.chances @ seen.totals == pytest.approx(solved().expected(card), abs=0.01)


def test_a_sampled_forecast_has_the_spread_of_real_games():
    seen = forecast(solved(), Card())
    assert np.sqrt(seen.chances @ (seen.totals - seen.mean) ** 2) == pytest.approx(56, rel=0.04)


def test_a_player_who_left_has_no_chance():
    assert to_win(start("Ann", "Bo", "Cy").after(Leave(BO)).game) == pytest.approx([0.5, 0, 0.5])


def test_a_further_kismet_on_the_table_counts_with_its_penalty():
    log = roll(turns(start("Ann", "Bo"), "66666 kismet", "11123 aces"), "66666")
    assert to_win(log.game) == to_win(score(log, "sixes").game)


@pytest.mark.parametrize(("strategy", "mean"), [(strategies.advice, 315), (strategies.most_points, 289)])
def test_simulated_games_average_what_they_should(strategy, mean):
    totals = strategies.play(solved(), strategy, 1500, np.random.default_rng(0)).totals
    assert totals.mean() == pytest.approx(mean, abs=4)

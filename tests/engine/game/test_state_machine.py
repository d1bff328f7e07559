"""Random legal and illegal moves under random house rules."""

import random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from kismet_table.engine.game.log import Log
from kismet_table.engine.game.moves import MAX_PLAYERS, Refill, Score, Undo
from kismet_table.engine.game.rules import HouseRule
from kismet_table.engine.game.stored import from_lines, to_line
from tests.engine.playing import start
from tests.engine.unruly import unruly_logs

ATTEMPTS = 40


def filled(game):
    return sum(len(player.card.boxes) for player in game.players)


def check_game(game):
    assert game.over == (game.ended_early or not any(player.has_turns for player in game.players))
    assert game.over == bool(game.winners)
    assert game.current.has_turns or (game.over and not game.rolls)
    numbers = [roll.number for roll in game.rolls]
    assert numbers == sorted(set(numbers) & {1, 2, 3})
    numbers = sorted(turn.number for player in game.players for turn in player.turns)
    assert numbers == list(range(len(numbers)))
    for player in game.players:
        assert sorted([*(turn.box for turn in player.turns), *player.zeroed]) == sorted(player.card.boxes)
        assert all(points in game.rules.possible_points(box) for box, points in player.card.boxes.items())


def check_only_one_card_changed(before, after, player):
    assert (before.turn, before.rolls, before.over) == (after.turn, after.rolls, after.over)
    assert all(old is new for old, new in zip(before.players, after.players, strict=True) if old.id != player)


class Evening(RuleBasedStateMachine):
    @initialize(players=st.integers(1, MAX_PLAYERS), house=st.sets(st.sampled_from(HouseRule)))
    def sit_down(self, players, house):
        self.log = start(*"ABCDEFGH"[:players], rules=house)
        self.history = [self.log.game]  # a model of undo that knows nothing of the log

    @rule(seed=st.integers())
    def play(self, seed):
        for log in unruly_logs(self.log, random.Random(seed), ATTEMPTS):
            *earlier, entry = log.entries
            assert tuple(earlier) == self.log.entries
            if isinstance(entry, Undo):
                self.history.pop()
                assert log.game == self.history[-1]
            else:
                written = 1 + len(entry.zeroed) if isinstance(entry, Score) else 0
                assert filled(log.game) == filled(self.log.game) + written
                if isinstance(entry, Refill):
                    check_only_one_card_changed(self.log.game, log.game, entry.player)
                self.history.append(log.game)
            check_game(log.game)
            self.log = log

    @invariant()
    def replaying_the_saved_log_gives_the_same_game(self):
        assert Log.replay(*from_lines(to_line(self.log.entries))) == self.log


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=30, stateful_step_count=10)


def test_unruly_play_reaches_penalties_and_the_end_of_a_game():
    *_, log = unruly_logs(start("Ann", "Bo", "Cy"), random.Random(0), 400)
    assert any(step.after.over for step in log.steps)
    assert any(step.move.zeroed for step in log.steps if isinstance(step.move, Score))

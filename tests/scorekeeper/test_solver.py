"""Which rules the background solver works on."""

from dataclasses import replace

import pytest

from kismet_table.engine.game.rules import Rules
from kismet_table.engine.solver.solution import Solving
from kismet_table.scorekeeper import solver as module
from kismet_table.scorekeeper.solver import Solver
from tests.solved import solved

JOKER, FLAT, MIXED = map(Rules.parse, ("joker", "flat-bonus", "mixed-two-pair"))


@pytest.fixture
def finished(monkeypatch):
    """The rules whose solve came to its end, which here takes two steps."""
    finished = []

    def solving(rules, folder):
        yield Solving(0.5)
        finished.append(rules)
        yield replace(solved(), rules=rules)

    monkeypatch.setattr(module, "solving", solving)
    return finished


def solve_all(solver, in_play=None):
    while solver.step(in_play):
        pass


def test_quick_changes_of_rules_leave_only_the_last_to_solve(tmp_path, finished):
    solver = Solver(tmp_path)
    for rules in (JOKER, FLAT, MIXED):
        solver.step(rules)
    assert (solver.at_hand(FLAT), solver.at_hand(MIXED)) == (Solving(0), Solving(0.5))
    solve_all(solver, MIXED)
    assert (finished, solver.at_hand(MIXED).rules) == ([MIXED], MIXED)


def test_a_review_gives_way_to_the_game_and_is_then_solved(tmp_path, finished):
    solver = Solver(tmp_path)
    solver.solution(JOKER)
    solver.step()
    solve_all(solver, FLAT)
    assert finished == [FLAT, JOKER]


def test_rules_that_nobody_asks_for_any_more_are_dropped_unless_they_are_begun(
    tmp_path, finished, monkeypatch
):
    solver = Solver(tmp_path)
    solver.solution(JOKER)
    solver.solution(MIXED)
    solver.step()
    monkeypatch.setattr(module, "ABANDONED_AFTER", -1)
    solve_all(solver)
    assert finished == [JOKER]


def test_a_solve_that_fails_is_begun_afresh(tmp_path, finished, monkeypatch):
    solver = Solver(tmp_path)
    with monkeypatch.context() as short_of_memory:
        short_of_memory.setattr(module, "solving", lambda *_: (Solving(1 / each) for each in (2, 0)))
        with pytest.raises(ZeroDivisionError):
            solve_all(solver, JOKER)
    solve_all(solver, JOKER)
    assert finished == [JOKER]

"""Which rules the background solver works on."""

import queue
import threading
from dataclasses import replace

import pytest

from kismet_table.engine.game.rules import Rules
from kismet_table.scorekeeper import solver as module
from kismet_table.scorekeeper.solver import Solver, Solving
from tests.scorekeeper.tables import running
from tests.solved import solved
from tests.waiting import eventually

JOKER, FLAT, MIXED = map(Rules.parse, ("joker", "flat-bonus", "mixed-two-pair"))


class Solves:
    """Stands in for the solving, which here goes on until `finish` is set."""

    def __init__(self):
        self.begun, self.finished = queue.Queue(), []
        self.finish = threading.Event()
        self._solution = solved()

    def __call__(self, rules, folder, progress):
        self.begun.put(rules)
        while not self.finish.wait(0.005):
            progress(0.5)
        self.finished.append(rules)
        return replace(self._solution, rules=rules)


@pytest.fixture
def solves(monkeypatch):
    monkeypatch.setattr(module, "solution_for", Solves())
    return module.solution_for


def test_quick_changes_of_rules_leave_only_the_last_to_solve(tmp_path, solves):
    solver = Solver(tmp_path)
    with running(solver.run):
        for rules in (JOKER, FLAT, MIXED):
            solver.for_game(rules)
            assert solves.begun.get() == rules
        eventually(lambda: solver.for_game(MIXED) == Solving(0.5))
        solves.finish.set()
        eventually(lambda: not isinstance(solver.for_game(MIXED), Solving))
    assert (solves.finished, solves.begun.empty()) == ([MIXED], True)


def test_a_review_gives_way_to_the_game_and_is_then_solved(tmp_path, solves):
    solver = Solver(tmp_path)
    with running(solver.run):
        solver.solution(JOKER)
        assert solves.begun.get() == JOKER
        solver.for_game(FLAT)
        assert solves.begun.get() == FLAT
        solves.finish.set()
        eventually(lambda: solves.finished == [FLAT, JOKER])


def test_rules_that_nobody_asks_for_any_more_are_dropped(tmp_path, solves, monkeypatch):
    solver = Solver(tmp_path)
    solver.solution(JOKER)
    solver.for_game(FLAT)
    monkeypatch.setattr(module, "ABANDONED_AFTER", -1)
    solves.finish.set()
    with running(solver.run):
        eventually(lambda: solves.finished)
        monkeypatch.setattr(module, "ABANDONED_AFTER", 1000)
        solver.solution(MIXED)
        eventually(lambda: len(solves.finished) > 1)
    assert solves.finished == [FLAT, MIXED]

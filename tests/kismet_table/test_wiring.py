import threading

from kismet_table.scorekeeper import solver
from kismet_table.startup import wiring
from tests.solved import solved


def test_the_plain_rules_are_solved_before_any_game_asks(tmp_path, monkeypatch):
    stopping, plain, asked = threading.Event(), solved(), []

    def solve(rules, *_):
        asked.append(rules)
        stopping.set()
        return plain

    monkeypatch.setattr(solver, "solution_for", solve)
    idle = solver.Solver(tmp_path)
    wiring.solve_ahead(idle, stopping)
    assert (asked, idle.for_game(plain.rules)) == ([plain.rules], plain)

import os
import threading
from itertools import takewhile

import pytest

from kismet_table.engine.game.rules import PLAIN, Rules
from kismet_table.engine.solver import cache
from kismet_table.engine.solver.cache import cached_solution, solution_for, table_file
from kismet_table.engine.solver.solution import solve
from tests.solved import solved


@pytest.fixture
def solves(monkeypatch):
    """The rules that were solved, with the seconds of solving left out."""
    asked, solution = [], solved()
    monkeypatch.setattr(cache, "solve", lambda rules: asked.append(rules) or [solution])
    return asked


def test_a_table_is_solved_once(tmp_path, solves):
    folder = tmp_path / "new"
    assert cached_solution(PLAIN, folder) is None
    assert solution_for(PLAIN, folder).par == solution_for(PLAIN, folder).par == solved().par
    assert solves == [PLAIN]
    assert list(folder.iterdir()) == [table_file(PLAIN, folder)]


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda table: table[:1000], lambda table: table[:9] + bytes([table[9] ^ 1]) + table[10:]],
    ids=["empty", "cut short", "one bit"],
)
def test_a_damaged_table_is_solved_again(tmp_path, solves, damage):
    solution_for(PLAIN, tmp_path)
    path = table_file(PLAIN, tmp_path)
    path.write_bytes(damage(path.read_bytes()))
    solution_for(PLAIN, tmp_path)
    assert len(solves) == 2
    assert cached_solution(PLAIN, tmp_path).par == solved().par


def test_a_table_serves_only_its_own_rules_and_solver(tmp_path, solves, monkeypatch):
    solution_for(PLAIN, tmp_path)
    no_penalty, mixed = Rules.parse("no-penalty"), Rules.parse("mixed-two-pair")
    assert cached_solution(no_penalty, tmp_path).par == solved().par
    table_file(mixed, tmp_path).write_bytes(table_file(PLAIN, tmp_path).read_bytes())
    assert cached_solution(mixed, tmp_path) is None
    monkeypatch.setattr(cache, "fingerprint", lambda: "changed")
    assert cached_solution(PLAIN, tmp_path) is None


def test_a_folder_that_cannot_be_written_costs_only_time(tmp_path, solves):
    (tmp_path / "file").touch()
    assert solution_for(PLAIN, tmp_path / "file" / "solved").par == solved().par


def test_solving_goes_in_short_steps_whose_progress_rises():
    progress = [step.progress for step in takewhile(lambda step: step.progress < 0.1, solve(PLAIN))]
    assert progress == sorted(progress)
    assert 0 == progress[0] < progress[-1]
    assert len(progress) > 5


def test_a_solve_that_is_dropped_leaves_no_thread_behind():
    before = set(threading.enumerate())
    steps = solve(PLAIN)
    next(steps)
    del steps
    assert set(threading.enumerate()) <= before


def test_the_folder_keeps_the_tables_that_were_used_last(tmp_path, solves, monkeypatch):
    old, older, new = map(Rules.parse, ("", "mixed-two-pair", "five-is-full-house"))
    for age, rules in enumerate((older, old), start=1):
        solution_for(rules, tmp_path)
        os.utime(table_file(rules, tmp_path), (1000 - age, 1000 - age))
    assert cached_solution(old, tmp_path)
    monkeypatch.setattr(cache, "MOST_BYTES", 2 * table_file(old, tmp_path).stat().st_size)
    solution_for(new, tmp_path)
    assert set(tmp_path.iterdir()) == {table_file(old, tmp_path), table_file(new, tmp_path)}

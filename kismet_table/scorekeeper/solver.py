"""Solved tables for whichever rules are asked for, worked out in the background while the game goes on."""

import threading
from collections.abc import Callable
from pathlib import Path

from kismet_table.engine.game.rules import Rules
from kismet_table.engine.solver.cache import cached_solution, solution_for
from kismet_table.engine.solver.solution import Solution

SOLUTIONS_IN_MEMORY = 3
PROGRESS_STEP = 0.02  # each step is a revision that every device fetches
STOP_CHECK = 0.2  # seconds between looks at whether to stop


class _Stopped(Exception):
    """Leaves a solve halfway."""


class Solver:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._changed = threading.Condition()
        self._solutions: dict[Rules, Solution] = {}  # least recently used first
        self._wanted: dict[Rules, float] = {}  # with the progress of each, in the order of asking
        self.on_progress: Callable[[], None] = lambda: None

    def solution(self, rules: Rules) -> Solution | None:
        """Never waits for a solve: it asks for one instead, and `on_progress` tells how it goes."""
        with self._changed:
            if rules in self._wanted:
                return None
            solution = self._solutions.pop(rules, None) or cached_solution(rules, self._folder)
            if solution:
                self._keep(solution)
            else:
                self._wanted[rules] = 0.0
                self._changed.notify()
            return solution

    def progress(self, rules: Rules) -> float:
        return self._wanted.get(rules, 1.0)

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            with self._changed:
                if not self._changed.wait_for(lambda: self._wanted, STOP_CHECK):
                    continue
                rules = next(reversed(self._wanted))  # the latest is the game that is on the table
            try:
                self._solve(rules, stop)
            except _Stopped:
                return

    def _solve(self, rules: Rules, stop: threading.Event) -> None:
        def report(progress: float) -> None:
            if stop.is_set():
                raise _Stopped
            if progress >= self._wanted[rules] + PROGRESS_STEP:
                self._wanted[rules] = round(progress, 2)
                self.on_progress()

        solution = solution_for(rules, self._folder, report)
        with self._changed:
            self._keep(solution)
            del self._wanted[rules]
        self.on_progress()

    def _keep(self, solution: Solution) -> None:
        self._solutions[solution.rules] = solution
        while len(self._solutions) > SOLUTIONS_IN_MEMORY:
            del self._solutions[next(iter(self._solutions))]

"""Solved tables for whichever rules are asked for, worked out in the background while the game goes on."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from kismet_table.engine.game.rules import Rules
from kismet_table.engine.solver.cache import cached_solution, solution_for
from kismet_table.engine.solver.forecast import forecast
from kismet_table.engine.solver.solution import Solution

SOLUTIONS_IN_MEMORY = 3
PROGRESS_STEP = 0.02  # each step is a revision that every device fetches
STOP_CHECK = 0.2  # seconds between looks at whether to stop
ABANDONED_AFTER = 30  # seconds; a page that waits for a review asks again far sooner


class Solving(msgspec.Struct, frozen=True):
    progress: float


class _Dropped(Exception):
    """Leaves a solve halfway."""


class Solver:
    """The game in play goes first. Other rules wait their turn, for as long as someone asks for them."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._changed = threading.Condition()  # nothing is called with it held, so it may be taken anywhere
        self._solutions: dict[Rules, Solution] = {}  # least recently used first
        self._for_game: Rules | None = None  # while they are not solved yet
        self._asked: dict[Rules, float] = {}  # the others, first come first, with the time of the last asking
        self._under_way: tuple[Rules, float] | None = None  # with its progress
        self.on_progress: Callable[[], None] = lambda: None

    def for_game(self, rules: Rules) -> Solution | Solving:
        """For the game that is on the table in place of any that was before. It reads no file."""
        with self._changed:
            found = self._look_up(rules)
            self._for_game = rules if isinstance(found, Solving) else None
            self._changed.notify()
            return found

    def solution(self, rules: Rules) -> Solution | Solving:
        """Never waits for a solve: it asks for one instead, and `on_progress` tells how it goes."""
        self.read_ahead(rules)
        with self._changed:
            found = self._look_up(rules)
            if isinstance(found, Solving) and rules != self._for_game:
                self._asked[rules] = time.monotonic()
                self._changed.notify()
            return found

    def read_ahead(self, rules: Rules) -> None:
        """From disk, where they were solved before. That can be 23 MB, so no lock may be held."""
        if rules not in self._solutions and (solution := cached_solution(rules, self._folder)):
            with self._changed:
                self._keep(solution)

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            with self._changed:
                rules = self._changed.wait_for(self._next, STOP_CHECK)
            if rules is not None:
                with suppress(_Dropped):
                    self._solve(rules, stop)

    def _look_up(self, rules: Rules) -> Solution | Solving:
        under_way = self._under_way
        if under_way and under_way[0] == rules and rules not in self._solutions:
            return Solving(under_way[1])
        solution = self._solutions.pop(rules, None)
        return self._keep(solution) if solution else Solving(0.0)

    def _next(self) -> Rules | None:
        since = time.monotonic() - ABANDONED_AFTER
        self._asked = {rules: asked for rules, asked in self._asked.items() if asked > since}
        return self._for_game or next(iter(self._asked), None)

    def _solve(self, rules: Rules, stop: threading.Event) -> None:
        def report(progress: float) -> None:
            # Only `_next` forgets an asking, so a solve that has begun gives way to nothing but the game.
            is_wanted = self._for_game == rules if self._for_game else rules in self._asked
            if stop.is_set() or not is_wanted:
                raise _Dropped
            if self._under_way and progress >= self._under_way[1] + PROGRESS_STEP:
                self._under_way = rules, round(progress, 2)
                self.on_progress()

        self._under_way = rules, 0.0
        try:
            solution = solution_for(rules, self._folder, report)
            with self._changed:
                self._keep(solution)
        finally:
            self._under_way = None
        self.on_progress()

    def _keep(self, solution: Solution) -> Solution:
        self._asked.pop(solution.rules, None)
        if self._for_game == solution.rules:
            self._for_game = None
        self._solutions[solution.rules] = solution
        if len(self._solutions) > SOLUTIONS_IN_MEMORY:
            del self._solutions[next(iter(self._solutions))]
            forecast.cache_clear()  # or its keys would keep that table in memory
        return solution

"""Solved tables for whichever rules are asked for, worked out in the background while the game goes on."""

import threading
import time
from collections.abc import Iterator
from pathlib import Path

from kismet_table.engine.game.rules import Rules
from kismet_table.engine.solver.cache import cached_solution, solving
from kismet_table.engine.solver.forecast import forecast
from kismet_table.engine.solver.solution import Solution, Solving

SOLUTIONS_IN_MEMORY = 3
ABANDONED_AFTER = 30  # seconds; a page that waits for a review asks again far sooner


class Solver:
    """Any thread may ask for a solution. One thread does the solving, by calling `step`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.work_to_do = threading.Event()  # wakes that thread
        self._lock = threading.Lock()
        self._solutions: dict[Rules, Solution] = {}  # least recently used first
        self._asked: dict[Rules, float] = {}  # first come first, with the time of the last asking
        self._under_way: dict[Rules, tuple[Solving, Iterator[Solving | Solution]]] = {}  # one at most

    def at_hand(self, rules: Rules) -> Solution | Solving:
        """It reads no file, so it may be called under the table's lock."""
        with self._lock:
            if solution := self._solutions.pop(rules, None):
                return self._solutions.setdefault(rules, solution)
            return self._under_way[rules][0] if rules in self._under_way else Solving(0.0)

    def read_ahead(self, rules: Rules) -> None:
        """From disk, where they were solved before. That can be 23 MB, so no lock may be held."""
        if rules not in self._solutions and (solution := cached_solution(rules, self._folder)):
            self._keep(solution)

    def solution(self, rules: Rules) -> Solution | Solving:
        """Never waits for a solve, but asks for one."""
        self.read_ahead(rules)
        if isinstance(found := self.at_hand(rules), Solving):
            with self._lock:
                self._asked[rules] = time.monotonic()
            self.work_to_do.set()
        return found

    def step(self, in_play: Rules | None = None) -> bool:
        """A moment's solving, for the rules in play first. False if nothing is wanted."""
        with self._lock:
            since, begun = time.monotonic() - ABANDONED_AFTER, self._under_way
            self._asked = {each: at for each, at in self._asked.items() if at > since or each in begun}
            rules = next(
                (each for each in (in_play, *self._asked) if each and each not in self._solutions), None
            )
        under_way = {}  # any other solve is dropped, and so is one that fails
        try:
            if rules:
                steps = begun[rules][1] if rules in begun else solving(rules, self._folder)
                if isinstance(found := next(steps), Solving):
                    under_way[rules] = found, steps
                else:
                    self._keep(found)
        finally:
            with self._lock:
                self._under_way = under_way
        return rules is not None

    def _keep(self, solution: Solution) -> None:
        with self._lock:
            self._asked.pop(solution.rules, None)
            self._solutions[solution.rules] = solution
            if len(self._solutions) > SOLUTIONS_IN_MEMORY:
                del self._solutions[next(iter(self._solutions))]
                forecast.cache_clear()  # or its keys would keep that table in memory

"""Publishes the game with the coach's analysis: what is quick at once, the rest from a thread of its own."""

import logging
import threading
from dataclasses import replace
from typing import NamedTuple

from kismet_table.engine.game.log import Step
from kismet_table.engine.solver.solution import Solution
from kismet_table.scorekeeper.analysis import Analysis
from kismet_table.scorekeeper.bulletin import Bulletin
from kismet_table.scorekeeper.players import Hints
from kismet_table.scorekeeper.solver import STOP_CHECK, Solver, Solving
from kismet_table.scorekeeper.storage.saved import SavedGame
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.views.coach import CoachView, coach_view
from kismet_table.scorekeeper.views.game import game_view
from kismet_table.scorekeeper.views.moments import moments
from kismet_table.scorekeeper.views.questions import question_view, waiting_view

CHANCES_SETTING = "chances"

log = logging.getLogger(__name__)


class _Shown(NamedTuple):
    saved: SavedGame
    version: int
    analysis: Analysis


class Publisher:
    def __init__(self, bulletin: Bulletin, solver: Solver, store: Store) -> None:
        self._bulletin = bulletin
        self._solver = solver
        self._store = store
        # Taken inside the table's lock, and outside the solver's and the bulletin's. No slow work holds it.
        self._lock = threading.Lock()
        self._work_to_do = threading.Event()
        self._shown: _Shown | None = None
        self._excused: Step | None = None
        self._shows_chances = store.settings.get_as(CHANCES_SETTING, bool) is not False
        bulletin.update(coach=CoachView(self._shows_chances))
        solver.on_progress = self._refresh

    def publish(self, saved: SavedGame, version: int) -> None:
        with self._lock:
            self._show(saved, version, self._analysis_for(saved))

    def clear(self, version: int) -> None:
        """The game has left the table."""
        with self._lock:
            self._shown = None
            nothing = dict.fromkeys(("game", "question", "advice", "solving"))
            self._bulletin.update(
                version=version, waiting=[], moments=[], coach=CoachView(self._shows_chances), **nothing
            )

    def is_outdated(self, saved: SavedGame) -> bool:
        """Has the record come to hold another total to beat?"""
        shown = self._shown
        return bool(shown and shown.analysis.best != self._store.history.solo_best(saved.id, saved.play.game))

    def forget(self) -> None:
        """The record has changed, and with it perhaps the total to beat."""
        with self._lock:
            self._shown = None

    def show_chances(self, shown: bool) -> None:
        """For the whole family, and for good."""
        with self._lock:
            self._store.settings.set(CHANCES_SETTING, shown)
            self._shows_chances = shown
            if self._shown:
                self._show(self._shown.saved, self._shown.version, self._analysis_for(self._shown.saved))
            else:
                self._bulletin.update(coach=CoachView(shown))

    def excuse_slip(self) -> None:
        """The family lets the slip on show stand, so no device shows it any longer."""
        with self._lock:
            if shown := self._shown:
                self._excused = shown.analysis.watched or self._excused
                self._show(shown.saved, shown.version, self._analysis_for(shown.saved))

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            if self._work_to_do.wait(STOP_CHECK):
                self._work_to_do.clear()
                self.catch_up()

    def catch_up(self) -> None:
        """Works out the slow analysis, and shows it unless the game has moved on.

        Advice to win comes with the standings, so that the page never holds two chances for one player.
        """
        if (shown := self._shown) is None or shown.analysis.complete:
            return
        solution = self._solver.solution(shown.analysis.game.rules)
        if isinstance(solution, Solving):
            return
        analysis = shown.analysis.with_advice(solution).with_prospects(solution)
        with self._lock:
            if self._shown and self._shown.analysis.is_about(analysis):
                self._show(self._shown.saved, self._shown.version, analysis)

    def _refresh(self) -> None:
        with self._lock:
            if self._shown:
                self._show(*self._shown)

    def _analysis_for(self, saved: SavedGame) -> Analysis:
        game, watched = saved.play.game, _watched(saved)
        fresh = Analysis(game, None, self._shows_chances, None if watched == self._excused else watched)
        if self._shown is None or self._shown.saved.id != saved.id:
            return replace(fresh, best=self._store.history.solo_best(saved.id, game))
        earlier = self._shown.analysis
        if earlier.is_about(fresh):
            return earlier
        renamed = [each.name for each in game.players] != [each.name for each in earlier.game.players]
        return replace(
            fresh,
            best=self._store.history.solo_best(saved.id, game) if renamed else earlier.best,
            slip=earlier.slip if earlier.watched is fresh.watched else None,
            prospects=earlier.prospects if earlier.shows_chances == fresh.shows_chances else {},
        )

    def _show(self, saved: SavedGame, version: int, analysis: Analysis) -> None:
        play, solution = saved.play, self._solver.for_game(analysis.game.rules)
        if isinstance(solution, Solution) and analysis.is_quick:
            try:
                analysis = analysis.with_advice(solution)
            except Exception:  # the move is saved and must be shown; the thread will fail too, and say so
                log.exception("The advice failed")
        self._shown = _Shown(saved, version, analysis)
        self._bulletin.update(
            version=version,
            game=game_view(saved, analysis),
            question=question_view(play),
            waiting=waiting_view(play),
            moments=moments(play.log),
            advice=analysis.advice.holding(play.held_faces) if analysis.advice else None,
            coach=coach_view(play, analysis),
            solving=solution if isinstance(solution, Solving) else None,
        )
        if isinstance(solution, Solution) and not analysis.complete:
            self._work_to_do.set()


def _watched(saved: SavedGame) -> Step | None:
    """A slip is shown for as long as one Undo would take it back."""
    step = next(iter(saved.play.last_move), None)
    return step if step and saved.hints[step.before.turn] is Hints.MISTAKES else None

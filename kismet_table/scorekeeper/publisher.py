"""Publishes the game with the coach's analysis: what is quick at once, the rest from the coach's thread."""

import logging
import threading

from kismet_table.engine.game.log import Step
from kismet_table.engine.solver.solution import Solution, Solving
from kismet_table.scorekeeper.analysis import Analysis
from kismet_table.scorekeeper.players import Hints
from kismet_table.scorekeeper.solver import Solver
from kismet_table.scorekeeper.state import LiveState
from kismet_table.scorekeeper.storage.saved import SavedGame
from kismet_table.scorekeeper.storage.settings import Settings
from kismet_table.scorekeeper.views.coach import CoachView, coach_view
from kismet_table.scorekeeper.views.game import game_view
from kismet_table.scorekeeper.views.moments import moments
from kismet_table.scorekeeper.views.questions import question_view, waiting_view

CHANCES_SETTING = "chances"
STOP_CHECK = 0.2  # seconds between a waiting thread's looks at whether to stop

log = logging.getLogger(__name__)


class Publisher:
    def __init__(self, live: LiveState, solver: Solver, settings: Settings, lock: threading.Lock) -> None:
        """`lock` is the table's."""
        self._live, self._solver, self._settings, self._lock = live, solver, settings, lock
        self._saved: SavedGame | None = None
        self._version = live.state.version
        self._analysis: Analysis | None = None
        self._tried: Analysis | None = None  # so that one which fails is not tried for ever
        self._excused: Step | None = None
        self._shows_chances = settings.get_as(CHANCES_SETTING, bool) is not False
        self._show()

    def publish(self, saved: SavedGame | None, version: int) -> None:
        """Call it under the table's lock."""
        if not (saved and self._saved and saved.id == self._saved.id):
            self._analysis = None
        self._saved, self._version = saved, version
        self._show()

    def show_chances(self, shown: bool) -> None:
        """For the whole family, and for good."""
        with self._lock:
            self._settings.set(CHANCES_SETTING, shown)
            self._shows_chances = shown
            self._show()

    def excuse_slip(self) -> None:
        """The family lets the slip on show stand, so no device shows it any longer."""
        with self._lock:
            if self._analysis and self._analysis.watched:
                self._excused = self._analysis.watched
                self._show()

    def run(self, stop: threading.Event) -> None:
        """The coach's thread. It solves in short steps, so that the game's analysis never waits for that."""
        while not stop.is_set():
            self._solver.work_to_do.clear()
            self.catch_up()
            analysis = self._analysis
            if not self._solver.step(analysis.game.rules if analysis else None):
                self._solver.work_to_do.wait(STOP_CHECK)

    def catch_up(self) -> None:
        """Shows how far the solver is, or else works out the slow analysis and shows that.

        Advice to win comes with the standings, so that the page never holds two chances for one player.
        """
        if (analysis := self._analysis) is None or analysis.complete or analysis is self._tried:
            return
        if isinstance(found := self._solver.at_hand(analysis.game.rules), Solution):
            self._tried = analysis
            analysis = analysis.with_advice(found).with_prospects(found)
        elif found == self._live.state.solving:
            return
        with self._lock:
            if self._analysis and self._analysis.is_about(analysis):  # or the game has moved on
                self._analysis = analysis
                self._show()

    def _show(self) -> None:
        if (saved := self._saved) is None:
            nothing = dict.fromkeys(("game", "question", "advice", "solving"))
            coach = CoachView(self._shows_chances)
            self._live.update(version=self._version, waiting=[], moments=[], coach=coach, **nothing)
            return
        play, watched = saved.play, _watched(saved)
        analysis = Analysis(
            play.game, saved.best, self._shows_chances, None if watched == self._excused else watched
        ).following(self._analysis)
        found = self._solver.at_hand(play.game.rules)
        if isinstance(found, Solution) and analysis.is_quick:
            try:
                analysis = analysis.with_advice(found)
            except Exception:  # the move is saved and must be shown; the thread will fail too, and say so
                log.exception("The advice failed")
        self._analysis = analysis
        self._live.update(
            version=self._version,
            game=game_view(saved, analysis),
            question=question_view(play),
            waiting=waiting_view(play),
            moments=moments(play.log),
            advice=analysis.advice.holding(play.held_faces) if analysis.advice else None,
            coach=coach_view(play, analysis),
            solving=found if isinstance(found, Solving) and not analysis.complete else None,
        )
        self._solver.work_to_do.set()


def _watched(saved: SavedGame) -> Step | None:
    """A slip is shown for as long as one Undo would take it back."""
    step = next(iter(saved.play.last_move), None)
    return step if step and saved.hints[step.before.turn] is Hints.MISTAKES else None

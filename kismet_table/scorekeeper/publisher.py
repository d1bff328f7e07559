"""Publishes the game with the coach's analysis: what is quick at once, the rest from a thread of its own."""

import logging
import threading

from kismet_table.engine.game.dice import Faces
from kismet_table.engine.game.game import Game
from kismet_table.scorekeeper.analysis import Analysis
from kismet_table.scorekeeper.bulletin import Bulletin
from kismet_table.scorekeeper.solver import STOP_CHECK, Solver
from kismet_table.scorekeeper.storage.store import SavedGame, Store
from kismet_table.scorekeeper.views.game import game_view
from kismet_table.scorekeeper.views.questions import question_view, waiting_view

log = logging.getLogger(__name__)


class Publisher:
    def __init__(self, bulletin: Bulletin, solver: Solver, store: Store) -> None:
        self._bulletin = bulletin
        self._solver = solver
        self._history = store.history
        self._lock = threading.Lock()  # never held during slow work
        self._work_to_do = threading.Event()
        self._shown: tuple[SavedGame, int, Analysis] | None = None
        solver.on_progress = self._refresh

    def publish(self, saved: SavedGame, version: int) -> None:
        with self._lock:
            self._show(saved, version, self._analysis_for(saved))

    def clear(self, version: int) -> None:
        """The game has left the table."""
        with self._lock:
            self._shown = None
            self._bulletin.update(
                version=version, game=None, question=None, waiting=[], advice=None, solving=None, coach=None
            )

    def advised(self, game: Game) -> Faces | None:
        shown = self._shown
        return shown[2].advised if shown and shown[2].game is game else None

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            if self._work_to_do.wait(STOP_CHECK):
                self._work_to_do.clear()
                self.catch_up()

    def catch_up(self) -> None:
        """Works out the slow analysis, and gives up as soon as the game has moved on."""
        if (shown := self._shown) is None:
            return
        analysis = shown[2]
        solution = self._solver.solution(analysis.game.rules)
        if solution is None or analysis.complete:
            return
        analysis = analysis.with_advice(solution)
        if self._improve(analysis):
            self._improve(analysis.with_prospects(solution))

    def _improve(self, analysis: Analysis) -> bool:
        with self._lock:
            if self._shown is None or self._shown[2].game is not analysis.game:
                return False
            self._show(*self._shown[:2], analysis)
            return True

    def _refresh(self) -> None:
        with self._lock:
            if self._shown:
                self._show(*self._shown)

    def _analysis_for(self, saved: SavedGame) -> Analysis:
        game = saved.play.game
        if self._shown is None or self._shown[0].id != saved.id:
            return Analysis(game, self._history.solo_best(saved.id, game))
        earlier = self._shown[2]
        if earlier.game is game:
            return earlier
        renamed = [each.name for each in game.players] != [each.name for each in earlier.game.players]
        best = self._history.solo_best(saved.id, game) if renamed else earlier.best
        return Analysis(game, best, prospects=earlier.prospects)

    def _show(self, saved: SavedGame, version: int, analysis: Analysis) -> None:
        rules, play = analysis.game.rules, saved.play
        solution = self._solver.solution(rules)
        if solution and analysis.is_quick:
            try:
                analysis = analysis.with_advice(solution)
            except Exception:  # the move is saved and must be shown; the thread will fail too, and say so
                log.exception("The advice failed")
        self._shown = saved, version, analysis
        self._bulletin.update(
            version=version,
            game=game_view(saved, analysis),
            question=question_view(play),
            waiting=waiting_view(play),
            advice=analysis.advice_view(play.held_faces),
            solving=None if solution else {"progress": self._solver.progress(rules)},
        )
        if solution and not analysis.complete:
            self._work_to_do.set()

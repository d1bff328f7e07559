"""Publishes the game with the coach's counsel: what is quick at once, the rest from a thread of its own."""

import logging
import threading

from scorekeeper.board import Board
from scorekeeper.coach import STOP_CHECK, Coach
from scorekeeper.counsel import Counsel
from scorekeeper.history import History
from scorekeeper.store import SavedGame
from scorekeeper.views.game import game_view
from scorekeeper.views.questions import question_view, waiting_view

log = logging.getLogger(__name__)


class Commentary:
    def __init__(self, board: Board, coach: Coach, history: History) -> None:
        self._board = board
        self._coach = coach
        self._history = history
        self._lock = threading.Lock()  # never held during slow work
        self._work_to_do = threading.Event()
        self._shown: tuple[SavedGame, int, Counsel] | None = None
        coach.on_progress = self._refresh

    def publish(self, saved: SavedGame, version: int) -> None:
        with self._lock:
            self._show(saved, version, self._counsel_for(saved))

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            if self._work_to_do.wait(STOP_CHECK):
                self._work_to_do.clear()
                self.catch_up()

    def catch_up(self) -> None:
        """Works out the slow counsel, and gives up as soon as the game has moved on."""
        if self._shown is None:
            return
        counsel = self._shown[2]
        solution = self._coach.solution(counsel.game.rules)
        if solution is None or counsel.complete:
            return
        counsel = counsel.with_advice(solution)
        if self._improve(counsel):
            self._improve(counsel.with_prospects(solution))

    def _improve(self, counsel: Counsel) -> bool:
        with self._lock:
            if self._shown is None or self._shown[2].game is not counsel.game:
                return False
            self._show(*self._shown[:2], counsel)
            return True

    def _refresh(self) -> None:
        with self._lock:
            if self._shown:
                self._show(*self._shown)

    def _counsel_for(self, saved: SavedGame) -> Counsel:
        game = saved.play.game
        if self._shown is None or self._shown[0].id != saved.id:
            return Counsel(game, self._history.solo_best(saved.id, game))
        earlier = self._shown[2]
        if earlier.game is game:
            return earlier
        renamed = game.current.name != earlier.game.current.name
        best = self._history.solo_best(saved.id, game) if renamed else earlier.best
        return Counsel(game, best, prospects=earlier.prospects)

    def _show(self, saved: SavedGame, version: int, counsel: Counsel) -> None:
        rules, play = counsel.game.rules, saved.play
        solution = self._coach.solution(rules)
        if solution and counsel.is_quick:
            try:
                counsel = counsel.with_advice(solution)
            except Exception:  # the move is saved and must be shown; the thread will fail too, and say so
                log.exception("The advice failed")
        self._shown = saved, version, counsel
        self._board.update(
            version=version,
            game=game_view(saved, counsel),
            question=question_view(play),
            waiting=waiting_view(play),
            advice=counsel.advice_view(play.held_faces),
            solving=None if solution else {"progress": self._coach.progress(rules)},
        )
        if solution and not counsel.complete:
            self._work_to_do.set()

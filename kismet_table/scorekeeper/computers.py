"""Takes the computers' turns, in steps that people can follow. Each is saved, so a restart carries on."""

import math
import threading
import time
from functools import partial

from kismet_table.engine.coach.computer import choose, thrown
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import DICE, Faces, ascending
from kismet_table.engine.game.moves import Roll
from kismet_table.engine.game.throw import Source
from kismet_table.engine.solver.solution import Solving
from kismet_table.scorekeeper.errors import NotSaved
from kismet_table.scorekeeper.playing import rolling, taps
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.publisher import STOP_CHECK
from kismet_table.scorekeeper.table import Table

PACE = 1.2  # seconds before each roll, hold and box


class Computers:
    def __init__(self, table: Table, pace: float = PACE) -> None:
        self._table, self.pace = table, pace
        self._hurried = False
        self._news = threading.Event()
        table.listen(lambda _: self._news.set())

    def hurry(self) -> None:
        """Until a person has the turn."""
        self._hurried = self._turn() is not None
        self._news.set()

    def run(self, stop: threading.Event) -> None:
        due = math.inf
        while not stop.is_set():
            self._news.clear()
            now = time.monotonic()
            due = min(due, now + self.pace) if self._turn() else math.inf
            stepped = (self._hurried or now >= due) and self.step()
            self._hurried &= self._turn() is not None
            if stepped:
                due = math.inf
            else:
                self._news.wait(min(due - now, STOP_CHECK) if due > now else STOP_CHECK)

    def step(self) -> bool:
        """False where it has to wait: for its turn, for the solver or for the disk."""
        if (play := self._turn()) is None:
            return False
        game, found = play.game, self._table.solver.solution(play.game.rules)
        choice = choose(game, None if isinstance(found, Solving) else found) if game.rolls else ()
        if choice is None:
            return False
        try:
            self._table.play_for_computer(play, partial(_step_toward, choice))
        except NotSaved:  # every page says so already
            return False
        return True

    def _turn(self) -> Play | None:
        play = self._table.play
        return play if play and play.game.current.computer and not play.game.over else None


def _step_toward(choice: Box | Faces, play: Play) -> Play:
    """Fills the box. Dice to keep are first shown as held, and the rest are thrown in the step after."""
    if isinstance(choice, Box):
        return taps.tapped(play, taps.FillBox(choice))
    if ascending(play.held_faces) != choice:
        return rolling.holding(play, tuple(play.places_of(choice, first=play.kept_dice)))
    fresh, held = thrown(play.log.start.seed, play.game), play.pending.held
    faces = tuple(play.game.faces[die] if die in held else fresh[die] for die in range(DICE))
    return play.after(Roll(faces, choice, Source.VIRTUAL))

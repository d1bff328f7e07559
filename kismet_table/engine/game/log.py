"""A game as an append-only log. Undo is one more entry, so nothing that happened is ever erased."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from kismet_table.engine.errors import BadInput, IllegalMove
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.moves import Entry, Move, Rename, Respell, Start, Undo


class Step(NamedTuple):
    """A move that still stands."""

    position: int  # of its entry in `Log.entries`
    move: Move
    before: Game
    after: Game


@dataclass(frozen=True, slots=True)
class Log:
    start: Start
    entries: tuple[Entry, ...]  # everything, from the start, with the undos and what they undid
    steps: tuple[Step, ...]
    game: Game

    @classmethod
    def begin(cls, start: Start) -> "Log":
        return cls(start, (start,), (), Game.begin(start))

    @classmethod
    def replay(cls, entries: Iterable[Entry]) -> "Log":
        rest = iter(entries)
        start = next(rest, None)
        if not isinstance(start, Start):
            raise BadInput("A game's log must begin with its players.")
        log = cls.begin(start)
        for entry in rest:
            log = log.after(entry)
        return log

    def after(self, entry: Entry) -> "Log":
        """This log with one more entry. Raises IllegalMove where the rules forbid it."""
        if isinstance(entry, Start):
            raise IllegalMove("This game has already started.")
        entries = (*self.entries, entry)
        if isinstance(entry, Undo):
            if not self.steps:
                raise IllegalMove("There is nothing to undo.")
            return Log(self.start, entries, self.steps[:-1], self.steps[-1].before)
        if isinstance(entry, Respell):
            return self._respelled(entry)
        step = Step(len(self.entries), entry, self.game, self.game.after(entry))
        return Log(self.start, entries, (*self.steps, step), step.after)

    def _respelled(self, respell: Respell) -> "Log":
        """The earlier moments of the game take the name too, so that no undo brings the old one back."""
        if respell.seat not in range(len(self.game.players)):
            raise BadInput("There is no such player in this game.")
        old = self.game.players[respell.seat]

        def renamed(game: Game) -> Game:
            has_old_name = any((each.id, each.name) == (old.id, old.name) for each in game.players)
            return game.after(Rename(old.id, respell.name)) if has_old_name else game

        steps = (step._replace(before=renamed(step.before), after=renamed(step.after)) for step in self.steps)
        return Log(self.start, (*self.entries, respell), tuple(steps), renamed(self.game))

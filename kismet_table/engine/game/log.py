"""A game as an append-only log. Undo is one more entry, so nothing that happened is ever erased."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec import Struct

from kismet_table.engine.errors import BadInput, IllegalMove
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.moves import Entry, GiveTurn, Move, Roll, SetRollCount, Start, TakeBack, Undo
from kismet_table.engine.game.throw import Source

GIVING_ROLLS_BACK = frozenset({TakeBack, SetRollCount, GiveTurn})


class Step(Struct, frozen=True, gc=False):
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
    rethrown: bool = False  # a person's on-screen dice were taken back, which gave them fresh ones

    @classmethod
    def begin(cls, start: Start) -> "Log":
        return cls(start, (start,), (), Game.begin(start))

    @classmethod
    def replay(cls, entries: Iterable[Entry]) -> "Log":
        rest = iter(entries)
        start = next(rest, None)
        if not isinstance(start, Start):
            raise BadInput("A game's log must begin with its players.")
        return cls.begin(start).after(*rest)

    def after(self, *entries: Entry) -> "Log":
        """This log with further entries. Raises IllegalMove where the rules forbid one."""
        steps, game, rethrown = list(self.steps), self.game, self.rethrown
        for position, entry in enumerate(entries, len(self.entries)):
            # isinstance is slow to say no, and a restore asks a million times.
            if type(entry) is Undo:
                if not steps:
                    raise IllegalMove("There is nothing to undo.")
                undone = steps.pop()
                rethrown |= isinstance(undone.move, Roll) and _shows_own_throw(game)
                game = undone.before
            elif type(entry) is Start:
                raise IllegalMove("This game has already started.")
            else:
                before, game = game, game.after(entry)
                steps.append(Step(position, entry, before, game))
                if type(entry) in GIVING_ROLLS_BACK:
                    rethrown |= game.roll < before.roll and _shows_own_throw(before)
        return Log(self.start, self.entries + entries, tuple(steps), game, rethrown)


def _shows_own_throw(game: Game) -> bool:
    return game.rolls[-1].source is Source.VIRTUAL and not game.current.computer

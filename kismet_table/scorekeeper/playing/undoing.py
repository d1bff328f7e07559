"""Undo, which also puts back the throws that the undone move had used."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from kismet_table.engine.errors import IllegalMove
from kismet_table.engine.game.dice import ascending
from kismet_table.engine.game.log import Log, Step
from kismet_table.engine.game.moves import Correct, GiveTurn, Roll, Score, TakeBack, Undo
from kismet_table.engine.game.throw import Throw
from kismet_table.scorekeeper.playing.pending import Pending, for_next_turn
from kismet_table.scorekeeper.playing.play import SEEN_SOURCES, Play


def undo(play: Play) -> Play:
    steps = play.last_move
    if not steps:
        raise IllegalMove("There is nothing to undo.")
    throws = tuple(_throws_rolled(play.log, steps))
    for _ in steps:
        play = play.after(Undo())
    pending = play.pending
    match steps[0].move:
        case Roll(_, kept, source):
            # It was probably no throw at all, unless the players are on their way back to a wrong score.
            held = play.places_of(kept or (), first=set()) if source not in SEEN_SOURCES else set()
            pending = replace(pending, undone=throws + pending.undone, held=ascending(held))
        case Score(again=True):
            # The extra turn's rolls were the roller's own, whoever has the next turn now.
            others = tuple(replace(each, player=None) for each in pending.queue)
            again = throws + pending.undone
            pending = _waiting_again(replace(pending, undone=(), queue=others), again, play.game.current.id)
        case Score() | GiveTurn():
            pending = _waiting_again(replace(pending, undone=()), throws + pending.undone)
        case TakeBack() if pending.queue and pending.queue[0].throw.faces == play.game.faces:
            # The throw that was passed on is a roll again.
            pending = replace(pending, queue=pending.queue[1:])
        case _:
            pending = _waiting_again(pending, throws)
    # Otherwise the next move would roll them for the player whose roll has just been taken back.
    if pending.queue and not play.with_pending(pending).asked:
        pending = replace(pending, queue=for_next_turn(pending.queue))
    return play.with_pending(pending)


def _waiting_again(pending: Pending, throws: tuple[Throw, ...], player: int | None = None) -> Pending:
    for throw in reversed(throws):
        pending, queued = pending.queued(throw)
        pending = replace(pending, queue=(replace(queued, player=player), *pending.queue))
    return pending


def _throws_rolled(log: Log, steps: Iterable[Step]) -> Iterable[Throw]:
    """With their corrections, although those were undone on the way here."""
    for step in steps:
        if isinstance(move := step.move, Roll) and not step.before.current.computer:
            later = takewhile(lambda entry: not isinstance(entry, Roll), log.entries[step.position + 1 :])
            faces = [move.faces, *(entry.faces for entry in later if isinstance(entry, Correct))][-1]
            yield Throw(faces, move.source, move.kept, runners_up=move.runners_up, picture=move.picture)

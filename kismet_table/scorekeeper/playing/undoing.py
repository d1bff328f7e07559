"""Undo, which also puts back the throws that the undone move had used."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from kismet_table.engine.errors import IllegalMove
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.log import Log, Step
from kismet_table.engine.game.moves import Correct, GiveTurn, Roll, Score, TakeBack, Undo
from kismet_table.engine.game.throw import Throw
from kismet_table.scorekeeper.playing.pending import Pending, Queued, for_next_turn
from kismet_table.scorekeeper.playing.play import Play


def undo(play: Play) -> Play:
    steps = play.last_move
    if not steps:
        raise IllegalMove("There is nothing to undo.")
    throws = tuple(_throws_rolled(play.log, steps))
    for _ in steps:
        play = play.after(Undo())
    pending = replace(play.pending, skipped=None)
    match steps[0].move:
        case Roll():
            # It was probably no throw at all, unless the players are on their way back to a wrong score.
            pending = replace(pending, undone=throws + pending.undone)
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
    return _without_extra_turn_doubts(play.with_pending(pending))


def _without_extra_turn_doubts(play: Play) -> Play:
    if not play.game.rolls:
        return play  # the extra turn still stands

    def cleared(each: Queued) -> Queued:
        doubts = tuple(doubt for doubt in each.throw.doubts if doubt is not Doubt.EXTRA_TURN)
        return replace(each, throw=replace(each.throw, doubts=doubts))

    return play.with_pending(replace(play.pending, queue=tuple(map(cleared, play.pending.queue))))


def _waiting_again(pending: Pending, throws: tuple[Throw, ...]) -> Pending:
    for throw in reversed(throws):
        pending, queued = pending.queued(throw)
        pending = replace(pending, queue=(queued, *pending.queue))
    return pending


def _throws_rolled(log: Log, steps: Iterable[Step]) -> Iterable[Throw]:
    """With their corrections, although those were undone on the way here."""
    for position, move, before, _ in steps:
        if isinstance(move, Roll) and not before.current.computer:
            later = takewhile(lambda entry: not isinstance(entry, Roll), log.entries[position + 1 :])
            faces = [move.faces, *(entry.faces for entry in later if isinstance(entry, Correct))][-1]
            yield Throw(faces, move.source, move.kept, runners_up=move.runners_up, picture=move.picture)

"""Holds what a backup brings to the rules and limits of play."""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from multiprocessing import get_context, parent_process
from multiprocessing.process import BaseProcess
from typing import cast

from msgspec import structs

from kismet_table.engine.errors import BadInput, KismetError
from kismet_table.engine.game.moves import MAX_PLAYERS, Refill, Score, Write
from kismet_table.engine.game.stored import namings
from kismet_table.scorekeeper.people import ID_BYTES, Arrived, PeopleEntry, Renamed
from kismet_table.scorekeeper.players import LONGEST_NAME, checked_name
from kismet_table.scorekeeper.storage.adding import Packed
from kismet_table.scorekeeper.storage.papers import checked_time
from kismet_table.scorekeeper.storage.results import Summary, summary_of
from kismet_table.scorekeeper.storage.saved import StoredGame

WORKED_OUT = frozenset({Score, Write, Refill})  # the moves that a replay takes at their word
LARGEST_COUNT = 2**53
WORTH_A_PROCESS = 2_000_000  # characters of logs: a hundred games of four
CORES = min(4, os.cpu_count() or 1)
NO_WORKERS = (BrokenExecutor, OSError)  # a computer that is short of memory can still restore

Vetting = Callable[[Sequence[StoredGame]], Iterator[Packed | None]]  # the work begins with the call


def vetted(game: StoredGame) -> Packed | None:
    """Without the throws that were waiting, which belong to another evening. None if it is unfit."""
    try:
        return Packed.of(*_checked(game))
    except KismetError:
        return None


@contextmanager
def vetting_on_all_cores() -> Iterator[Vetting]:
    """Replaying is most of a restore. Other processes do it sooner, and leave this one free for taps."""
    with ExitStack() as started:

        @cache
        def workers() -> Executor:
            pool = ProcessPoolExecutor(CORES, get_context("spawn"), _end_with_parent)
            started.callback(pool.shutdown, cancel_futures=True)
            return pool

        def begin(games: Sequence[StoredGame]) -> Iterator[Packed | None]:
            verdicts: Iterator[Packed | None] = iter(())
            if sum(len(game.moves) for game in games) > WORTH_A_PROCESS:
                with suppress(*NO_WORKERS):
                    verdicts = workers().map(vetted, games, chunksize=20)
            return (_next_or_here(verdicts, game) for game in games)

        yield begin


def _next_or_here(verdicts: Iterator[Packed | None], game: StoredGame) -> Packed | None:
    try:
        return next(verdicts)
    except (StopIteration, *NO_WORKERS):
        return vetted(game)


def _end_with_parent() -> None:
    """Even if that is killed. Ctrl-C reaches every process, and is the parent's to answer."""

    def watch() -> None:
        cast(BaseProcess, parent_process()).join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _checked(game: StoredGame) -> tuple[StoredGame, Summary]:
    follows = game.follows and checked_time(game.follows)
    game = structs.replace(game, started=checked_time(game.started), follows=follows, pending="{}")
    if len(game.identity) > 2 * ID_BYTES or not 0 <= game.corrections < LARGEST_COUNT:
        raise BadInput("No release saves a game so.")
    if paper := game.paper:
        if checked_time(paper.started) != game.started or not all(
            s.person or s.computer for s in paper.players
        ):
            raise BadInput("No release saves a paper game so.")
        _check_names(seat.name for seat in paper.players)
        game = structs.replace(game, moves="", hints="[]", hinted=None, follows="")
        return game, summary_of(game)
    saved = game.opened()
    log = saved.play.log
    for step in log.steps:
        if type(step.move) in WORKED_OUT:
            step.before.check_worked_out(step.move)
    seats = namings(log.entries)
    _check_names(seat.name for seat in seats)
    if not all(0 <= seat.player <= MAX_PLAYERS and len(seat.person or "") <= 2 * ID_BYTES for seat in seats):
        raise BadInput("There is no such player in this game.")
    if not (game.moves.endswith("\n") and 0 <= (log.start.seed or 0) < LARGEST_COUNT):
        raise BadInput("No release saves a game so.")
    game = game.holding(saved, game.moves)
    return game, summary_of(game, saved)


def check_people(entries: Iterable[PeopleEntry]) -> None:
    for entry in entries:
        if isinstance(entry, Arrived | Renamed):
            _check_names([entry.name])
        if entry.count >= LARGEST_COUNT or isinstance(entry, Arrived) != (entry.id == entry.person):
            raise BadInput("No release saves a person so.")


def _check_names(names: Iterable[str]) -> None:
    for name in names:
        checked_name(name)
        if len(name) > LONGEST_NAME:  # before it is trimmed, too
            raise BadInput(f"A name must have 1 to {LONGEST_NAME} characters.")

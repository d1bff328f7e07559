"""Holds what a backup brings to the rules and limits of play."""

from collections.abc import Iterable

from msgspec import structs

from kismet_table.engine.errors import BadInput
from kismet_table.engine.game.moves import MAX_PLAYERS, Refill, Score, Write
from kismet_table.engine.game.stored import namings
from kismet_table.scorekeeper.people import ID_BYTES, Arrived, PeopleEntry, Renamed
from kismet_table.scorekeeper.players import LONGEST_NAME, checked_name
from kismet_table.scorekeeper.storage.papers import checked_time
from kismet_table.scorekeeper.storage.results import Summary, summary_of
from kismet_table.scorekeeper.storage.saved import StoredGame

WORKED_OUT = frozenset({Score, Write, Refill})  # the moves that a replay takes at their word
LARGEST_COUNT = 2**53


def vetted(game: StoredGame) -> tuple[StoredGame, Summary]:
    """Without the throws that were waiting, which belong to another evening. Raises a KismetError."""
    game = structs.replace(game, started=checked_time(game.started), pending="{}")
    if len(game.identity) > 2 * ID_BYTES or not 0 <= game.corrections < LARGEST_COUNT:
        raise BadInput("No release saves a game so.")
    if paper := game.paper:
        if checked_time(paper.started) != game.started or not all(
            s.person or s.computer for s in paper.players
        ):
            raise BadInput("No release saves a paper game so.")
        _check_names(seat.name for seat in paper.players)
        game = structs.replace(game, moves="", hints="[]", hinted=None)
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

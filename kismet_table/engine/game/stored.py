"""A log's entries as saved games hold them: one line of JSON for each move."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, cast

import msgspec
from msgspec import structs

from kismet_table.engine.errors import BadInput
from kismet_table.engine.game.moves import MAX_PLAYERS, Entry, Join, Move, Rename, Roll, Seat, Start, Undo
from kismet_table.engine.game.rules import Rules
from kismet_table.engine.game.throw import Source

FORMAT = 1  # the database's has risen since, but only with new kinds of entry and optional fields

Naming = Seat | Join | Rename  # what gives a player their name
NAMING_ENTRIES = frozenset({Start, Join, Rename})


class _Start(msgspec.Struct, tag="start", omit_defaults=True):
    format: int
    players: tuple[Seat, ...]
    rules: list[str]
    first: int
    seed: int | None = None

    def __post_init__(self) -> None:
        if self.format > FORMAT:
            raise BadInput("This game was saved by a newer Kismet Table; update to open it.")


class _Respell(msgspec.Struct, tag="respell"):
    """How release 1.1 renamed a person in every game. It is no move, so Undo passes over it."""

    seat: int
    name: str


_LINES = msgspec.json.Decoder(list[_Start | Move | Undo | _Respell])


def to_line(move: Iterable[Entry]) -> str:
    return json.dumps([_plain(entry) for entry in move], separators=(",", ":")) + "\n"


def from_lines(text: str) -> list[list[Entry]]:
    """The entries of each move. Raises BadInput for anything that no release could have written."""
    try:
        moves: list[list[Any]] = _LINES.decode_lines(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise BadInput(f"A saved move cannot be read: {error!s:.80}.") from None
    kinds = list(map(type, chain.from_iterable(moves)))
    if kinds.count(_Start) != 1 or not moves[0] or kinds[0] is not _Start:
        raise BadInput("A game's log must begin with its players.")
    start = moves[0][0]
    moves[0][0] = Start(start.players, Rules.parse(start.rules), start.first, start.seed)
    return _respelled(moves) if _Respell in kinds else moves


def renamed(entry: Entry, change: Callable[[Naming], Naming]) -> Entry:
    """With each name that it gives changed so."""
    if isinstance(entry, Start):
        return replace(entry, seats=tuple(cast(Seat, change(seat)) for seat in entry.seats))
    return cast(Entry, change(entry)) if isinstance(entry, Join | Rename) else entry


def namings(entries: Iterable[Entry]) -> list[Naming]:
    found: list[Any] = [entry for entry in entries if type(entry) in NAMING_ENTRIES]
    return [naming for entry in found for naming in (entry.seats if type(entry) is Start else [entry])]


def _respelled(moves: Sequence[Sequence[Entry | _Respell]]) -> list[list[Entry]]:
    """Each respelling goes into the entry that had given the seat its name."""
    seats: dict[int, list[Naming]] = {}  # by player, the namings that stand
    standing: list[Entry] = []
    names: dict[int, str] = {}
    try:
        for entry in chain.from_iterable(moves):
            if isinstance(entry, _Respell):
                names[id(list(seats.values())[entry.seat][-1])] = entry.name
            elif isinstance(entry, Undo):
                for naming in namings([standing.pop()]):
                    seats[naming.player].pop()
                seats = {player: each for player, each in seats.items() if each}
            else:
                standing.append(entry)
                for naming in namings([entry]):
                    seats.setdefault(naming.player, []).append(naming)
                if len(seats) > MAX_PLAYERS:
                    raise IndexError
    except IndexError:
        raise BadInput("There is no such player in this game.") from None

    def respelled(naming: Naming) -> Naming:
        return structs.replace(naming, name=names.get(id(naming), naming.name))

    return [[renamed(each, respelled) for each in move if not isinstance(each, _Respell)] for move in moves]


def _plain(entry: Entry) -> dict[str, Any]:
    saved = (
        _Start(FORMAT, entry.seats, entry.rules.ids, entry.first, entry.seed)
        if isinstance(entry, Start)
        else entry
    )
    fields: dict[str, Any] = msgspec.to_builtins(saved)
    if isinstance(entry, Roll) and (entry.picture is None or entry.source is not Source.PHOTO):
        del fields["picture"]
    return fields

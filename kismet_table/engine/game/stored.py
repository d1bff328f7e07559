"""A log's entries as saved games hold them: one line of JSON for each move."""

import json
from collections.abc import Iterable
from typing import Any

import msgspec

from kismet_table.engine.errors import BadInput
from kismet_table.engine.game.moves import Entry, Move, Respell, Seat, Start, Undo
from kismet_table.engine.game.rules import Rules

FORMAT = 1  # the database's has risen since, but only with new kinds of entry


class _Start(msgspec.Struct, tag="start", omit_defaults=True):
    format: int
    players: tuple[Seat, ...]
    rules: list[str]
    first: int
    seed: int | None = None

    def __post_init__(self) -> None:
        if self.format > FORMAT:
            raise BadInput("This game was saved by a newer Kismet Table; update to open it.")


_LINE = msgspec.json.Decoder(list[_Start | Move | Undo | Respell])


def to_line(move: Iterable[Entry]) -> str:
    """In ASCII, whatever the names are, so that any other byte in a log shows damage."""
    return json.dumps([_plain(entry) for entry in move], separators=(",", ":")) + "\n"


def from_line(line: str) -> list[Entry]:
    """Raises BadInput for anything that `to_line` could not have written."""
    try:
        entries = _LINE.decode(line)
    except msgspec.DecodeError:
        raise BadInput(f"A saved move cannot be read: {line!r:.80}.") from None
    return [
        Start(each.players, Rules.parse(each.rules), each.first, each.seed)
        if isinstance(each, _Start)
        else each
        for each in entries
    ]


def _plain(entry: Entry) -> dict[str, Any]:
    saved = (
        _Start(FORMAT, entry.seats, entry.rules.ids, entry.first, entry.seed)
        if isinstance(entry, Start)
        else entry
    )
    return {key: value for key, value in msgspec.to_builtins(saved).items() if key != "picture"}

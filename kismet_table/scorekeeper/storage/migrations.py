"""Reads a database of format 1 or 2, which may be damaged, into today's records. It never writes to it.

Those formats had the tables `games`, `logs`, `results`, `settings` and `in_play`. Format 2 added a checksum
to each row of `results`, the settings again in `spare_settings`, and daily copies.
"""

import json
import sqlite3
import zlib
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import structs

from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.moves import Edit
from kismet_table.engine.game.stored import to_line
from kismet_table.scorekeeper.storage.backups import copies_in
from kismet_table.scorekeeper.storage.database import Changes
from kismet_table.scorekeeper.storage.papers import checked_time
from kismet_table.scorekeeper.storage.records import FAILURES, RecordKind, connect, is_damage
from kismet_table.scorekeeper.storage.results import Summary, records_of, summary_of
from kismet_table.scorekeeper.storage.saved import SavedGame, StoredGame
from kismet_table.scorekeeper.storage.settings import value_of
from kismet_table.scorekeeper.storage.state import InPlay

# Format 1 saved a pending throw's doubts as sentences. The first words found in one give its code.
FORMAT_1_DOUBTS = {
    "is cocked": "cocked",
    "partly covered": "covered",
    "at the edge": "cut_off",
    "may be a die": "stray",
    "pip color does not fit": "color",
    "too dark": "dark",
    "is blurred": "blurred",
    "too small": "small",
    "Put the spares away": "too_many",
    "Bring the rest": "too_few",
    "seen, not five": "too_few",
    "only moved": "maybe_moved",
    "Not every die": "which_kept",
    "The tray saw": "tray_color",
    "was disconnected": "maybe_old",
    "extra turn": "extra_turn",
    "has moved on": "too_late",
    "could not be saved": "not_saved",
}
SEALED = (
    "game, seat, name, boxes, bonus, total, kismets, edited, left_early, over, won, solo, early, computer,"
    " twin, seats, started, house_rules"
)
UNKNOWN_TIME = "1970-01-01T00:00:00+00:00"


class Loss(NamedTuple):
    game: int
    started: str
    players: tuple[str, ...]
    whole: bool  # or else only its later moves


@dataclass(slots=True)
class Migration:
    records: Changes = field(default_factory=dict)
    summaries: list[Summary] = field(default_factory=list)
    losses: list[Loss] = field(default_factory=list)
    damaged: bool = False


class _Sealed(NamedTuple):
    """A game's cards, from rows whose checksums are right."""

    started: str
    names: tuple[str, ...]
    cards: list[dict[str, int]]
    over: bool


def read(path: Path, number: int) -> Migration:
    with closing(connect(path)) as reader:
        reader.execute("PRAGMA writable_schema = ON")  # so that a file which is cut short can be read
        return _Reading(reader, number, path.parent).migration()


def rows_of(reader: sqlite3.Connection, query: str, *values: object) -> tuple[list[Any], bool]:
    """The rows, and whether that is all. A query with ORDER BY that meets damage is tried backwards too."""
    rows: list[Any] = []
    for attempt in (query, f"{query} DESC") if "ORDER BY" in query else (query,):
        try:
            for row in reader.execute(attempt, values):
                rows.append(row)
        except FAILURES as error:
            if not is_damage(error):
                raise
        else:
            return rows, attempt is query
    return rows, False


class _Reading:
    def __init__(self, reader: sqlite3.Connection, number: int, folder: Path) -> None:
        self._reader, self._format, self._folder = reader, number, folder
        self._found = Migration()
        self._openings: Counter[str] = Counter()

    def migration(self) -> Migration:
        found = self._found
        found.damaged |= self._rows("PRAGMA quick_check(1)") != [("ok",)]
        found.damaged |= self._rows("PRAGMA user_version") != [(self._format,)]
        scans = ("games ORDER BY id", "logs ORDER BY game", "results ORDER BY game")
        ids = {key for scan in scans for (key,) in self._rows(f"SELECT {scan.split()[-1]} FROM {scan}")}
        hurt = {}
        for game_id in sorted(key for key in ids if isinstance(key, int)):
            game, sealed = self._game(game_id), self._sealed(game_id)
            if game.started != UNKNOWN_TIME and (saved := _opened(game)) and _agrees(saved, sealed):
                self._take(game, saved)
            else:
                hurt[game_id] = game, sealed
        found.damaged |= bool(hurt)
        settings = self._settings()
        if found.damaged:
            settings = self._mend(hurt) | settings
        found.records |= {(RecordKind.SETTING, key): text.encode() for key, text in settings.items()}
        found.records |= self._in_play().records
        return found

    def _rows(self, query: str, *values: object) -> list[Any]:
        rows, whole = rows_of(self._reader, query, *values)
        self._found.damaged |= not whole
        return rows

    def _game(self, game_id: int) -> StoredGame:
        """Whatever is left of it."""
        logs = self._rows("SELECT moves FROM logs WHERE game = ?", game_id)
        game = StoredGame(UNKNOWN_TIME, game_id, moves=str(logs[0][0]) if logs else "")
        flags = "demo, deleted" if self._format > 1 else "0, 0"
        query = f"SELECT started, virtual, hints, pending, {flags} FROM games WHERE id = ?"
        for started, virtual, hints, pending, demo, deleted in self._rows(query, game_id):
            pending = str(pending) if self._format > 1 else _doubts_as_codes(str(pending))
            game = StoredGame(
                UNKNOWN_TIME,
                game_id,
                bool(virtual),
                str(hints),
                pending,
                bool(demo),
                bool(deleted),
                game.moves,
            )
            with suppress(KismetError):
                checked_time(str(started))
                game = structs.replace(game, started=started)
        return game

    def _sealed(self, game_id: int) -> _Sealed | None:
        if self._format == 1:
            return None
        rows = self._rows(f"SELECT {SEALED}, checksum FROM results WHERE game = ?", game_id)
        intact = [
            dict(zip(SEALED.split(", "), row, strict=True))
            for *row, checksum in rows
            if zlib.crc32(msgspec.json.encode(row)) == checksum
        ]
        if not intact or len(intact) != intact[0]["seats"]:
            return None
        names, cards = tuple(row["name"] for row in intact), [json.loads(row["boxes"]) for row in intact]
        return _Sealed(intact[0]["started"], names, cards, bool(intact[0]["over"]))

    def _settings(self) -> dict[str, str]:
        tables = ("spare_settings", "settings") if self._format > 1 else ("settings",)
        rows = chain.from_iterable(self._rows(f"SELECT key, value FROM {table}") for table in tables)
        return {str(key): str(text) for key, text in rows if value_of(str(text)) is not None}

    def _in_play(self) -> InPlay:
        on_offer = [summary.id for summary in self._found.summaries if not summary.deleted]
        match self._rows("SELECT game, version FROM in_play"):
            case [(int(game_id), int(version))]:
                return InPlay(game_id if game_id in on_offer else None, version)
        return InPlay(max(on_offer, default=None))

    def _take(self, game: StoredGame, saved: SavedGame) -> None:
        game = game.identified(self._openings)
        self._found.summaries.append(summary := summary_of(game, saved))
        self._found.records |= records_of(game, summary)

    def _mend(self, hurt: dict[int, tuple[StoredGame, _Sealed | None]]) -> dict[str, str]:
        """Takes each hurt or missing game as well as the daily copies allow. Returns their settings."""
        whole = {summary.id for summary in self._found.summaries}
        copied: dict[int, list[StoredGame]] = defaultdict(list)
        settings: dict[str, str] = {}
        for copy in copies_in(self._folder):
            with suppress(KismetError):
                settings = copy.settings() | settings
                for game in filter(None, copy.games()):
                    if game.id not in whole and game not in copied[game.id]:
                        copied[game.id].append(game)
        for game_id in sorted(hurt.keys() | copied.keys()):
            game, sealed = hurt.get(game_id) or (copied[game_id][0], None)
            if game.started == UNKNOWN_TIME and copied[game_id]:
                game = structs.replace(copied[game_id][0], moves=game.moves)
            game = structs.replace(game, started=sealed.started if sealed else game.started)
            logs = [copy.moves for copy in copied[game_id] if copy.started == game.started]
            best = _best(game, logs, sealed)
            if best:
                self._take(*best)
            if not (best and _agrees(best[1], sealed) and (sealed or len(best[0].moves) >= len(game.moves))):
                names = tuple(each.name for each in best[1].play.game.players) if best else ()
                self._found.losses.append(
                    Loss(game_id, game.started, sealed.names if sealed else names, not best)
                )
        return settings


def _best(
    game: StoredGame, copies: Iterable[str], sealed: _Sealed | None
) -> tuple[StoredGame, SavedGame] | None:
    """Of its own log, its copies, and each copy with the rest of its own log."""
    logs = [*chain.from_iterable((copy + game.moves[len(copy) :], copy) for copy in copies), game.moves]
    readable = filter(None, (_readable(structs.replace(game, moves=log)) for log in logs))
    best = max(readable, key=lambda each: (_agrees(each[1], sealed), len(each[0].moves)), default=None)
    if best and sealed and not _agrees(best[1], sealed):
        # A flipped bit changed some points, and the cards knew better.
        edits = [
            to_line([Edit(player.id, Box(box), points)])
            for player, card in zip(best[1].play.game.players, sealed.cards, strict=False)
            for box, points in card.items()
            if player.card.boxes.get(Box(box), points) != points
        ]
        return _readable(structs.replace(best[0], moves=best[0].moves + "".join(edits)))
    return best


def _readable(game: StoredGame) -> tuple[StoredGame, SavedGame] | None:
    """As far as it replays."""
    lines = game.moves.splitlines(keepends=True)

    def first(count: int) -> StoredGame:
        return structs.replace(
            game, moves="".join(lines[:count]), pending=game.pending if count == len(lines) else "{}"
        )

    game = first(bisect_left(range(1, len(lines) + 1), True, key=lambda count: not _opened(first(count))))
    return (game, saved) if (saved := _opened(game)) else None


def _opened(game: StoredGame) -> SavedGame | None:
    with suppress(KismetError):
        return game.opened() if game.moves.endswith("\n") else None
    return None


def _agrees(saved: SavedGame, sealed: _Sealed | None) -> bool:
    game = saved.play.game
    cards = [dict(player.card.boxes) for player in game.players]
    return not sealed or (cards, game.over, saved.started) == (sealed.cards, sealed.over, sealed.started)


def _doubts_as_codes(pending: str) -> str:
    def coded(record: dict[str, Any]) -> dict[str, Any]:
        if "doubts" not in record:
            return record
        codes = (
            next((code for words, code in FORMAT_1_DOUBTS.items() if words in sentence), "weak")
            for sentence in record["doubts"]
        )
        return record | {"doubts": list(dict.fromkeys(codes))}

    with suppress(TypeError, ValueError):
        return json.dumps(json.loads(pending, object_hook=coded))
    return pending

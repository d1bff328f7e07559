"""Builds a new database from all that is left of a damaged one, and from the automatic copies."""

import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.stored import from_line
from kismet_table.scorekeeper.storage.backups import KEY_SETTING, copies_in
from kismet_table.scorekeeper.storage.database import Database, is_damaged, open_for_reading, unusable
from kismet_table.scorekeeper.storage.pages import rows_in
from kismet_table.scorekeeper.storage.results import ResultRow, read_results, results_of, write_results
from kismet_table.scorekeeper.storage.saved import StoredGame
from kismet_table.scorekeeper.storage.settings import write_setting

COMPANIONS = ("-wal", "-shm")  # the write-ahead log holds the latest moves, so it goes where the file goes


class Loss(NamedTuple):
    game: int
    started: str
    players: tuple[str, ...]
    whole: bool  # or else only its later moves


class Salvaged(NamedTuple):
    kept_as: Path | None  # the damaged file, unless it was gone
    games: int
    losses: list[Loss]
    has_key: bool


@dataclass(slots=True)
class _Remains:
    games: dict[int, StoredGame] = field(default_factory=dict)  # without their moves
    logs: dict[int, str] = field(default_factory=dict)
    torn: set[int] = field(default_factory=set)  # the logs that lack their end
    results: dict[int, list[ResultRow]] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    in_play: tuple[int, int] | None = None


def needs_salvage(path: Path) -> bool:
    """Beside automatic copies, a file that is gone or empty is a loss, and no first start."""
    if path.is_file() and path.stat().st_size:
        return is_damaged(path)
    return any(copies_in(path.parent))


def salvage(path: Path) -> Salvaged:
    """The damaged file is replaced only by a whole new one, so a kill on the way loses nothing more."""
    try:
        remains = _remains_of(path) if path.exists() else _Remains()
        _add_copies(remains, path.parent)
        fresh = path.with_suffix(".part")
        for ending in ("", *COMPANIONS):
            Path(f"{fresh}{ending}").unlink(missing_ok=True)
        with closing(Database(fresh)) as database, database.writing() as writer:
            games, losses = _rebuild(writer, remains)
        aside = _set_aside(path)
        fresh.replace(path)
    except OSError as error:
        raise unusable(path, error) from error
    return Salvaged(aside, games, losses, KEY_SETTING in remains.settings)


def _remains_of(path: Path) -> _Remains:
    """Each table's rows have a shape of their own. Format 1's games lack the last two columns."""
    remains = _Remains()
    for rowid, values in rows_in(path):
        match values:
            case [None, str(moves)]:
                remains.logs[rowid] = _readable(moves)
                if remains.logs[rowid] != moves:
                    remains.torn.add(rowid)
            case [None, str(started), str(), int(virtual), str(hints), str(pending), *flags]:
                demo, deleted = map(bool, (*flags, 0, 0)[:2])
                remains.games[rowid] = StoredGame(
                    rowid, started, bool(virtual), hints, pending, demo, deleted
                )
            case [str(key), str(value)]:
                remains.settings[key] = value
            case [None, int(game), int(version)]:
                remains.in_play = game, version
    with suppress(sqlite3.Error), closing(open_for_reading(path.absolute())) as reader:
        for game_id in remains.games.keys() | remains.logs.keys():
            with suppress(sqlite3.Error):
                remains.results[game_id] = read_results(reader, game_id)
    return remains


def _readable(moves: str) -> str:
    lines = moves.splitlines(keepends=True)
    for place, line in enumerate(lines):
        try:
            from_line(line if line.endswith("\n") else "")
        except KismetError:
            return "".join(lines[:place])
    return moves


def _add_copies(remains: _Remains, folder: Path) -> None:
    for copy in copies_in(folder):
        with suppress(KismetError):
            remains.settings = copy.settings() | remains.settings
            for game in copy.games():
                known = remains.games.setdefault(game.id, structs.replace(game, moves="", pending="{}"))
                log = remains.logs.get(game.id, "")
                if known.started == game.started and game.moves.startswith(log) and game.moves != log:
                    remains.logs[game.id] = _readable(game.moves)
                    remains.torn.add(game.id)  # until it is seen to be as long as it was


def _rebuild(writer: sqlite3.Connection, remains: _Remains) -> tuple[int, list[Loss]]:
    saved, losses = [], []
    started = datetime.now(UTC).isoformat(timespec="seconds")
    for game_id in sorted(remains.games.keys() | remains.logs.keys()):
        summary = remains.results.get(game_id, [])
        # A game that has lost its date takes that of the game before it.
        game = remains.games.get(game_id) or StoredGame(game_id, summary[0].started if summary else started)
        started = game.started
        game = structs.replace(game, moves=remains.logs.get(game_id, ""))
        is_intact = bool(game.moves and summary) and game_id not in remains.torn
        results = summary if is_intact and len(summary) == summary[0].seats else _replayed(game)
        players = tuple(row.name for row in results or summary)
        if not results:
            losses.append(Loss(game_id, started, players, whole=True))
            continue
        if game_id in remains.torn and not _as_far_on(results, summary):
            losses.append(Loss(game_id, started, players, whole=False))
            game = structs.replace(game, pending="{}")
        game.insert(writer, results[0].house_rules)
        write_results(writer, results)
        saved.append(game)
    for key, value in remains.settings.items():
        write_setting(writer, key, value)
    on_offer = [game.id for game in saved if not game.deleted]
    in_play, version = remains.in_play or (max(on_offer, default=0), 0)
    writer.execute(
        "INSERT INTO in_play VALUES (1, ?, ?)", (in_play if in_play in on_offer else 0, version + 1)
    )
    return len(saved), losses


def _replayed(game: StoredGame) -> list[ResultRow]:
    try:
        return results_of(game.opened())
    except KismetError:
        return []


def _as_far_on(results: list[ResultRow], summary: list[ResultRow]) -> bool:
    if not summary:
        return bool(results[0].over)
    return [(row.boxes, row.over) for row in results] == [(row.boxes, row.over) for row in summary]


def _set_aside(path: Path) -> Path | None:
    names = (path.with_name(f"{path.stem}-damaged-{number}{path.suffix}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    if path.exists():
        shutil.copyfile(path, aside)
    for ending in COMPANIONS:
        if (part := Path(f"{path}{ending}")).exists():
            part.replace(f"{aside}{ending}")
    return aside if path.exists() else None

"""At the start, makes both files whole and alike: from each other, from an earlier format, or from nothing.

A file is only ever replaced by a whole one, and is kept under another name, so a kill loses nothing.
"""

import logging
import secrets
import shutil
import sqlite3
import stat
from collections import Counter
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import structs

from kismet_table.engine.errors import KismetError
from kismet_table.engine.files import first_free, replacing
from kismet_table.scorekeeper.errors import UnusableDatabase
from kismet_table.scorekeeper.people import People, PeopleEntry
from kismet_table.scorekeeper.storage import migrations, records
from kismet_table.scorekeeper.storage.archive import pack
from kismet_table.scorekeeper.storage.backups import COPIES, copies_in
from kismet_table.scorekeeper.storage.database import Changes, files_of
from kismet_table.scorekeeper.storage.migrations import Loss
from kismet_table.scorekeeper.storage.records import (
    FAILURES,
    FORMAT,
    SCHEMA,
    Key,
    RecordKind,
    Row,
    connect,
    is_damage,
)
from kismet_table.scorekeeper.storage.results import Summary, records_of, summary_of
from kismet_table.scorekeeper.storage.roster import ENTRY, people_records, settled
from kismet_table.scorekeeper.storage.saved import StoredGame
from kismet_table.scorekeeper.storage.settings import KEY_SETTING
from kismet_table.scorekeeper.storage.state import IN_PLAY, ORIGIN, InPlay

SLOW_TO_MIGRATE = 10_000_000  # bytes: some 500 games
# The write-ahead log holds the latest moves, so it goes where the file goes.
WAL, SHARED_MEMORY = "-wal", "-shm"
# Bytes 18 and 19 of a file in WAL mode. With others it may still be read, but never written.
WRITABLE = slice(18, 20), b"\2\2"


class Condition(Enum):
    NONE_YET = auto()
    WHOLE = auto()
    DAMAGED = auto()
    OLDER = auto()


class Salvaged(NamedTuple):
    kept: list[Path]  # the damaged files; none, where they were gone
    from_other: bool  # one file was whole, so nothing is lost
    games: int
    losses: list[Loss]
    has_key: bool
    left_out: Path | None = None  # a backup of the second file's games, where the first was another table's


@dataclass(slots=True)
class _Found:
    """What one file holds."""

    path: Path
    rows: list[Row] = field(default_factory=list)  # those that are intact
    sound: bool = False
    format: int = FORMAT

    def bodies(self, kind: RecordKind) -> dict[Key, bytes]:
        return {row.key: row.body for row in self.rows if row.kind == kind and row.body}


def keep_private(folder: Path) -> None:
    """It holds the family's key, and perhaps a camera's password. One like /tmp is left alone."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        mode = stat.S_IMODE(folder.stat().st_mode)
        if mode & 0o077 and not mode & stat.S_ISVTX:
            folder.chmod(mode & ~0o077)


def needs_salvage(path: Path) -> bool:
    """Unless both files are sound and alike. SQLite does the work, so other threads run meanwhile."""
    first, second = files_of(path)
    try:
        with closing(connect(first)) as reader, closing(connect(second)) as other:
            if not (_is_sound(reader, first) and _is_sound(other, second)):
                return True
            reader.execute("ATTACH ? AS other", (records.address(second, "ro"),))
            counts = reader.execute(
                "SELECT (SELECT count(*) FROM main.records), (SELECT count(*) FROM other.records), count(*)"
                " FROM main.records AS one CROSS JOIN other.records AS two ON two.serial = one.serial"
                " AND (+two.kind, +two.key) = (+one.kind, +one.key)"
                " AND (two.body, two.checksum) = (one.body, one.checksum)"
            ).fetchone()
            return len(set(counts)) > 1 or _format(reader) != FORMAT or _format(other) != FORMAT
    except (*FAILURES, OSError):
        return True


def condition_of(path: Path) -> Condition:
    """For a check-up, which changes nothing."""
    first, second = map(_read, files_of(path))
    if first.format < FORMAT:
        return Condition.OLDER
    if not (first.path.exists() or second.path.exists()):
        return Condition.NONE_YET
    return Condition.WHOLE if first.sound and second.sound else Condition.DAMAGED


def has_our_format(path: Path) -> bool:
    try:
        with closing(connect(path)) as reader:
            return _format(reader) == FORMAT
    except FAILURES as error:
        raise records.unusable(path.parent, error) from error


def salvage(path: Path) -> Salvaged | None:
    """Returns what the family should hear of, if anything."""
    folder = path.absolute().parent
    try:
        first, second = map(_read, files_of(path))
        for draft in (*folder.glob(".*.part"), *folder.glob(f"{COPIES}/.*.part")):
            draft.unlink()
        return _migrate(first, second) if first.format < FORMAT else _mend(first, second)
    except (*FAILURES, OSError) as error:
        raise records.unusable(folder, error) from error


def _migrate(first: _Found, second: _Found) -> Salvaged | None:
    if first.path.stat().st_size > SLOW_TO_MIGRATE:
        logging.getLogger(__name__).warning("Bringing the saved games up to date. This is needed only once.")
    old = migrations.read(first.path, first.format)
    changes = dict(old.records)
    names: dict[str, str] = {}
    for summary in sorted(old.summaries, key=lambda each: (each.started, each.id)):
        names |= summary.names  # under their latest spelling
    changes |= people_records(People().arrivals(names))
    kept_as = (
        f"{first.path.stem}-{'damaged-{}' if old.damaged else f'format-{first.format}'}{first.path.suffix}"
    )
    if not old.damaged and first.path.with_name(kept_as).exists():
        kept_as = f"{first.path.stem}-format-{first.format}-{{}}{first.path.suffix}"
    rows = _with(changes, [])
    left_out = _back_up_others(second, _Found(first.path, rows))  # left from before a return to that release
    names_aside = {second.path: None if second.sound else _damaged_name(second.path), first.path: kept_as}
    aside = _install(rows, names_aside)
    kept = aside[-1:] if old.damaged else []
    has_key = (RecordKind.SETTING, KEY_SETTING) in changes
    return (
        Salvaged(kept, False, len(old.summaries), old.losses, has_key, left_out) if kept or left_out else None
    )


def _have_parted(first: _Found, second: _Found) -> bool:
    """As when the first was brought from another computer, even one that began with a copy of this folder."""
    origins = {found.bodies(ORIGIN[0]).get(ORIGIN[1]) for found in (first, second)}
    rows = {*first.rows, *second.rows}
    if len(origins - {None}) > 1 or len({row.serial for row in rows}) < len(rows):
        return True
    ours, theirs = first.bodies(RecordKind.GAME), second.bodies(RecordKind.GAME)
    for key in ours.keys() & theirs.keys():
        if ours[key] != theirs[key]:
            one, other = (StoredGame.unpack(0, games[key]) for games in (ours, theirs))
            in_line = one.moves.startswith(other.moves) or other.moves.startswith(one.moves)
            if one.identity != other.identity or not in_line:
                return True
    return False


def _back_up_others(second: _Found, first: _Found) -> Path | None:
    """If the second file has games that the first lacks, the family can restore them from this."""
    games = second.bodies(RecordKind.GAME)
    if set(games.values()) <= set(first.bodies(RecordKind.GAME).values()):
        return None
    people = map(ENTRY.decode, second.bodies(RecordKind.PEOPLE).values())
    path = first_free(second.path.parent, "games-replaced-{}.zip")
    with replacing(path) as draft, draft.open("wb") as file:
        pack(file, (StoredGame.unpack(int(key), games[key]) for key in sorted(games)), people, {}, (), "")
    return path


def _damaged_name(path: Path) -> str:
    return f"{path.stem}-damaged-{{}}{path.suffix}"


def _mend(first: _Found, second: _Found) -> Salvaged | None:
    left_out = None
    if _have_parted(first, second):
        left_out, second.rows = _back_up_others(second, first), []
    rows = records.latest([*first.rows, *second.rows])
    for found in (first, second):
        # One that only lacks the latest changes was cut off by a kill.
        reached = max((row.serial for row in found.rows), default=0)
        serials = {row.serial for row in found.rows}
        found.sound &= all(row.serial in serials for row in rows if row.serial <= reached)
    stale = [found for found in (second, first) if not (found.sound and found.rows == rows)]
    losses: list[Loss] = []
    if len(stale) == 2:
        rows, losses = _refilled(rows, first.path.parent)
    names = {each.path: None if each.sound else _damaged_name(each.path) for each in stale}
    kept = _install(rows, names)
    games = sum(row.kind == RecordKind.GAME and bool(row.body) for row in rows)
    if not left_out and (not (games or kept) or (second.sound and first not in stale)):
        return None
    has_key = any((row.kind, row.key) == (RecordKind.SETTING, KEY_SETTING) for row in rows)
    return Salvaged(kept, len(stale) == 1, games, losses, has_key, left_out)


def _refilled(rows: list[Row], folder: Path) -> tuple[list[Row], list[Loss]]:
    """Neither file is whole, so the daily copies fill the gaps."""
    have = {(row.kind, row.key): row.body for row in rows}
    summaries = {
        key: msgspec.json.decode(body, type=Summary)
        for (kind, key), body in have.items()
        if kind == RecordKind.SUMMARY and body
    }
    changes: Changes = {}
    entries: list[PeopleEntry] = []
    for copy in copies_in(folder):
        with suppress(KismetError):
            entries += (entry for entry in copy.people() if (RecordKind.PEOPLE, entry.id) not in have)
            settings = {(RecordKind.SETTING, key): text.encode() for key, text in copy.settings().items()}
            changes |= {key: text for key, text in settings.items() if key not in have and key not in changes}
            openings: Counter[str] = Counter()
            for game in filter(None, copy.games()):
                game = game.identified(openings)
                if (RecordKind.GAME, game.id) not in have and (RecordKind.GAME, game.id) not in changes:
                    changes[RecordKind.GAME, game.id] = game.packed()
    losses = []
    names: dict[str, str] = {}
    for game_id in sorted(
        {int(key) for kind, key in (*have, *changes) if kind in (RecordKind.GAME, RecordKind.SUMMARY)}
    ):
        known, body = summaries.get(game_id), have.get((RecordKind.GAME, game_id))
        summary = known if body else None
        if body != records.GONE and not summary:
            changes[RecordKind.SUMMARY, game_id] = records.GONE
            with suppress(KismetError, KeyError):
                game = StoredGame.unpack(game_id, body or changes.pop((RecordKind.GAME, game_id)))
                changes |= records_of(game, summary := summary_of(game))
        if known and (
            summary is None
            or [each.boxes for each in summary.results] != [each.boxes for each in known.results]
        ):
            losses.append(
                Loss(game_id, known.started, tuple(each.name for each in known.results), summary is None)
            )
        if summary:
            names |= summary.names
            summaries[game_id] = summary
        else:
            summaries.pop(game_id, None)
    people = People(
        ENTRY.decode(body) for (kind, _), body in have.items() if kind == RecordKind.PEOPLE and body
    )
    changes |= settled(people, {entry.id: entry for entry in entries}.values(), names)
    playing = msgspec.json.decode(have.get(IN_PLAY, b"{}"), type=InPlay)
    if summaries and (IN_PLAY not in have or playing.game not in (None, *summaries)):
        on_offer = (each.id for each in summaries.values() if not (each.deleted or each.paper))
        changes |= structs.replace(playing, game=max(on_offer, default=None)).records
    return _with(changes, rows), losses


def _with(changes: Changes, rows: list[Row]) -> list[Row]:
    if not any((row.kind, row.key) == ORIGIN for row in rows):
        changes = {ORIGIN: secrets.token_bytes(8)} | changes
    numbered = enumerate(changes.items(), rows[-1].serial + 1 if rows else 1)
    return records.latest([*rows, *(Row.of(serial, *key, body) for serial, (key, body) in numbered)])


def _install(rows: Iterable[Row], files: dict[Path, str | None]) -> list[Path]:
    """Each file in turn, keeping what was there under the name given. Returns those that were kept."""
    kept = []
    for place, name in files.items():
        path = place.resolve()  # a link stays a link, and SQLite keeps the log beside the file itself
        with replacing(path) as draft:
            records.create(draft, rows)
            if name and path.exists() and path.stat().st_size:
                kept.append(aside := first_free(path.parent, name))
                with suppress(FileNotFoundError):
                    shutil.copyfile(f"{path}{WAL}", f"{aside}{WAL}")
                path.rename(aside)
            for ending in ("", WAL, SHARED_MEMORY):
                Path(f"{path}{ending}").unlink(missing_ok=True)
    return kept


def _read(path: Path) -> _Found:
    found = _Found(path)
    if not (path.is_file() and path.stat().st_size):
        return found
    try:
        with closing(connect(path)) as reader:
            reader.execute("PRAGMA writable_schema = ON")  # so that a file which is cut short can be read
            found.format = _format(reader)
            if found.format > FORMAT:
                raise UnusableDatabase(f"{path} was written by a newer Kismet Table; update to open it.")
            if found.format == FORMAT:
                rows, whole = migrations.rows_of(reader, "SELECT * FROM records NOT INDEXED ORDER BY serial")
                found.rows = sorted({row for row in map(Row._make, rows) if row.intact})
                with closing(connect(path)) as strict:
                    found.sound = whole and len(found.rows) == len(rows) and _is_sound(strict, path)
    except TypeError:  # a damaged schema gives rows of another shape
        pass
    except FAILURES as error:
        if not is_damage(error):
            raise records.unusable(path.parent, error) from error
    return found


def _format(reader: sqlite3.Connection) -> int:
    """The number stands twice, so that damage does not pass for a newer release."""
    number, again = (
        reader.execute(f"PRAGMA {name}").fetchone()[0] for name in ("user_version", "application_id")
    )
    tables = {name for (name,) in reader.execute("SELECT name FROM sqlite_master")}
    known = FORMAT
    if tables & {"games", "logs", "results"}:
        known = 2 if "spare_settings" in tables or number == 2 else 1
    is_damaged = again != number and (again not in (0, FORMAT) or (number ^ known).bit_count() == 1)
    return int(number) if number > FORMAT and not is_damaged else known


def _is_sound(reader: sqlite3.Connection, path: Path) -> bool:
    with path.open("rb") as file:
        place, wanted = WRITABLE
        writable = file.read(place.stop)[place] == wanted
    return (
        writable
        and reader.execute("PRAGMA user_version").fetchone()[0] == FORMAT
        and tuple(sql for (sql,) in reader.execute("SELECT sql FROM sqlite_master")) == SCHEMA
        and reader.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
    )

"""One SQLite file of records, each with a checksum. A record that changes gets a new serial number."""

import sqlite3
import zlib
from collections.abc import Iterable
from contextlib import closing
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kismet_table.scorekeeper.errors import UnusableDatabase

FORMAT = 3  # in the file's user_version, and again in its application_id
SCHEMA = (
    "CREATE TABLE records (serial INTEGER PRIMARY KEY, kind TEXT, key, body BLOB, checksum INTEGER)",
    "CREATE UNIQUE INDEX by_key ON records (kind, key)",
    "CREATE INDEX by_kind ON records (kind)",
)
PUT = "REPLACE INTO records VALUES (?, ?, ?, ?, ?)"
GONE = b""  # the body of a record that was removed, which the other copy has to hear of

FLUSHING = "FULL"  # an answered move survives a power cut too
# What sqlite3 raises. An error's message may quote damaged bytes.
FAILURES = (sqlite3.Error, UnicodeDecodeError)
NO_FAULT_OF_THE_FILE = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_BUSY,
)

Key = int | str


class RecordKind(StrEnum):
    GAME = "game"  # by id: a StoredGame
    SUMMARY = "summary"  # by id: what the game adds up to
    NOTE = "note"  # by id: figures that take long to work out
    ERASED = "erased"  # by a game's identity
    PEOPLE = "people"  # by an entry's id
    SETTING = "setting"
    STATE = "state"  # the game on the table, and the files' own affairs


class Row(NamedTuple):
    serial: int
    kind: str
    key: Key
    body: bytes
    checksum: int

    @classmethod
    def of(cls, serial: int, kind: RecordKind, key: Key, body: bytes) -> "Row":
        return cls(serial, kind.value, key, body, _checksum(serial, kind.value, key, body))

    @property
    def intact(self) -> bool:
        return isinstance(self.body, bytes) and self.checksum == _checksum(*self[:4])


def _checksum(serial: int, kind: str, key: Key, body: bytes) -> int:
    return zlib.crc32(body, zlib.crc32(f"{serial} {kind!a} {key!a}".encode()))


def latest(rows: Iterable[Row]) -> list[Row]:
    """Of each key, in the order in which they were written."""
    return sorted({(row.kind, row.key): row for row in sorted(rows, key=_serial)}.values(), key=_serial)


def _serial(row: Row) -> int:
    return row.serial


def create(path: Path, rows: Iterable[Row]) -> None:
    """In a draft, which needs no journal."""
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.executescript(
            f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN; {'; '.join(SCHEMA)};"
            f" PRAGMA user_version = {FORMAT}; PRAGMA application_id = {FORMAT};"
        )
        file.executemany(PUT, rows)
        file.execute("COMMIT")
        file.execute("PRAGMA journal_mode = WAL")


def address(path: Path, mode: str) -> str:
    uri = path.absolute().as_uri()
    # In a URI, a Windows share's host has to be part of the path.
    return (
        uri.replace("file://", "file:////", 1) if path.drive.startswith("\\\\") else uri
    ) + f"?mode={mode}"


def connect(path: Path, mode: str = "ro") -> sqlite3.Connection:
    connection = sqlite3.connect(address(path, mode), uri=True, isolation_level=None, check_same_thread=False)
    # A flipped bit then spoils one value, and not every query that meets it.
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    return connection


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0)
    bad_sector = code in (sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_SHORT_READ)
    return bad_sector or code & 0xFF not in NO_FAULT_OF_THE_FILE


def unusable(folder: Path, error: Exception) -> UnusableDatabase:
    return UnusableDatabase(f"Games cannot be saved in {folder.absolute()}: {cause(error)}.")


def cause(error: Exception) -> str:
    if isinstance(error, OSError):
        return (error.strerror or str(error)).lower()
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL:
            return "the disk is full; free some space and try again"
        case sqlite3.SQLITE_IOERR:
            return "the disk failed; check that it is not full or unplugged"
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return "the folder or its database is read-only; allow writing there"
        case sqlite3.SQLITE_BUSY:
            return "another program has the database open; close it"
    return "the database is damaged; restart Kismet Table, which will mend it"

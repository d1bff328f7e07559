"""The SQLite file: its format, opening it safely, and transactions that are on disk when they end."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from kismet_table.scorekeeper.errors import NotSaved, UnusableDatabase
from kismet_table.scorekeeper.storage.migrations import FORMAT, migrate

TABLES = {
    "settings": "(key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    # One row: the game on the table, and the version that a move must name.
    "in_play": "(id INTEGER PRIMARY KEY CHECK (id = 1), game INTEGER NOT NULL, version INTEGER NOT NULL)",
    "games": "(id INTEGER PRIMARY KEY, started TEXT NOT NULL, rules TEXT NOT NULL, virtual INTEGER NOT NULL,"
    " hints TEXT NOT NULL, pending TEXT NOT NULL)",
    # One line of JSON per move, only ever appended. Apart from `games`, so that listing reads no logs.
    "logs": "(game INTEGER PRIMARY KEY REFERENCES games, moves TEXT NOT NULL)",
    # Each player's card in each game: a summary, rebuilt from the log wherever it is missing.
    "results": "(game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL, name TEXT NOT NULL,"
    " boxes TEXT NOT NULL, bonus INTEGER NOT NULL, total INTEGER NOT NULL, kismets INTEGER NOT NULL,"
    " edited INTEGER NOT NULL, left_early INTEGER NOT NULL, over INTEGER NOT NULL, won INTEGER NOT NULL,"
    " solo INTEGER NOT NULL, PRIMARY KEY (game, seat)) WITHOUT ROWID",
}

DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
COMPANIONS = ("-wal", "-shm")  # the write-ahead log holds the latest moves, so it goes where the file goes


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.set_aside: Path | None = None  # where a damaged file was moved
        self._lock = threading.Lock()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self.path.exists() and self._is_damaged():
                self.set_aside = _set_aside(self.path)
            self._writer = _open_for_writing(self.path)
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase(
                f"Games cannot be saved in {self.path.parent}: {_cause(error)}."
            ) from error

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All that is written inside is on disk afterwards, or none of it is and NotSaved is raised."""
        if not self.path.exists():  # SQLite would go on writing, to a file that nobody could open again
            raise NotSaved(f"That was not saved: {self.path} is gone; put it back or restart Kismet Table.")
        try:
            with self._lock, self._writer:
                self._writer.execute("BEGIN IMMEDIATE")
                yield self._writer
        except sqlite3.Error as error:
            raise NotSaved(f"That was not saved, so nothing has changed: {_cause(error)}.") from error

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A connection of its own, so that a long export never holds up a move."""
        try:
            with closing(_open_for_reading(self.path)) as reader:
                reader.execute("BEGIN")  # every query inside sees the same moment
                yield reader
        except sqlite3.Error as error:
            raise UnusableDatabase(f"The saved games cannot be read: {_cause(error)}.") from error

    def close(self) -> None:
        with self._lock:
            self._writer.close()

    def _is_damaged(self) -> bool:
        """Looks without writing, so that a file which is refused or set aside stays exactly as it was."""
        try:
            with closing(_open_for_reading(self.path)) as reader:
                found = reader.execute("PRAGMA user_version").fetchone()[0]
                if found > FORMAT:
                    raise UnusableDatabase(
                        f"{self.path} was written by a newer Kismet Table; update to open it."
                    )
                tables = {row[0] for row in reader.execute("SELECT name FROM sqlite_master")}
                if found < 1:
                    return bool(tables)  # with none, the very first start was cut short
                return (
                    not tables >= set(TABLES) or reader.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok"
                )
        except sqlite3.DatabaseError as error:
            if _code(error) in DAMAGE:
                return True
            raise


def _open_for_reading(path: Path) -> sqlite3.Connection:
    # In a URI, a Windows share's host has to be part of the path.
    address = (
        path.as_uri().replace("file://", "file:////", 1) if path.drive.startswith("\\\\") else path.as_uri()
    )
    reader = sqlite3.connect(f"{address}?mode=ro", uri=True, isolation_level=None)
    reader.row_factory = sqlite3.Row
    return reader


def _open_for_writing(path: Path) -> sqlite3.Connection:
    writer = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        writer.execute("PRAGMA journal_mode = WAL")
        writer.execute("PRAGMA synchronous = FULL")  # an answered move survives a power cut too
        migrate(writer, path)
        with writer:
            writer.execute("BEGIN IMMEDIATE")
            for name, columns in TABLES.items():
                writer.execute(f"CREATE TABLE IF NOT EXISTS {name} {columns}")
            writer.execute(f"PRAGMA user_version = {FORMAT}")  # always a write, so a read-only file shows now
    except (OSError, sqlite3.Error):
        writer.close()
        raise
    return writer


def _set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}-damaged-{number}{path.suffix}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    for ending in (*COMPANIONS, ""):
        part = Path(f"{path}{ending}")
        if part.exists():
            part.rename(f"{aside}{ending}")
    return aside


def _code(error: Exception) -> int:
    """SQLite's primary result code, which is the low byte of the extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _cause(error: Exception) -> str:
    match _code(error):
        case sqlite3.SQLITE_FULL:
            return "the disk is full; free some space and try again"
        case sqlite3.SQLITE_IOERR:
            return "the disk failed; check that it is not full or unplugged"
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return "the folder or its database is read-only; allow writing there"
        case sqlite3.SQLITE_BUSY:
            return "another program has the database open; close it"
        case code if code in DAMAGE:
            return "the database is damaged; restart Kismet Table, which will set it aside"
    return (error.strerror or str(error)).lower() if isinstance(error, OSError) else str(error)

"""The SQLite file: its format, opening it safely, and transactions that are on disk when they end."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from kismet_table.scorekeeper.errors import NotSaved, UnusableDatabase
from kismet_table.scorekeeper.storage.migrations import FORMAT, migrate

SETTINGS = "(key TEXT PRIMARY KEY, value TEXT NOT NULL)"
TABLES = {
    "settings": SETTINGS,
    "spare_settings": SETTINGS,  # the same again on another page, so that no one bad page loses the key
    # One row: the game on the table, or 0, and the version that a move must name.
    "in_play": "(id INTEGER PRIMARY KEY CHECK (id = 1), game INTEGER NOT NULL, version INTEGER NOT NULL)",
    "games": "(id INTEGER PRIMARY KEY, started TEXT NOT NULL, rules TEXT NOT NULL, virtual INTEGER NOT NULL,"
    " hints TEXT NOT NULL, pending TEXT NOT NULL, demo INTEGER NOT NULL DEFAULT 0,"
    " deleted INTEGER NOT NULL DEFAULT 0)",
    # One line of JSON per move, only ever appended. Apart from `games`, so that listing reads no logs.
    "logs": "(game INTEGER PRIMARY KEY REFERENCES games, moves TEXT NOT NULL)",
    # Each player's card in each game: a summary, rebuilt from the log wherever it is missing or damaged.
    "results": "(game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL, name TEXT NOT NULL,"
    " boxes TEXT NOT NULL, bonus INTEGER NOT NULL, total INTEGER NOT NULL, kismets INTEGER NOT NULL,"
    " edited INTEGER NOT NULL, left_early INTEGER NOT NULL, over INTEGER NOT NULL, won INTEGER NOT NULL,"
    " solo INTEGER NOT NULL, early INTEGER, computer TEXT, twin INTEGER, seats INTEGER, started TEXT,"
    " house_rules TEXT, checksum INTEGER, given_away REAL, PRIMARY KEY (game, seat)) WITHOUT ROWID",
}
TABLES_OF_EVERY_FORMAT = {"settings", "in_play", "games", "logs", "results"}

# A flipped bit then spoils one value, and not every query that meets it.
AS_TEXT = partial(str, encoding="utf-8", errors="replace")

FLUSHING = "FULL"  # an answered move survives a power cut too
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._lock = threading.Lock()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._writer = _open_for_writing(self.path)
        except (OSError, sqlite3.Error) as error:
            raise unusable(self.path, error) from error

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
            with closing(open_for_reading(self.path)) as reader:
                reader.execute("BEGIN")  # every query inside sees the same moment
                yield reader
        except sqlite3.Error as error:
            raise UnusableDatabase(f"The saved games cannot be read: {_cause(error)}.") from error

    def close(self) -> None:
        with self._lock:
            self._writer.close()


def is_damaged(path: Path) -> bool:
    """Looks without writing, so that a file which is refused or salvaged stays exactly as it was."""
    try:
        with closing(open_for_reading(path.absolute())) as reader:
            found = reader.execute("PRAGMA user_version").fetchone()[0]
            if found > FORMAT:
                raise UnusableDatabase(f"{path} was written by a newer Kismet Table; update to open it.")
            tables = {row[0] for row in reader.execute("SELECT name FROM sqlite_master")}
            if found < 1:
                return bool(tables)  # with none, the very first start was cut short
            if not tables >= TABLES_OF_EVERY_FORMAT:
                return True
            for table in ("sqlite_master", *(tables & TABLES.keys() - {"logs"})):
                if reader.execute(f"PRAGMA quick_check({table})").fetchone()[0] != "ok":
                    return True
            # This reads every page of the logs, and also finds a blank last one, which SQLite's check misses.
            torn = "SELECT 1 FROM logs WHERE substr(CAST(moves AS BLOB), -1) IS NOT x'0a'"
            return reader.execute(torn).fetchone() is not None
    except sqlite3.Error as error:
        if _code(error) in DAMAGE:
            return True
        raise unusable(path, error) from error


def has_our_format(path: Path) -> bool:
    try:
        with closing(open_for_reading(path.absolute())) as reader:
            return bool(reader.execute("PRAGMA user_version").fetchone()[0] == FORMAT)
    except sqlite3.Error as error:
        raise unusable(path, error) from error


def unusable(path: Path, error: Exception) -> UnusableDatabase:
    return UnusableDatabase(f"Games cannot be saved in {path.absolute().parent}: {_cause(error)}.")


def open_for_reading(path: Path) -> sqlite3.Connection:
    # In a URI, a Windows share's host has to be part of the path.
    address = (
        path.as_uri().replace("file://", "file:////", 1) if path.drive.startswith("\\\\") else path.as_uri()
    )
    reader = sqlite3.connect(f"{address}?mode=ro", uri=True, isolation_level=None)
    reader.row_factory = sqlite3.Row
    reader.text_factory = AS_TEXT
    return reader


def _open_for_writing(path: Path) -> sqlite3.Connection:
    writer = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        writer.execute("PRAGMA journal_mode = WAL")
        writer.execute(f"PRAGMA synchronous = {FLUSHING}")
        writer.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the drive's cache
        writer.text_factory = AS_TEXT
        migrate(writer, path)
        with writer:
            writer.execute("BEGIN IMMEDIATE")
            for name, columns in TABLES.items():
                writer.execute(f"CREATE TABLE IF NOT EXISTS {name} {columns}")
            writer.execute("CREATE INDEX IF NOT EXISTS games_by_date ON games (started)")
            writer.execute(f"PRAGMA user_version = {FORMAT}")  # always a write, so a read-only file shows now
    except (OSError, sqlite3.Error):
        writer.close()
        raise
    return writer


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
            return "the database is damaged; restart Kismet Table, which will salvage it"
    return (error.strerror or str(error)).lower() if isinstance(error, OSError) else str(error)

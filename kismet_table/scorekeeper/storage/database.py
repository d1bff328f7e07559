"""Two files with the same records. A change counts once it is in the first, and then goes to the second."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from kismet_table.scorekeeper.errors import NotSaved, UnusableDatabase
from kismet_table.scorekeeper.storage import records
from kismet_table.scorekeeper.storage.records import FAILURES, PUT, Key, RecordKind, Row, cause, connect

SECOND_COPY = "second-copy.sqlite3"
# A change to nothing else is a roll or a hold. It leaves every card as it was, so one flush will do.
PART_OF_A_TURN = {RecordKind.GAME, RecordKind.STATE}
READ_ELSEWHERE = (
    "One copy of the saved games is damaged, so the other is in use. Restart Kismet Table to mend it."
)

Changes = dict[tuple[RecordKind, Key], bytes]


def files_of(path: Path) -> tuple[Path, Path]:
    return path.absolute(), path.absolute().with_name(SECOND_COPY)


class Database:
    """Any thread may use it, and so may another process at the same time."""

    def __init__(self, path: Path) -> None:
        self.files = files_of(path)
        self.folder = self.files[0].parent
        self._damaged = False
        self._second_fails: str | None = None
        # Apart, so that nothing waits for the disk in order to read.
        self._write_lock, self._read_lock = threading.Lock(), threading.Lock()
        try:
            with ExitStack() as opened:
                self._writers = [opened.enter_context(closing(connect(file, "rw"))) for file in self.files]
                for writer in self._writers:
                    # On macOS a plain fsync stops at the drive's cache. And what is erased must be gone.
                    writer.executescript("PRAGMA fullfsync = ON; PRAGMA secure_delete = ON")
                    writer.execute(f"PRAGMA synchronous = {records.FLUSHING}")
                # Always a write, so that a read-only file shows now.
                self._writers[0].execute(f"PRAGMA user_version = {records.FORMAT}")
                self._readers = [opened.enter_context(closing(connect(file))) for file in self.files]
                self._opened = opened.pop_all()
        except FAILURES as error:
            raise records.unusable(self.folder, error) from error

    def close(self) -> None:
        with self._write_lock, self._read_lock:
            self._opened.close()

    @property
    def trouble(self) -> str | None:
        """Why the games are not safe twice over just now."""
        if self._second_fails:
            return (
                f"Games are being saved only once, since their second copy cannot be: {self._second_fails}."
            )
        return READ_ELSEWHERE if self._damaged else None

    def get(self, kind: RecordKind, key: Key) -> bytes | None:
        return next((row.body for row in self._read("kind = ? AND key = ?", kind, key)), None) or None

    def since(self, kind: RecordKind, serial: int = 0) -> list[Row]:
        """The removed ones too."""
        return self._read("kind = ? AND serial > ? ORDER BY serial", kind, serial)

    def last(self, kind: RecordKind, by: str = "serial") -> Row | None:
        return next(iter(self._read(f"kind = ? ORDER BY {by} DESC LIMIT 1", kind)), None)

    @contextmanager
    def writing(self) -> Iterator[Changes]:
        """Nobody else writes meanwhile. All the changes are saved, or none is and NotSaved is raised."""
        if not self.files[0].exists():  # SQLite would go on writing, to a file that nobody could open again
            raise NotSaved(f"That was not saved: {self.files[0]} is gone. Restart Kismet Table to mend it.")
        changes: Changes = {}
        with self._write_lock:
            try:
                with self._writers[0] as first:
                    serial = _begin(first)
                    yield changes
                    numbered = enumerate(changes.items(), serial + 1)
                    first.executemany(PUT, [Row.of(number, *key, body) for number, (key, body) in numbered])
            except FAILURES as error:
                raise NotSaved(f"That was not saved, so nothing has changed: {cause(error)}.") from error
            if changes:
                self._copy(flush=any(kind not in PART_OF_A_TURN for kind, _ in changes))

    def scrub(self) -> None:
        """Empties the write-ahead logs, where what has been erased would linger."""
        with self._write_lock:
            for writer in self._writers:
                with suppress(*FAILURES):
                    writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _copy(self, flush: bool) -> None:
        """Whatever the second file lacks, so that one which fell behind catches up."""
        first, second = self._writers
        try:
            second.execute(f"PRAGMA synchronous = {records.FLUSHING if flush else 'NORMAL'}")
            with second:
                rows = map(
                    Row._make, first.execute("SELECT * FROM records WHERE serial > ?", (_begin(second),))
                )
                second.executemany(PUT, [row for row in rows if row.intact])
            self._second_fails = None if self.files[1].exists() else "its file is gone; restart Kismet Table"
        except FAILURES as error:
            self._second_fails = cause(error)

    def _read(self, clauses: str, *values: Key) -> list[Row]:
        """From the first file, or else whatever is intact in either."""
        found: list[Row] = []
        failures = []
        for reader in self._readers:
            try:
                with self._read_lock:
                    fetched = reader.execute(f"SELECT * FROM records WHERE {clauses}", values).fetchall()
            except FAILURES as error:
                failures.append(error)
                self._damaged |= records.is_damage(error)
                continue
            intact = [row for row in map(Row._make, fetched) if row.intact]
            if len(intact) == len(fetched) and not found:
                return intact
            self._damaged = True
            found += intact
        if len(failures) == len(self._readers):
            raise UnusableDatabase(f"The saved games cannot be read: {cause(failures[0])}.") from failures[0]
        return records.latest(found)


def _begin(writer: sqlite3.Connection) -> int:
    """Returns the file's latest serial number."""
    writer.execute("BEGIN IMMEDIATE")
    return int(writer.execute("SELECT coalesce(max(serial), 0) FROM records").fetchone()[0])

"""A backup file: a zip of games, people, settings and camera profiles. Reading one trusts nothing."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, TypeVar, cast

import msgspec

from kismet_table.engine.errors import BadInput, KismetError
from kismet_table.scorekeeper.people import PeopleEntry
from kismet_table.scorekeeper.storage.adding import MOST_GAMES
from kismet_table.scorekeeper.storage.roster import ENTRY
from kismet_table.scorekeeper.storage.saved import StoredGame

KIND = "Kismet Table backup"
FORMAT = 2  # format 1 has no people, and its games have no identities
MANIFEST, GAMES, PEOPLE, SETTINGS = "manifest.json", "games.jsonl", "people.jsonl", "settings.json"
PROFILE = re.compile(r"profiles/([a-z0-9-]{1,60}\.json)")

MEGABYTE = 2**20
MOST_BYTES = 1024 * MEGABYTE  # unpacked: four times what 10,000 games take
LARGEST_PART = 2 * MEGABYTE  # a hundred times a game
MOST_LINES = 2 * MOST_GAMES  # games that are played can take a table past the number that it will import
MOST_PROFILES = 100
MOST_FILES = 5 * MOST_PROFILES  # Finder adds a file of its own for each

FOREIGN = "That is not a Kismet Table backup."
DAMAGED = "That backup is cut off or damaged; copy it again."
TOO_LARGE = "That file holds far more than any backup of Kismet Table would."

T = TypeVar("T")


class BadBackup(KismetError):
    """The file cannot be restored, and nothing was changed."""


class Manifest(msgspec.Struct):
    kind: str
    format: int


def pack(
    file: IO[bytes],
    games: Iterable[StoredGame],
    people: Iterable[PeopleEntry],
    settings: Mapping[str, str],
    profiles: Iterable[Path],
    label: str,
) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        archive.comment = label.encode()
        parts: dict[str, Iterable[object]] = {
            MANIFEST: [Manifest(KIND, FORMAT)],
            SETTINGS: [settings],
            PEOPLE: people,
            GAMES: games,
        }
        # Unlike `writestr`, `open` asks no clock, and a zip cannot hold a date before 1980.
        for name, values in parts.items():
            with archive.open(name, "w") as lines:
                for value in values:
                    lines.write(msgspec.json.encode(value) + b"\n")
        for profile in profiles:
            with archive.open(f"profiles/{profile.name}", "w") as part:
                part.write(profile.read_bytes())


def packed_again(folder: Path) -> IO[bytes]:
    """A backup that a browser has unpacked."""
    parts = [folder / name for name in (MANIFEST, SETTINGS, PEOPLE, GAMES)] + list(
        folder.glob("profiles/*.json")
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w", strict_timestamps=False) as archive:
        for part in filter(Path.is_file, parts):
            archive.write(part, part.relative_to(folder))
    return file


class Archive:
    """Every method raises BadBackup where the file is not what `pack` wrote."""

    def __init__(self, file: IO[bytes]) -> None:
        file.seek(0)
        begins_as_zip = file.read(4) == b"PK\x03\x04"
        with _refusing(DAMAGED if begins_as_zip else FOREIGN):
            self._zip = zipfile.ZipFile(file)
        parts = self._zip.infolist()
        # A browser may unpack a backup, and packing that again puts it all in a folder.
        self._parts = {part.filename.replace("\\", "/"): part for part in parts}  # PowerShell writes those
        manifests = [name for name in self._parts if PurePosixPath(name).name == MANIFEST]
        if not manifests:
            raise BadBackup(FOREIGN)
        if len(manifests) > 1:
            raise BadBackup("That file holds several backups; pack and restore them one at a time.")
        self._folder = manifests[0].removesuffix(MANIFEST)
        if len(parts) > MOST_FILES or sum(part.file_size for part in parts) > MOST_BYTES:
            raise BadBackup(TOO_LARGE)
        if any(part.compress_type not in (zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED) for part in parts):
            raise BadBackup(DAMAGED)
        manifest = self._decoded(MANIFEST, Manifest, FOREIGN)
        if manifest.kind != KIND:
            raise BadBackup(FOREIGN)
        if manifest.format > FORMAT:
            raise BadBackup("That backup is from a newer Kismet Table; update to restore it.")
        self._has_people = manifest.format > 1
        self.label = self._zip.comment.decode(errors="replace")
        self.progress = 0.0  # how much of the games has been read

    def games(self) -> Iterator[StoredGame | None]:
        """One at a time, in the order in which they began. None for one that is misshapen."""
        for line in self._lines(GAMES):
            try:
                yield msgspec.json.decode(line, type=StoredGame)
            except (KismetError, msgspec.ValidationError):
                yield None
            except (msgspec.DecodeError, RecursionError, UnicodeError):
                raise BadBackup(DAMAGED) from None

    def people(self) -> list[PeopleEntry]:
        lines = list(self._lines(PEOPLE)) if self._has_people else []
        with _refusing(DAMAGED):
            return list(map(ENTRY.decode, lines))

    def settings(self) -> dict[str, str]:
        return self._decoded(SETTINGS, dict[str, str], DAMAGED)

    def profiles(self) -> dict[str, bytes]:
        """By a plain file name, whatever paths the zip may hold."""
        inside = (name.removeprefix(self._folder) for name in self._parts if name.startswith(self._folder))
        return {name[1]: self._read(name[0]) for name in filter(None, map(PROFILE.fullmatch, inside))}

    def _lines(self, name: str) -> Iterator[bytes]:
        with _refusing(DAMAGED), self._zip.open(self._parts[self._folder + name]) as part:
            size, read = self._parts[self._folder + name].file_size, 0
            lines = io.BufferedReader(cast(io.RawIOBase, part), MEGABYTE)  # whose own readline is slow
            for _ in range(MOST_LINES):
                if not (line := lines.readline(LARGEST_PART)):
                    return
                if len(line) == LARGEST_PART:
                    break
                self.progress = (read := read + len(line)) / size
                yield line
        raise BadBackup(TOO_LARGE)

    def _decoded(self, name: str, kind: type[T], otherwise: str) -> T:
        content = self._read(name)
        with _refusing(otherwise):
            return msgspec.json.decode(content, type=kind)

    def _read(self, name: str) -> bytes:
        with _refusing(DAMAGED), self._zip.open(self._parts[self._folder + name]) as part:
            content = part.read(LARGEST_PART)
        if len(content) == LARGEST_PART:
            raise BadBackup(TOO_LARGE)
        return content


@contextmanager
def _refusing(cause: str) -> Iterator[None]:
    try:
        yield
    # zipfile has no one error: a bad offset is an OSError, and a password a RuntimeError.
    except (
        zipfile.BadZipFile,
        zlib.error,
        msgspec.DecodeError,
        BadInput,
        EOFError,
        KeyError,
        OSError,
        RuntimeError,
        ValueError,
    ):
        raise BadBackup(cause) from None

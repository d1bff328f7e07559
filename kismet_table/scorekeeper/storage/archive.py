"""A backup file: a zip of the games, the settings and the camera profiles. Reading one trusts nothing."""

import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeVar

import msgspec

from kismet_table.engine.errors import KismetError
from kismet_table.scorekeeper.storage.saved import StoredGame

KIND = "Kismet Table backup"
FORMAT = 1
MANIFEST, GAMES, SETTINGS = "manifest.json", "games.jsonl", "settings.json"
PROFILE = re.compile(r"profiles/([a-z0-9-]{1,60}\.json)")

MEGABYTE = 2**20
MOST_BYTES = 1024 * MEGABYTE  # unpacked: four times what 10,000 games take
LARGEST_PART = 2 * MEGABYTE  # a hundred times a game
MOST_FILES = 200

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
    settings: Mapping[str, str],
    profiles: Iterable[Path],
    label: str,
) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        archive.comment = label.encode()
        archive.writestr(MANIFEST, msgspec.json.encode(Manifest(KIND, FORMAT)))
        archive.writestr(SETTINGS, msgspec.json.encode(settings))
        for profile in profiles:
            archive.writestr(f"profiles/{profile.name}", profile.read_bytes())
        with archive.open(GAMES, "w") as lines:
            for game in games:
                lines.write(msgspec.json.encode(game) + b"\n")


class Archive:
    """Every method raises BadBackup where the file is not what `pack` wrote."""

    def __init__(self, file: IO[bytes]) -> None:
        file.seek(0)
        begins_as_zip = file.read(4) == b"PK\x03\x04"
        with _refusing(DAMAGED if begins_as_zip else FOREIGN):
            self._zip = zipfile.ZipFile(file)
        parts = self._zip.infolist()
        with _refusing(FOREIGN):
            self._zip.getinfo(MANIFEST)
        if len(parts) > MOST_FILES or sum(part.file_size for part in parts) > MOST_BYTES:
            raise BadBackup(TOO_LARGE)
        if any(part.compress_type not in (zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED) for part in parts):
            raise BadBackup(DAMAGED)
        manifest = self._decoded(MANIFEST, Manifest, FOREIGN)
        if manifest.kind != KIND:
            raise BadBackup(FOREIGN)
        if manifest.format > FORMAT:
            raise BadBackup("That backup is from a newer Kismet Table; update to restore it.")
        self.label = self._zip.comment.decode(errors="replace")

    def games(self) -> Iterator[StoredGame]:
        """One at a time, in the order in which they began."""
        with _refusing(DAMAGED), self._zip.open(GAMES) as lines:
            while line := lines.readline(LARGEST_PART):
                if len(line) == LARGEST_PART:
                    raise BadBackup(TOO_LARGE)
                yield msgspec.json.decode(line, type=StoredGame)

    def settings(self) -> dict[str, str]:
        return self._decoded(SETTINGS, dict[str, str], DAMAGED)

    def profiles(self) -> dict[str, bytes]:
        """By a plain file name, whatever paths the zip may hold."""
        names = filter(None, map(PROFILE.fullmatch, self._zip.namelist()))
        return {name[1]: self._read(name[0]) for name in names}

    def _decoded(self, name: str, kind: type[T], otherwise: str) -> T:
        with _refusing(otherwise):
            return msgspec.json.decode(self._read(name), type=kind)

    def _read(self, name: str) -> bytes:
        with _refusing(DAMAGED), self._zip.open(name) as part:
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
        EOFError,
        KeyError,
        OSError,
        RuntimeError,
        ValueError,
    ):
        raise BadBackup(cause) from None

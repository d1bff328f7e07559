"""Making a backup, merging one into what is here, and the copies that the table makes by itself."""

import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import groupby
from pathlib import Path
from typing import IO, NamedTuple

from msgspec import structs

from kismet_table.engine.errors import KismetError
from kismet_table.scorekeeper.errors import Conflict, NotSaved
from kismet_table.scorekeeper.players import checked_name
from kismet_table.scorekeeper.storage.archive import Archive, pack
from kismet_table.scorekeeper.storage.database import Database
from kismet_table.scorekeeper.storage.results import ResultRow, results_of, write_results
from kismet_table.scorekeeper.storage.saved import StoredGame, last_id
from kismet_table.scorekeeper.storage.settings import write_setting

COPIES, PROFILES = "copies", "profiles"  # folders beside the database
KEPT_COPIES = 5  # one for each of the last days on which anything changed
LOOK_EVERY = 2.0  # seconds

KEY_SETTING = "access"
# The key, and what is true only of this computer just now.
STAYING_HERE = (KEY_SETTING, "guided", "tray-faces")
OF_THIS_COMPUTER = ("camera", "tray")  # how the names of the hardware's settings begin

OVERTAKEN = "The games changed while the backup was being read; try again."


class Incoming(NamedTuple):
    """What becomes of one game of a backup."""

    results: list[ResultRow]
    replaces: StoredGame | None = None  # the game here that it carries further, or mends
    as_deleted: bool = False


@dataclass(slots=True)
class Merge:
    """All that restoring a backup would do. Working it out takes the time, and changes nothing."""

    archive: Archive
    last_id: int  # of the games that it was compared with
    incoming: dict[int, Incoming] = field(default_factory=dict)  # by place in the backup
    here_already: int = 0
    unreadable: int = 0
    settings: dict[str, str] = field(default_factory=dict)
    profiles: dict[str, bytes] = field(default_factory=dict)


class Backups:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._folder = database.path.parent

    def write(self, file: IO[bytes]) -> int:
        """Returns how many games it holds."""
        with self._database.reading() as reader:
            settings = {
                key: value for key, value in reader.execute("SELECT * FROM settings") if _travels(key, value)
            }
            games = StoredGame.select(reader, "ORDER BY started, id")
            pack(file, games, settings, sorted((self._folder / PROFILES).glob("*.json")), _label(reader))
            return int(reader.execute("SELECT count(*) FROM games").fetchone()[0])

    def save(self, path: Path) -> int:
        """A file that was there stays until the new one is whole."""
        unfinished = path.with_name(f"{path.name}.part")
        try:
            with unfinished.open("wb") as file:
                games = self.write(file)
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(path)
        except OSError as error:
            raise NotSaved(f"The backup {path} could not be written: {error.strerror}.") from error
        finally:
            with suppress(OSError):
                unfinished.unlink()
        return games

    def plan(self, file: IO[bytes], *, hardware: bool = True, untouched: int | None = None) -> Merge:
        """Without `hardware`, no camera or tray is chosen. The game `untouched` is never carried further."""
        archive = Archive(file)
        with self._database.reading() as reader:
            merge = Merge(archive, last_id(reader), profiles=archive.profiles())
            for started, theirs in groupby(enumerate(archive.games()), key=lambda each: each[1].started):
                ours = {game.id: game for game in StoredGame.select(reader, "WHERE started = ?", started)}
                _compare(merge, dict(theirs), ours, untouched)
        for key, value in archive.settings().items():
            if _travels(key, value) and (hardware or not key.startswith(OF_THIS_COMPUTER)):
                merge.settings[key] = value
        return merge

    def restore(self, merge: Merge) -> None:
        """In one transaction. No game, setting or profile that is here is lost to it."""
        with self._database.writing() as writer:
            since = {game.started for game in StoredGame.select(writer, "WHERE id > ?", merge.last_id)}
            for place, game in enumerate(merge.archive.games()):
                if incoming := merge.incoming.get(place):
                    if game.started in since:  # another restore came first
                        raise Conflict(OVERTAKEN)
                    _take_in(writer, game, incoming)
            here = {key for (key,) in writer.execute("SELECT key FROM settings")}
            for key in merge.settings.keys() - here:
                write_setting(writer, key, merge.settings[key])
            try:
                for name, content in merge.profiles.items():
                    if not (profile := self._folder / PROFILES / name).exists():
                        profile.parent.mkdir(exist_ok=True)
                        profile.write_bytes(content)
            except OSError as error:
                raise NotSaved(f"A camera's profile could not be restored: {error.strerror}.") from error

    def copy_if_due(self) -> None:
        """Today's copy is made at the day's first change, and again whenever no game is under way."""
        today = self._folder / COPIES / f"games-{date.today()}.zip"
        with self._database.reading() as reader:
            if not reader.execute("SELECT 1 FROM games").fetchone():
                return
            label = _label(reader)
            under_way = reader.execute(
                "SELECT 1 FROM results JOIN in_play USING (game) WHERE NOT over"
            ).fetchone()
        newest = next((copy.label for copy in copies_in(self._folder)), None)
        if label != newest and not (under_way and today.exists()):
            today.parent.mkdir(exist_ok=True)
            self.save(today)
            for old in _copy_files(self._folder)[KEPT_COPIES:]:
                old.unlink()

    def keep_copies(self, stop: threading.Event) -> None:
        pause = LOOK_EVERY
        while not stop.wait(pause):
            try:
                self.copy_if_due()
                pause = LOOK_EVERY
            except (KismetError, OSError):  # the table says that the disk is full when a move meets it
                pause = 600.0


def copies_in(folder: Path) -> Iterator[Archive]:
    """Those that open, newest first. Each stays open until the next is asked for."""
    for path in _copy_files(folder):
        with suppress(KismetError, OSError), path.open("rb") as file:
            yield Archive(file)


def _copy_files(folder: Path) -> list[Path]:
    return sorted((folder / COPIES).glob("games-*.zip"), key=lambda path: path.stat().st_mtime, reverse=True)


def _label(reader: sqlite3.Connection) -> str:
    """It differs whenever the games do."""
    figures = "(SELECT version FROM in_play), count(*), total(id * deleted), total(id * demo)"
    return " ".join(map(str, reader.execute(f"SELECT {figures} FROM games").fetchone()))


def _travels(key: str, value: str) -> bool:
    """A backup gets handed around, so it holds neither the key nor an address, which may have a password."""
    return key not in STAYING_HERE and "://" not in value


def _compare(
    merge: Merge, theirs: dict[int, StoredGame], ours: dict[int, StoredGame], untouched: int | None
) -> None:
    """Of games begun in one second. Each of ours can be the same as only one of theirs."""
    for place, game in sorted(theirs.items(), key=lambda each: -len(each[1].moves)):
        here = _same_game(game, ours.values())
        if here and len(_moves(game)) <= len(_moves(here)):
            del ours[here.id]
            merge.here_already += 1
            continue
        here = here or _damaged_copy(game, ours.values())
        replaces = ours.pop(here.id) if here and here.id != untouched else None
        if results := _checked_results(_in_place_of(replaces, game) if replaces else game):
            # One game that went two ways must not count twice, and which way is right is the family's to say.
            forked = not here and any(
                _opening(each) == _opening(game) and _counts(each) for each in ours.values()
            )
            merge.incoming[place] = Incoming(results, replaces, as_deleted=forked)
        else:
            merge.unreadable += 1


def _same_game(game: StoredGame, others: Iterable[StoredGame]) -> StoredGame | None:
    """Two are the same where the moves of one begin with all of the other's. Of several, the nearest."""
    moves = _moves(game)
    related = (each for each in others if moves.startswith(_moves(each)) or _moves(each).startswith(moves))
    return min(related, key=lambda each: abs(len(_moves(each)) - len(moves)), default=None)


def _damaged_copy(game: StoredGame, others: Iterable[StoredGame]) -> StoredGame | None:
    """One that does not replay, and has no more moves. The flipped bit may be in its opening."""
    alike = (
        each for each in others if _opening(each) == _opening(game) or len(each.moves) == len(game.moves)
    )
    no_further = (each for each in alike if len(_moves(each)) <= len(_moves(game)))
    return next((each for each in no_further if not _checked_results(each)), None)


def _in_place_of(here: StoredGame, game: StoredGame) -> StoredGame:
    """A log that is whole is only added to, and so keeps any name that was mended here."""
    ours, theirs = _moves(here), _moves(game)
    moves = here.moves + theirs.removeprefix(ours) if theirs.startswith(ours) else game.moves
    return structs.replace(game, id=here.id, deleted=here.deleted, moves=moves)


def _moves(game: StoredGame) -> str:
    """A name that was mended on one computer does not make it another game."""
    return "".join(
        line for line in game.moves.splitlines(keepends=True) if not line.startswith('[{"type":"respell"')
    )


def _opening(game: StoredGame) -> list[str]:
    """The players, the rules and the first roll."""
    return _moves(game).splitlines()[:2]


def _counts(game: StoredGame) -> bool:
    results = _checked_results(game)
    return bool(results and results[0].over and not game.deleted)


def _checked_results(game: StoredGame) -> list[ResultRow] | None:
    try:
        datetime.fromisoformat(game.started)
        results = results_of(game.opened())
        for result in results:
            checked_name(result.name)
    except (KismetError, ValueError):
        return None
    return results if game.moves.endswith("\n") else None


def _take_in(writer: sqlite3.Connection, game: StoredGame, incoming: Incoming) -> None:
    if here := incoming.replaces:
        if StoredGame.load(writer, here.id).moves != here.moves:
            raise Conflict(OVERTAKEN)
        game = _in_place_of(here, game)
        writer.execute("UPDATE in_play SET version = version + 1")  # for stale taps, and for the next copy
    else:
        game = structs.replace(game, id=last_id(writer) + 1, deleted=game.deleted or incoming.as_deleted)
    game.insert(writer, incoming.results[0].house_rules)
    write_results(writer, [row._replace(game=game.id) for row in incoming.results])

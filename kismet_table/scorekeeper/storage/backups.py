"""Making a backup, and the daily copies that the table makes by itself."""

import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import IO

from kismet_table.engine.errors import KismetError
from kismet_table.engine.files import replacing
from kismet_table.scorekeeper.errors import NotSaved
from kismet_table.scorekeeper.storage.archive import MOST_PROFILES, PROFILE, Archive, pack
from kismet_table.scorekeeper.storage.database import Database
from kismet_table.scorekeeper.storage.history import History
from kismet_table.scorekeeper.storage.records import RecordKind
from kismet_table.scorekeeper.storage.roster import Roster
from kismet_table.scorekeeper.storage.saved import StoredGame
from kismet_table.scorekeeper.storage.settings import KEY_SETTING, Settings
from kismet_table.scorekeeper.storage.state import in_play

COPIES, PROFILES = "copies", "profiles"  # folders beside the database
KEPT_COPIES = 5  # one for each of the last days on which anything changed
# The number gives their order, since a clock can be wrong. Release 1.1 wrote the date alone.
COPY = re.compile(r"games-(?P<day>\d{4}-\d\d-\d\d)(-(?P<number>\d+))?\.zip")

# The key, and what is true only of this computer just now.
STAYING_HERE = (KEY_SETTING, "guided", "tray-faces")


class Backups:
    def __init__(self, database: Database, history: History, roster: Roster) -> None:
        self._database, self._history, self._roster = database, history, roster
        self._folder = database.folder
        self._copying = threading.Lock()
        self._copied: str | None = None  # the label of the newest copy, once it is known

    def write(self, file: IO[bytes]) -> int:
        """Returns how many games it holds."""
        label, summaries = self._label(), self._history.summaries()
        bodies = ((each.id, self._database.get(RecordKind.GAME, each.id)) for each in summaries)
        games = (StoredGame.unpack(game_id, body) for game_id, body in bodies if body)
        played = {result.person for each in summaries for result in each.results if result.person}
        settings = {key: text for key, text in Settings(self._database).texts().items() if travels(key, text)}
        profiles = profiles_in(self._folder)[:MOST_PROFILES]
        pack(file, games, self._roster.people().entries_of(played), settings, profiles, label)
        return len(summaries)

    def save(self, path: Path) -> int:
        """A file that was there stays until the new one is whole."""
        try:
            with replacing(path) as draft, draft.open("wb") as file:
                return self.write(file)
        except OSError as error:
            raise NotSaved(f"The backup {path} could not be written: {error.strerror}.") from error

    def copy_if_due(self) -> None:
        """Today's copy is made at the day's first change, and again whenever no game is under way."""
        with self._copying:
            if self._copied is None:
                self._copied = next((copy.label for copy in copies_in(self._folder)), "")
            label, summaries = self._label(), self._history.summaries()
            if label == self._copied or not summaries:
                return
            newest = next(
                filter(None, (COPY.fullmatch(each.name) for each in _copy_files(self._folder))), None
            )
            number = int(newest["number"] or 0) if newest else 0
            is_todays = bool(number and newest and newest["day"] == str(date.today()))
            on_table = in_play(self._database).game
            if is_todays and any(each.id == on_table and not each.over for each in summaries):
                return
            try:
                (self._folder / COPIES).mkdir(exist_ok=True)
                self.save(self._folder / COPIES / f"games-{date.today()}-{number + (not is_todays)}.zip")
                self._copied = label
                for old in _copy_files(self._folder)[KEPT_COPIES:]:
                    old.unlink()
            except OSError as error:
                raise NotSaved(f"{self._folder / COPIES} could not be written: {error.strerror}.") from error

    def start_afresh(self) -> None:
        """After an erasure, since every copy so far may hold the game. The next look makes a new one."""
        with self._copying:
            self._copied = ""
            for copy in _copy_files(self._folder):
                with suppress(OSError):
                    copy.unlink()

    def _label(self) -> str:
        """It differs whenever the games or their people do."""
        rows = (self._database.last(kind) for kind in (RecordKind.GAME, RecordKind.PEOPLE))
        return " ".join(f"{row.serial}:{row.checksum}" for row in rows if row)


def copies_in(folder: Path) -> Iterator[Archive]:
    """Those that open, newest first. Each stays open until the next is asked for."""
    for path in _copy_files(folder):
        with suppress(KismetError, OSError), path.open("rb") as file:
            yield Archive(file)


def _copy_files(folder: Path) -> list[Path]:
    names = filter(None, (COPY.fullmatch(path.name) for path in (folder / COPIES).glob("games-*.zip")))
    newest_first = sorted(names, key=lambda name: (int(name["number"] or 0), name["day"]), reverse=True)
    return [folder / COPIES / name[0] for name in newest_first]


def profiles_in(folder: Path) -> list[Path]:
    return sorted(
        each for each in (folder / PROFILES).glob("*.json") if PROFILE.fullmatch(f"{PROFILES}/{each.name}")
    )


def travels(key: str, value: str) -> bool:
    """A backup gets handed around, so it holds neither the key nor an address, which may have a password."""
    return key not in STAYING_HERE and "://" not in value

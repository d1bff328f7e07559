"""Saved games and their people. Each change is one transaction, with the summaries that it alters."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

import filelock
from msgspec import structs

from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.moves import Entry
from kismet_table.engine.game.stored import namings, to_line
from kismet_table.scorekeeper.errors import Conflict, NotFound, NotSaved, Overtaken, UnusableDatabase
from kismet_table.scorekeeper.people import People, looks_of, new_identity
from kismet_table.scorekeeper.storage.adding import Packed, adding
from kismet_table.scorekeeper.storage.backups import Backups
from kismet_table.scorekeeper.storage.database import Changes, Database
from kismet_table.scorekeeper.storage.history import History
from kismet_table.scorekeeper.storage.papers import Paper
from kismet_table.scorekeeper.storage.records import GONE, RecordKind, cause
from kismet_table.scorekeeper.storage.results import Summary, records_of, summary_of
from kismet_table.scorekeeper.storage.roster import Roster, settled
from kismet_table.scorekeeper.storage.salvage import keep_private, needs_salvage, salvage
from kismet_table.scorekeeper.storage.saved import SavedGame, StoredGame
from kismet_table.scorekeeper.storage.settings import Settings
from kismet_table.scorekeeper.storage.sheets import Sheets
from kismet_table.scorekeeper.storage.state import InPlay, erased, in_play, next_id, staged_ids

IMPORT_LOCK = "import.lock"

# A page that waits for a review asks again and again, and replaying each time would starve the solver.
_opened = lru_cache(maxsize=1)(StoredGame.opened)


class Store:
    def __init__(self, path: Path, *, damaged: bool | None = None) -> None:
        """`damaged` is the answer of `needs_salvage`, where that is known already."""
        keep_private(path.parent)
        damaged = needs_salvage(path) if damaged is None else damaged
        self.salvaged = salvage(path) if damaged else None
        self.database = Database(path)
        self.settings = Settings(self.database)
        self._roster = Roster(self.database)
        self.history = History(self.database, self._roster)
        self.backups = Backups(self.database, self.history, self._roster)

    def close(self) -> None:
        self.database.close()

    def people(self) -> People:
        return self._roster.people()

    def in_play(self) -> tuple[int | None, int]:
        """The id of the game on the table, and the version that it had reached."""
        found = in_play(self.database)
        return found.game, found.version

    def stored(self, game_id: int) -> StoredGame:
        body = self.database.get(RecordKind.GAME, game_id)
        if body is None or game_id in staged_ids(self.database):
            raise NotFound(f"There is no saved game {game_id}.")
        return StoredGame.unpack(game_id, body)

    def load(self, game_id: int) -> SavedGame:
        stored, people = self.stored(game_id), self.people()
        if stored.paper:
            raise Conflict("That game was played on paper, so it has only its totals.")
        try:
            return self._completed(_opened(stored, people))
        except KismetError as error:
            raise UnusableDatabase(
                f"Game {game_id} cannot be opened, and was left as it is. {error}"
            ) from error

    def refreshed(self, saved: SavedGame) -> SavedGame:
        """As it is saved now. Unless its log has grown, it keeps its pictures and any unsaved throw."""
        stored = self.stored(saved.id)
        if len(stored.moves) != saved.length:
            return self.load(saved.id)
        return self._completed(replace(saved, demo=stored.demo, deleted=stored.deleted).among(self.people()))

    def _completed(self, saved: SavedGame) -> SavedGame:
        """With what the rest of the record says of it."""
        seats = looks_of(self.people(), [player.person for player in saved.play.game.players])
        return replace(saved, looks=seats, best=self.history.solo_best(saved.id, saved.play.game))

    # Playing.

    def create(self, begun: SavedGame, version: int) -> SavedGame:
        """Gives a game its id and its time, saves it and puts it on the table."""
        started = datetime.now(UTC).isoformat(timespec="seconds")
        latest = next((game.order[0] for game in reversed(self.history.summaries()) if not game.paper), "")
        follows = latest if latest > started else ""
        with self.database.writing() as changes:
            game_id = next_id(self.database)
            stored = StoredGame(started, game_id, begun.virtual, identity=new_identity(), follows=follows)
            saved = replace(begun, id=stored.id, started=started)
            saved = self._play(changes, stored, saved, begun.play.log.entries, version)
        return self._completed(saved)

    def save(self, saved: SavedGame, move: Sequence[Entry], version: int) -> SavedGame:
        """Saves a game whose log has grown by this move, if at all, and puts it on the table."""
        with self.database.writing() as changes:
            stored = self.stored(saved.id)
            if len(stored.moves) != saved.length:
                raise Overtaken("A restore has carried this game further; look again.")
            saved = self._play(changes, stored, saved, move, version)
        return self._completed(saved)

    def _play(
        self, changes: Changes, stored: StoredGame, saved: SavedGame, move: Sequence[Entry], version: int
    ) -> SavedGame:
        stored = stored.holding(saved, stored.moves + (to_line(move) if move else ""))
        changes |= self.changing(stored, summary_of(stored, saved)) | InPlay(saved.id, version).records
        if names := {naming.person: naming.name for naming in namings(move) if naming.person}:
            people = self.people()
            changes |= settled(people, people.respellings(names), names)
        return replace(saved, length=len(stored.moves))

    def changing(self, stored: StoredGame, summary: Summary) -> Changes:
        """The records that differ. A game that went two ways counts once: the way that was chosen last."""
        changes = records_of(stored, summary)
        if changes[RecordKind.SUMMARY, stored.id] == self.database.get(RecordKind.SUMMARY, stored.id):
            del changes[RecordKind.SUMMARY, stored.id]
        elif summary.counts:
            for other in self.history.branches(stored.identity):
                if other.id != stored.id and other.counts:
                    rival = structs.replace(self.stored(other.id), deleted=True)
                    changes |= records_of(rival, summary_of(rival))
        return changes

    # Keeping the record.

    def mark(self, game_id: int, **flags: bool) -> None:
        """As `deleted` or as `demo`. A deleted game leaves the table, if it was on it."""
        with self.database.writing() as changes:
            stored = structs.replace(self.stored(game_id), **flags)
            changes |= self.changing(stored, summary_of(stored))
            playing = in_play(self.database)
            if stored.deleted and playing.game == game_id:
                changes |= InPlay(None, playing.version + 1).records

    def erase(self, game_id: int) -> None:
        """With everyone who is in no other game. Its identity stays, so that no backup brings it back."""
        with self.database.writing() as changes:
            summary, people = self.history.summary(game_id), self.people()
            if not summary.deleted:
                raise Conflict("Only a deleted game can be erased; delete it first.")
            others = (game for game in self.history.summaries() if game.id != game_id)
            staying = {result.person for game in others for result in game.results}
            going = summary.names.keys() - staying
            changes |= {
                (kind, game_id): GONE for kind in (RecordKind.GAME, RecordKind.SUMMARY, RecordKind.NOTE)
            }
            changes |= {(RecordKind.PEOPLE, entry.id): GONE for entry in people.entries_of(going)}
            changes[RecordKind.ERASED, summary.identity] = b"true"
        self.database.scrub()
        self.backups.start_afresh()

    @contextmanager
    def importing(self) -> Iterator[None]:
        """So that what one restore or import has found to be new is not added by another meanwhile."""
        lock = filelock.FileLock(self.database.folder / IMPORT_LOCK, timeout=0)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise Conflict("Other games are being brought in just now; try again in a moment.") from None
        except OSError as error:
            raise NotSaved(f"Nothing could be added: {cause(error)}.") from error
        try:
            yield
        finally:
            with suppress(OSError):
                lock.release()

    def add_papers(self, papers: Sequence[Paper]) -> list[int]:
        """All or none. Call it while `importing`."""
        sheets = Sheets(self.people())
        taken = {game.identity for game in self.history.summaries()} | erased(self.database)
        games = [Packed.of(game, summary_of(game)) for game in sheets.as_games(papers, taken)]
        with adding(self.database, self.history, games) as (changes, ids):
            changes |= settled(self.people(), names=sheets.names)
        return list(ids)

    def correct_paper(self, game_id: int, paper: Paper) -> None:
        with self.database.writing() as changes:
            stored, sheets = self.stored(game_id), Sheets(self.people())
            if not stored.paper:
                raise Conflict("That game was played here, so open it to mend it.")
            stored = sheets.corrected(stored, paper)
            changes |= self.changing(stored, summary_of(stored)) | settled(self.people(), names=sheets.names)

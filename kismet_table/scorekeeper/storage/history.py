"""The family's record: every game's summary, kept in memory."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from operator import attrgetter
from typing import TypeVar

import msgspec

from kismet_table.engine.game.game import Game
from kismet_table.scorekeeper.errors import NotFound, NotSaved
from kismet_table.scorekeeper.people import People
from kismet_table.scorekeeper.players import Hints
from kismet_table.scorekeeper.storage.database import Database
from kismet_table.scorekeeper.storage.records import Key, RecordKind
from kismet_table.scorekeeper.storage.results import Summary
from kismet_table.scorekeeper.storage.roster import Roster
from kismet_table.scorekeeper.storage.state import in_play, staged_ids

T = TypeVar("T")
_SUMMARY = msgspec.json.Decoder(Summary)


class _Note(msgspec.Struct):
    length: int  # of the log that it was worked out from
    value: msgspec.Raw


class History:
    def __init__(self, database: Database, roster: Roster) -> None:
        self._database, self._roster = database, roster
        self._lock = threading.Lock()
        self._saved: dict[Key, Summary | None] = {}  # as on disk, up to this serial number
        self._serial = 0
        self._people: People | None = None
        self._staged = range(0)
        self._by_id: dict[Key, Summary] = {}
        self._ids: dict[str, tuple[int, ...]] = {}  # by identity
        self._summaries: tuple[Summary, ...] = ()

    def summaries(self) -> tuple[Summary, ...]:
        """Every game, the deleted ones too, oldest first. It is the same object until something changes."""
        with self._lock:
            changed = self._read_changes()
            people, staged = self._roster.people(), staged_ids(self._database)
            if staged != self._staged:
                changed += self._staged
            if people is not self._people:
                changed = [*self._saved, *changed]
            self._people, self._staged = people, staged
            if changed := [game_id for game_id in changed if game_id not in staged]:
                by_id = dict(self._by_id)  # a new one, since others read it without the lock
                for game_id in set(changed):
                    if summary := self._saved.get(game_id):
                        if game_id not in by_id:
                            self._ids[summary.identity] = (*self._ids.get(summary.identity, ()), summary.id)
                        by_id[game_id] = summary.among(people)
                    else:
                        by_id.pop(game_id, None)
                self._by_id, self._summaries = by_id, tuple(sorted(by_id.values(), key=attrgetter("order")))
            return self._summaries

    def _read_changes(self) -> list[Key]:
        rows = self._database.since(RecordKind.SUMMARY, self._serial)
        for row in rows:
            self._saved[row.key] = _SUMMARY.decode(row.body) if row.body else None
            self._serial = row.serial
        return [row.key for row in rows]

    def summary(self, game_id: int) -> Summary:
        self.summaries()
        if found := self._by_id.get(game_id):
            return found
        raise NotFound(f"There is no saved game {game_id}.")

    def note(self, game_id: int, kind: type[T]) -> T | None:
        """What `keep_note` was given for this game, unless the game has changed or it is of another kind."""
        with suppress(msgspec.DecodeError):
            note = msgspec.json.decode(self._database.get(RecordKind.NOTE, game_id) or b"", type=_Note)
            if note.length == self.summary(game_id).length:
                return msgspec.json.decode(note.value, type=kind)
        return None

    def keep_note(self, summary: Summary, value: object) -> None:
        """For a finished game. A full disk costs only the time to work it out again."""
        note = _Note(summary.length, msgspec.Raw(msgspec.json.encode(value)))
        with suppress(NotSaved), self._database.writing() as changes:
            changes[RecordKind.NOTE, summary.id] = msgspec.json.encode(note)

    def every_game(self) -> Iterator[Summary]:
        """All that are not deleted, in the order of their ids."""
        return iter(sorted((game for game in self.summaries() if not game.deleted), key=attrgetter("id")))

    def branches(self, identity: str) -> list[Summary]:
        """The ways that one game has gone."""
        self.summaries()
        return list(filter(None, map(self._by_id.get, self._ids.get(identity, ()))))

    def solo_best(self, game_id: int, game: Game) -> int | None:
        """A solo player's best total under the same rules and with the same kind of dice, before this game.

        The game on the table may have been resumed after later ones, so it has those to beat too.
        """
        if len(game.players) > 1:
            return None
        this = self.summary(game_id)
        on_table = in_play(self._database).game == game_id
        alike = (
            each
            for each in self.summaries()
            if len(each.results) == 1
            and each.results[0].person == this.results[0].person
            and (each.house_rules, each.virtual) == (this.house_rules, this.virtual)
            and (each.id != game_id if on_table else each.order < this.order)
        )
        fair = (each for each in alike if each.counts and not (each.early or each.paper or each.rethrown))
        return max((each.results[0].total for each in fair), default=None)

    def latest_hints(self) -> dict[str, Hints]:
        """The last hints of everyone with a game that is not deleted, by id and latest first."""
        found: dict[str, Hints | None] = {}
        for game in reversed(self.summaries()):
            for result in () if game.deleted else game.results:
                if result.person and not found.get(result.person):
                    found[result.person] = result.hints
        return {person: hints or Hints.ALWAYS for person, hints in found.items()}

"""The family's record: every game's summary, kept in memory."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import StrEnum
from typing import TypeVar

import msgspec

from kismet_table.engine.game.game import Game
from kismet_table.scorekeeper.errors import NotFound, NotSaved
from kismet_table.scorekeeper.people import People
from kismet_table.scorekeeper.players import Hints
from kismet_table.scorekeeper.storage.database import Database, Mirror
from kismet_table.scorekeeper.storage.records import Key, Kind
from kismet_table.scorekeeper.storage.results import Result as Result
from kismet_table.scorekeeper.storage.results import Summary as Summary
from kismet_table.scorekeeper.storage.roster import Roster
from kismet_table.scorekeeper.storage.state import in_play, staged_ids

GAMES_PER_PAGE = 30

T = TypeVar("T")


class Shelf(StrEnum):
    """Which games the history lists."""

    ALL = "all"
    REAL = "real"
    SCREEN = "screen"
    DELETED = "deleted"


SHELVES: dict[Shelf, Callable[[Summary], bool]] = {
    Shelf.ALL: lambda game: not game.deleted,
    Shelf.REAL: lambda game: not (game.deleted or game.virtual or game.left_out),
    Shelf.SCREEN: lambda game: game.virtual and not game.deleted,
    Shelf.DELETED: lambda game: game.deleted,
}


class Record(msgspec.Struct, frozen=True):
    """Of the games that a player saw through to their end. A solo game is no win."""

    name: str
    games: int
    wins: int
    average: float | None  # these three leave out the games that were finished early
    best: int | None
    solo_best: int | None
    kismets: int


class _Note(msgspec.Struct):
    length: int  # of the log that it was worked out from
    value: msgspec.Raw


class History:
    def __init__(self, database: Database, roster: Roster) -> None:
        self._database, self._roster = database, roster
        self._lock = threading.Lock()
        self._saved = Mirror(database, Kind.SUMMARY, msgspec.json.Decoder(Summary))
        self._people: People | None = None
        self._staged = range(0)
        self._by_id: dict[Key, Summary] = {}
        self._summaries: tuple[Summary, ...] = ()
        self._revision = 0

    def summaries(self) -> tuple[Summary, ...]:
        """Every game, the deleted ones too, oldest first. It is the same object until something changes."""
        with self._lock:
            changed = self._saved.catch_up()
            people, staged = self._roster.people(), staged_ids(self._database)
            if staged != self._staged:
                changed += self._staged
            if people is not self._people:
                changed = [*self._saved.values, *changed]
            self._people, self._staged = people, staged
            if changed := [game_id for game_id in changed if game_id not in staged]:
                by_id = dict(self._by_id)  # a new one, since others read it without the lock
                for game_id in set(changed):
                    if summary := self._saved.values.get(game_id):
                        by_id[game_id] = summary.among(people)
                    else:
                        by_id.pop(game_id, None)
                self._by_id, self._summaries = by_id, tuple(sorted(by_id.values(), key=_order))
                self._revision += 1
            return self._summaries

    @property
    def revision(self) -> int:
        self.summaries()
        return self._revision

    def summary(self, game_id: int) -> Summary:
        self.summaries()
        if found := self._by_id.get(game_id):
            return found
        raise NotFound(f"There is no saved game {game_id}.")

    def note(self, game_id: int, kind: type[T]) -> T | None:
        """What `keep_note` was given for this game, unless the game has changed or it is of another kind."""
        with suppress(msgspec.DecodeError):
            note = msgspec.json.decode(self._database.get(Kind.NOTE, game_id) or b"", type=_Note)
            if note.length == self.summary(game_id).length:
                return msgspec.json.decode(note.value, type=kind)
        return None

    def keep_note(self, summary: Summary, value: object) -> None:
        """For a finished game. A full disk costs only the time to work it out again."""
        note = _Note(summary.length, msgspec.Raw(msgspec.json.encode(value)))
        with suppress(NotSaved), self._database.writing() as changes:
            changes[Kind.NOTE, summary.id] = msgspec.json.encode(note)

    def page(self, before: int | None = None, shelf: Shelf = Shelf.ALL) -> tuple[list[Summary], int | None]:
        """The newest games before the one with this id, and the `before` of the next page if there is one."""
        games = list(filter(SHELVES[shelf], reversed(self.summaries())))
        if before is not None:
            last = max((game for game in self.summaries() if game.id <= before), key=_id, default=None)
            games = [game for game in games if last and _order(game) < (last.started, before)]
        shown = games[:GAMES_PER_PAGE]
        return shown, shown[-1].id if len(games) > len(shown) else None

    def every_game(self) -> Iterator[Summary]:
        """All that are not deleted, in the order of their ids."""
        return iter(sorted(filter(SHELVES[Shelf.ALL], self.summaries()), key=_id))

    def records(self, shelf: Shelf = Shelf.ALL) -> list[Record]:
        cards: dict[str, list[tuple[Summary, Result]]] = defaultdict(list)
        for game in filter(SHELVES[shelf], self.summaries()):
            for result in game.results if game.counts else ():
                if result.person and not (result.left or result.twin):
                    cards[result.person].append((game, result))
        people = self._roster.people()
        records = [_record(people.of(person).name, own) for person, own in cards.items()]
        return sorted(records, key=lambda record: (-record.wins, -(record.average or -1), record.name))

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
            and (each.id != game_id if on_table else _order(each) < _order(this))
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


def _order(game: Summary) -> tuple[str, int]:
    return game.started, game.id


def _id(game: Summary) -> int:
    return game.id


def _record(name: str, cards: list[tuple[Summary, Result]]) -> Record:
    full = [result.total for game, result in cards if not game.early]
    solo = [result.total for game, result in cards if not game.early and len(game.results) == 1]
    return Record(
        name=name,
        games=len(cards),
        wins=sum(result.won for _, result in cards),
        average=round(sum(full) / len(full), 1) if full else None,
        best=max(full, default=None),
        solo_best=max(solo, default=None),
        kismets=sum(result.kismets or 0 for _, result in cards),
    )

"""One saved game: as the table plays it, and as the database and a backup hold it."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar

import msgspec
from msgspec import structs

from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.log import Log
from kismet_table.engine.game.moves import Entry, Start
from kismet_table.engine.game.stored import NAMING_ENTRIES, Naming, from_lines, renamed
from kismet_table.scorekeeper.people import People, SeatLook, derived_identity
from kismet_table.scorekeeper.players import Hints, person_called
from kismet_table.scorekeeper.playing.pending import Pending
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.playing.rolling import holding
from kismet_table.scorekeeper.storage.papers import Paper

RESPELLING = '[{"type":"respell"'  # how a line begins that release 1.1 added to rename a person
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class SavedGame:
    id: int
    started: str  # ISO 8601, in UTC
    virtual: bool  # begun with on-screen dice
    hints: tuple[Hints, ...]  # in the order of the players
    play: Play
    demo: bool = False  # it is left out of the records, by hand or because it is simulated
    deleted: bool = False
    simulated: bool = False  # the demo's own game
    hinted: frozenset[int] = frozenset()  # the players who have had dice on show with hints always on
    looks: tuple[SeatLook, ...] = ()  # in the order of the players
    length: int = 0  # of the saved log, by which a save notices that another process has added to it
    best: int | None = None  # a solo player's total to beat

    def among(self, people: People) -> "SavedGame":
        """With the names that its people have now."""
        log = self.play.log
        entries = _labelled(log.entries, _labeller(log.start, people))
        play = self.play if entries == list(log.entries) else replace(self.play, log=Log.replay(entries))
        return replace(self, play=play)


class StoredGame(msgspec.Struct, frozen=True, omit_defaults=True):
    """Backups hold this as JSON, so no field may change its name or meaning."""

    started: str
    id: int = 0  # on this computer. The database has it as the record's key instead
    virtual: bool = False
    hints: str = "[]"
    pending: str = "{}"
    demo: bool = False
    deleted: bool = False
    moves: str = ""
    identity: str = ""  # on every computer. A game that went two ways has it twice
    simulated: bool = False
    hinted: tuple[int, ...] | None = None  # None: only the hints that it ended with are known
    paper: Paper | None = None  # in place of moves
    corrections: int = 0  # how often the paper has been corrected
    follows: str = ""  # where the clock was behind: the time of the game before it, which gives its place

    @classmethod
    def unpack(cls, game_id: int, body: bytes) -> "StoredGame":
        return structs.replace(msgspec.json.decode(zlib.decompress(body), type=cls), id=game_id)

    def packed(self) -> bytes:
        return zlib.compress(msgspec.json.encode(structs.replace(self, id=0)), 1)

    @property
    def played(self) -> str:
        """Its moves, without the renames that an earlier release wrote among them."""
        if RESPELLING not in self.moves:
            return self.moves
        return "".join(line for line in self.moves.splitlines(True) if not line.startswith(RESPELLING))

    def identified(self, seen: Counter[str]) -> "StoredGame":
        """A game of an earlier release gets the identity that any computer would give it.

        `seen` counts the openings of the games before it in the same database or backup.
        """
        if self.identity:
            return self
        opening = derived_identity(self.started, *islice(self.played.split("\n", 2), 2))
        seen[opening] += 1
        # Its one flag stood both for the demo's games and for those that were left out by hand.
        simulated = self.demo and '"source":"camera"' in self.moves
        return structs.replace(self, identity=derived_identity(opening, seen[opening]), simulated=simulated)

    def opened(self, people: People | None = None) -> SavedGame:
        """Raises unless the log replays. A game is worth more than its hints and waiting throws."""
        moves = from_lines(self.moves)
        start = moves[0][0]
        assert isinstance(start, Start)
        label = _labeller(start, people)
        # Only a move's first entry can name anybody.
        moves = [
            _labelled(move, label) if move and type(move[0]) in NAMING_ENTRIES else move for move in moves
        ]
        play = Play.replay(moves, Pending())
        if self.pending != "{}" and (pending := _decoded(self.pending, Pending)):
            with suppress(KismetError):
                play = holding(play.with_pending(pending), pending.held)  # checks that there are such dice
        players = play.game.players
        hints = (*(_decoded(self.hints, list[Hints]) or ()), *[Hints.ALWAYS] * len(players))[: len(players)]
        always = (player.id for player, each in zip(players, hints, strict=True) if each is Hints.ALWAYS)
        hinted = frozenset(always if self.hinted is None else self.hinted)
        flags = self.demo, self.deleted, self.simulated
        return SavedGame(
            self.id, self.started, self.virtual, hints, play, *flags, hinted, (), len(self.moves)
        )

    def holding(self, saved: SavedGame, moves: str) -> "StoredGame":
        return structs.replace(
            self,
            hints=msgspec.json.encode(saved.hints).decode(),
            pending=msgspec.json.encode(saved.play.pending).decode(),
            hinted=tuple(sorted(saved.hinted)),
            demo=saved.demo,
            simulated=saved.simulated,
            moves=moves,
        )


def _labeller(start: Start, people: People | None) -> Callable[[Naming], Naming]:
    computers = {seat.player for seat in start.seats if seat.computer}

    def labelled(naming: Naming) -> Naming:
        if naming.player in computers:
            return structs.replace(naming, person=None)
        # In an earlier release the name was the person.
        person = naming.person or derived_identity(person_called(naming.name))
        name = people.label(person, naming.name) if people else naming.name
        return structs.replace(naming, name=name, person=person)

    return labelled


def _labelled(entries: Iterable[Entry], label: Callable[[Naming], Naming]) -> list[Entry]:
    return [renamed(entry, label) if type(entry) in NAMING_ENTRIES else entry for entry in entries]


def _decoded(text: str, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(text, type=kind)
    except (KismetError, msgspec.DecodeError, RecursionError, UnicodeError):
        return None

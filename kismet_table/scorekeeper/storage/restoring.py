"""Joins a backup to what is here. All of it is taken or none, and nothing that is here is lost."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain, compress, pairwise
from pathlib import Path
from typing import IO

import msgspec
from msgspec import structs

from kismet_table.engine.errors import KismetError
from kismet_table.engine.files import write_whole
from kismet_table.scorekeeper.errors import Conflict, NotSaved
from kismet_table.scorekeeper.people import People, PeopleEntry
from kismet_table.scorekeeper.storage.adding import Packed, adding
from kismet_table.scorekeeper.storage.archive import DAMAGED, MOST_PROFILES, Archive, BadBackup
from kismet_table.scorekeeper.storage.backups import PROFILES, profiles_in, travels
from kismet_table.scorekeeper.storage.database import Changes
from kismet_table.scorekeeper.storage.papers import checked_time
from kismet_table.scorekeeper.storage.records import RecordKind
from kismet_table.scorekeeper.storage.results import Summary
from kismet_table.scorekeeper.storage.roster import settled
from kismet_table.scorekeeper.storage.saved import StoredGame
from kismet_table.scorekeeper.storage.state import InPlay, erased, in_play
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.storage.vetting import Vetting, check_people, vetted, vetting_on_all_cores

OF_THIS_COMPUTER = ("camera", "tray")  # how the names of the hardware's settings begin
MOST_SETTINGS, LONGEST_SETTING, LARGEST_PROFILE = 100, 2_000, 20_000
DEEPEST_SETTING = 100  # brackets
MOST_BRANCHES = 8  # ways that one game can have gone
BATCH_GAMES, BATCH_SIZE = 1_000, 8_000_000  # read at once; the size is in characters of logs
READING = 0.9  # its share of the time

OVERTAKEN = "A game went on while the backup was being read; try again."


class Fate(Enum):
    """Of one game of a backup."""

    ADDED = auto()
    HERE = auto()
    FURTHER = auto()
    BRANCH = auto()  # it ended another way here, so it goes under the deleted games
    ERASED = auto()
    UNFIT = auto()


def restore(
    store: Store,
    file: IO[bytes],
    *,
    hardware: bool = True,
    progress: Callable[[float | None], None] = lambda _: None,
) -> Counter[Fate]:
    """Without `hardware`, no camera or tray is chosen. `progress` is told None at the end."""
    archive = Archive(file)
    people, settings, profiles = archive.people(), archive.settings(), archive.profiles()
    try:
        check_people(people)
    except KismetError:
        raise BadBackup(DAMAGED) from None
    with store.importing(), ExitStack() as under_way:
        under_way.callback(progress, None)
        progress(0.0)
        plan, fates = _Plan(store), Counter[Fate]()
        with vetting_on_all_cores() as vet:
            begun = ((plan.begin(batch, vet), archive.progress) for batch in _batches(archive.games()))
            # One batch ahead, so that the workers never wait for this process.
            for (batch_fates, read), _ in pairwise(chain(begun, [(iter(()), 1.0)])):
                fates.update(batch_fates)
                progress(READING * read)
        written: list[Path] = []
        try:
            _add_profiles(store.database.folder, profiles, written)
            with adding(store.database, store.history, plan.new) as (changes, _):
                changes |= plan.carried_further() | _new_settings(store, settings, hardware)
                changes |= plan.with_people(people)
                if (playing := in_play(store.database)).game in plan.further:  # an earlier tap is then stale
                    changes |= InPlay(playing.game, playing.version + 1).records
        except BaseException:
            for profile in written:
                profile.unlink(missing_ok=True)
            raise
        store.history.summaries()  # now, and not when a tap needs them
        progress(1.0)
    return fates


def _batches(games: Iterable[StoredGame | None]) -> Iterator[list[StoredGame | None]]:
    batch: list[StoredGame | None] = []
    size = 0
    for game in games:
        batch.append(game)
        size += len(game.moves) if game else 0
        if size >= BATCH_SIZE or len(batch) == BATCH_GAMES:
            yield batch
            batch, size = [], 0
    yield batch


@dataclass(slots=True)
class _Branch:
    """One way that a game has gone."""

    summary: Summary
    body: bytes | None = None  # where it is not saved yet


class _Plan:
    """Works out what becomes of each game, and changes nothing."""

    def __init__(self, store: Store) -> None:
        self._store, self._erased = store, erased(store.database)
        self._openings: Counter[str] = Counter()
        self._compared: Counter[str] = Counter()  # by identity
        self._branches: dict[str, list[_Branch]] = defaultdict(list)
        for summary in store.history.summaries():
            self._branches[summary.identity].append(_Branch(summary))
        self.new: list[Packed] = []
        self.further: dict[int, tuple[tuple[int, int], Packed]] = {}  # by id, with how far on it was here
        self.names: dict[str, str] = {}  # by identity

    def begin(self, batch: Sequence[StoredGame | None], vet: Vetting) -> Iterator[Fate]:
        """The vetting begins now, and each game is taken as its fate is asked for."""
        games = [game.identified(self._openings) for game in batch if game and _has_a_time(game)]
        unknown = [game.identity not in self._branches for game in games]
        verdicts = vet(list(compress(games, unknown)))
        fates = (
            self._take(game, next(verdicts) if new else None)
            for game, new in zip(games, unknown, strict=True)
        )
        return chain([Fate.UNFIT] * (len(batch) - len(games)), fates)

    def _take(self, game: StoredGame, packed: Packed | None) -> Fate:
        if game.identity in self._branches:
            return self._take_known(game)
        return Fate.ERASED if game.identity in self._erased else self._add(packed, Fate.ADDED)

    def _take_known(self, game: StoredGame) -> Fate:
        self._compared[game.identity] += 1
        if self._compared[game.identity] > MOST_BRANCHES:  # or a small file could ask for endless comparing
            return Fate.UNFIT
        branches = self._branches[game.identity]
        ways = [(branch, self._game_of(branch)) for branch in branches]
        if any(_covers(here, game) for _, here in ways):
            return Fate.HERE
        for branch, here in ways:
            if branch.body is None and _covers(game, here):
                if not (packed := vetted(_carried(here, game))):
                    return Fate.UNFIT
                self.further[here.id] = _extent(here), packed
                self.names.update(packed.summary.names)
                branch.summary, branch.body = packed.summary, packed.body
                return Fate.FURTHER
        if game.identity in self._erased:
            return Fate.ERASED
        if len(branches) >= MOST_BRANCHES:
            return Fate.UNFIT
        # One game must not count twice, and which way is right is the family's to say.
        if not game.deleted and any(branch.summary.counts for branch in branches):
            return self._add(vetted(structs.replace(game, deleted=True)), Fate.BRANCH)
        return self._add(vetted(game), Fate.ADDED)

    def _add(self, packed: Packed | None, fate: Fate) -> Fate:
        if not packed:
            return Fate.UNFIT
        self.new.append(packed)
        self.names.update(packed.summary.names)
        self._branches[packed.summary.identity].append(_Branch(packed.summary, packed.body))
        return fate

    def carried_further(self) -> Changes:
        """Inside the transaction."""
        changes: Changes = {}
        for game_id, (extent, (body, summary)) in self.further.items():
            if _extent(self._store.stored(game_id)) != extent:
                raise Conflict(OVERTAKEN)
            changes |= self._store.changing(StoredGame.unpack(game_id, body), summary)
        return changes

    def with_people(self, entries: list[PeopleEntry]) -> Changes:
        """Inside the transaction. Whoever is only in games that were left out stays out too."""
        here = self._store.people()
        joined = People({entry.id: entry for entry in (*entries, *here.entries)}.values())
        playing = {
            joined.of(identity).id for identity in (*self.names, *(each.person for each in here.entries))
        }
        return settled(here, joined.entries_of(playing), self.names)

    def _game_of(self, branch: _Branch) -> StoredGame:
        game_id = branch.summary.id
        return StoredGame.unpack(game_id, branch.body) if branch.body else self._store.stored(game_id)


def _has_a_time(game: StoredGame) -> bool:
    try:
        return bool(checked_time(game.started))
    except KismetError:
        return False


def _covers(one: StoredGame, other: StoredGame) -> bool:
    """Of the same game: has the one all that the other has?"""
    if one.paper or other.paper:
        return one.corrections >= other.corrections or not (one.paper and other.paper)
    return one.played.startswith(other.played)


def _extent(game: StoredGame) -> tuple[int, int]:
    return len(game.moves), game.corrections


def _carried(here: StoredGame, game: StoredGame) -> StoredGame:
    """The log here is only added to, and what was decided about the game here stands."""
    moves = here.moves + game.played.removeprefix(here.played)
    return structs.replace(game, id=here.id, deleted=here.deleted, demo=here.demo or game.demo, moves=moves)


def _new_settings(store: Store, settings: Mapping[str, str], hardware: bool) -> Changes:
    here = store.settings.texts()
    wanted = [
        (key, text)
        for key, text in settings.items()
        if key not in here and travels(key, text) and (hardware or not key.startswith(OF_THIS_COMPUTER))
        if len(key + text) <= LONGEST_SETTING and text.count("[") + text.count("{") <= DEEPEST_SETTING
        if _is_json(text)
    ]
    return {
        (RecordKind.SETTING, key): text.encode() for key, text in wanted[: max(0, MOST_SETTINGS - len(here))]
    }


def _is_json(text: str) -> bool:
    """Strictly: half a character, or a number that is none, could not be sent to a page."""
    try:
        return msgspec.json.decode(text) is not None
    except msgspec.DecodeError:
        return False


def _add_profiles(folder: Path, profiles: Mapping[str, bytes], written: list[Path]) -> None:
    here = {profile.name for profile in profiles_in(folder)}
    wanted = [
        name for name, content in profiles.items() if name not in here and len(content) <= LARGEST_PROFILE
    ]
    try:
        for name in wanted[: max(0, MOST_PROFILES - len(here))]:
            write_whole(folder / PROFILES / name, profiles[name])
            written.append(folder / PROFILES / name)
    except OSError as error:
        raise NotSaved(f"A camera's profile could not be restored: {error.strerror}.") from error

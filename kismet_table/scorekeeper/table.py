"""The live table. It alone changes the game: under one lock, saved first and published afterwards."""

import math
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import msgspec

from kismet_table.engine.errors import IllegalMove
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import Landing
from kismet_table.engine.game.log import Log
from kismet_table.engine.game.moves import Start, Strength, Undo
from kismet_table.engine.game.rules import PLAIN, Rules
from kismet_table.scorekeeper import seating
from kismet_table.scorekeeper.errors import Conflict, NotFound, NotSaved, Overtaken, UnusableDatabase
from kismet_table.scorekeeper.events import Changed
from kismet_table.scorekeeper.players import Hints
from kismet_table.scorekeeper.playing import rolling, taps, throws
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.playing.two_stations import FirstReport
from kismet_table.scorekeeper.publisher import Publisher
from kismet_table.scorekeeper.solver import Solver
from kismet_table.scorekeeper.state import LiveState
from kismet_table.scorekeeper.storage.saved import SavedGame
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.views import keeping

TOO_MANY = "Too many throws are waiting, so further ones are ignored. Fill a box, or discard them."
OWN_GAME = "The demo plays a game of its own. Yours is under Past games, as you left it."


class Table:
    def __init__(self, store: Store, solver: Solver) -> None:
        self.store = store
        self.settings = store.settings
        self.solver = solver
        self._lock = threading.Lock()
        self._listeners: list[Callable[[Changed], None]] = []
        self._saved: SavedGame | None = None
        self._first_report: FirstReport | None = None
        self._turn_ended = -math.inf  # when a person's last did, by `time.monotonic`
        self._computers_versions: set[int] = set()  # those that a computer's box brought
        game_id, self._version = store.in_play()
        self.live = LiveState(self._version)
        self.notify = self.live.notify
        self.publisher = Publisher(self.live, solver, self.settings, self._lock)
        if store.salvaged:
            self.notify("salvage", keeping.salvaged(store.salvaged))
        if game_id is not None:
            self._open(game_id)

    def state(self) -> Mapping[str, Any]:
        """In plain dicts, as a device would see it."""
        return dict(msgspec.to_builtins(self.live.state, enc_hook=float))

    @property
    def play(self) -> Play | None:
        """The game on the table. It takes no lock."""
        saved = self._saved
        return saved.play if saved else None

    @property
    def playing(self) -> bool:
        """A game is on. It takes no lock."""
        play = self.play
        return play is not None and not play.game.over

    @property
    def real_play(self) -> Play | None:
        """The game that is on, unless its dice are on the screen. It takes no lock."""
        saved = self._saved
        return saved.play if saved and not (saved.virtual or saved.play.game.over) else None

    def load(self, game_id: int) -> SavedGame:
        """Any game. Only the one on the table knows its rolls' pictures."""
        saved = self._saved
        return saved if saved and saved.id == game_id else self.store.load(game_id)

    # What players do. Each raises a KismetError, and changes nothing, where it is refused.

    def start(
        self,
        names: Sequence[str],
        rules: Rules = PLAIN,
        *,
        hints: Sequence[Hints] | None = None,
        computers: Sequence[Strength | None] = (),
        virtual: bool = False,
        version: int | None = None,
    ) -> None:
        """Without `hints`, each player has those of their last game."""
        strengths = computers or [None] * len(names)
        self.solver.read_ahead(rules)
        asked_for = self._remembered_hints(names) if hints is None else hints
        hints = [Hints.OFF if computer else each for computer, each in zip(strengths, asked_for, strict=True)]
        with self._lock:
            if version is not None:
                self._check_version(version)
            seats = seating.seats_of(self.store.people(), names, strengths)
            start = Start(seats, rules, seed=secrets.randbits(52) if any(strengths) else None)
            self._begin(SavedGame(0, "", virtual, tuple(hints), Play(Log.begin(start))))

    def enter_demo(self) -> None:
        """Before the demo throws. A game that has begun is left as it is, and its players start another."""
        with self._lock:
            saved = self._saved
            if saved is None or saved.simulated or saved.virtual or saved.play.game.over:
                return
            if not (saved.play.log.steps or saved.play.pending.queue):
                self._commit(replace(saved, demo=True, simulated=True), self._version)
                return
            start = saved.play.log.start
            hints = saved.hints[: len(start.seats)]
            self._begin(SavedGame(0, "", False, hints, Play(Log.begin(start)), demo=True, simulated=True))
            self.notify("demo", OWN_GAME)

    def resume(self, game_id: int) -> None:
        self.solver.read_ahead(self.store.history.summary(game_id).rules)
        with self._lock:
            if self._saved and self._saved.id == game_id:
                return
            saved = self.store.load(game_id)
            if saved.deleted:
                raise Conflict("That game was deleted; put it back first.")
            with self._saving():
                saved = self.store.save(saved, (), self._version + 1)
            self._put_on_table(saved)

    def move(self, version: int, tap: taps.Tap) -> None:
        with self._lock:
            self._check_version(version)
            saved = self._in_play()
            if isinstance(tap, taps.DiceTap):
                self._check_persons_turn()
            play = taps.tapped(saved.play, seating.with_person(self.store.people(), saved.play.game, tap))
            if saved.simulated and isinstance(tap, Undo) and not (play.log.steps or play.pending.queue):
                saved = replace(saved, demo=False, simulated=False)  # nothing of the demo's is left in it
            if saved.simulated and isinstance(tap, taps.Answer) and play.log is not saved.play.log:
                play = rolling.still_holding(play)
            hints = self._hints_for(play, saved.hints)
            self._commit(replace(saved, play=play, hints=hints), self._version + 1, tap)

    def hold(self, version: int, dice: tuple[int, ...]) -> None:
        """No move: the version stays, so that quick taps on several dice do not refuse one another."""
        with self._lock:
            self._check_version(version)
            saved = self._in_play()
            self._check_persons_turn()
            self._commit(replace(saved, play=rolling.holding(saved.play, dice)), self._version)

    def set_hints(self, player_id: int, hints: Hints) -> None:
        with self._lock:
            saved = self._in_play()
            game = saved.play.game
            seat = game.players.index(game.player(player_id))
            chosen = (*saved.hints[:seat], hints, *saved.hints[seat + 1 :])
            self._commit(replace(saved, hints=chosen), self._version)

    # What players do to the record, which may reach the game on the table.

    def mark(self, game_id: int, **flags: bool) -> None:
        """As `deleted` or as `demo`."""
        with self.changing_the_record():
            self.store.mark(game_id, **flags)

    @contextmanager
    def changing_the_record(self) -> Iterator[None]:
        """No move is made inside, and afterwards the table shows what the store then holds."""
        with self._lock:
            yield
            self._catch_up()

    def catch_up(self) -> None:
        """With what a restore or an import has changed, here or in another process."""
        with self._lock:
            self._catch_up()

    # What computers and stations do.

    def play_for_computer(self, seen: Play, step: Callable[[Play], Play]) -> None:
        """Unless the game has moved on. The version stays until it scores, so that no tap is refused."""
        with self._lock:
            saved = self._saved
            if saved and saved.play.log is seen.log:
                play = step(saved.play)
                scored = play.game.players != seen.game.players
                self._commit(replace(saved, play=play), self._version + scored)
                if scored:
                    self._computers_versions.add(self._version)

    def offer(self, landing: Landing, demo: bool = False) -> None:
        """The one door for real dice. Keepers are joined and the turn is picked under the lock."""
        if demo:
            self.enter_demo()
        with self._lock:
            if self._saved and not self._saved.virtual:
                self._take(self._saved, landing, demo)

    def offer_photo(self, landing: Landing, version: int | None, began: float) -> None:
        """It may have been long on its way: since the `version` that it names, or else since it `began`."""
        with self._lock:
            if began < self._turn_ended if version is None else self._person_moved_since(version):
                raise Conflict("The game moved on while that photo was on its way, so it was not counted.")
            self._take(self._in_play(), landing)

    def listen(self, listener: Callable[[Changed], None]) -> None:
        """It hears every change in order, and so under the lock: it must be brief, and make no change."""
        self._listeners.append(listener)

    def _take(self, saved: SavedGame, landing: Landing, demo: bool = False) -> None:
        now = time.monotonic()
        play, report = throws.offer(saved.play, landing, now, self._first_report)
        rolled = play.log is not saved.play.log
        if demo and rolled:  # its dice are thrown by a tap, so they stay held as on-screen dice do
            play = rolling.still_holding(play)
        try:
            self._commit(replace(saved, play=play), self._version + rolled)
        except NotSaved:
            # Kept in memory as a question, it becomes a roll when an answer can be saved.
            unsaved = replace(landing, doubts=(*landing.doubts, Doubt.NOT_SAVED))
            play, report = throws.offer(saved.play, unsaved, now, self._first_report)
            if play.log is saved.play.log:
                self._adopt(replace(saved, play=play), self._version)
        self._first_report = report

    def _open(self, game_id: int) -> None:
        """The game that was left on the table. If it is damaged, the table stays empty and says why."""
        try:
            saved = self.store.load(game_id)
            self.solver.read_ahead(saved.play.game.rules)
            self._adopt(saved, self._version)
        except (NotFound, UnusableDatabase) as error:
            self.notify("database", str(error))

    def _remembered_hints(self, names: Sequence[str]) -> list[Hints]:
        known, people = self.store.history.latest_hints(), map(self.store.people().called, names)
        return [known.get(person.id if person else "", Hints.ALWAYS) for person in people]

    def _hints_for(self, play: Play, hints: tuple[Hints, ...]) -> tuple[Hints, ...]:
        """A latecomer brings their hints, and takes them away again if that is undone."""
        latecomers = [player.name for player in play.game.players[len(hints) :]]
        return (
            (*hints, *self._remembered_hints(latecomers)) if latecomers else hints[: len(play.game.players)]
        )

    def _in_play(self) -> SavedGame:
        if self._saved is None:
            raise Conflict("There is no game yet; start one.")
        return self._saved

    def _check_version(self, version: int) -> None:
        if version != self._version:
            raise Conflict("The game has moved on since that tap; look again.")

    def _person_moved_since(self, version: int) -> bool:
        while version + 1 in self._computers_versions:
            version += 1
        return version != self._version

    def _check_persons_turn(self) -> None:
        game = self._in_play().play.game
        if game.current.computer and not game.over:
            raise IllegalMove(f"It is {game.current.name}'s turn.")

    def _catch_up(self) -> None:
        game_id, version = self.store.in_play()
        if game_id is None:
            self._saved, self._version = None, version
            self.publisher.publish(None, version)
        elif self._saved:
            saved = self.store.refreshed(self._saved)
            if (saved, version) != (self._saved, self._version):
                self._adopt(saved, version)

    def _begin(self, begun: SavedGame) -> None:
        with self._saving():
            saved = self.store.create(begun, self._version + 1)
        self._put_on_table(saved)

    def _put_on_table(self, saved: SavedGame) -> None:
        self._first_report = None
        self.notify("demo", None)
        self._adopt(saved, self._version + 1)

    def _commit(self, changed: SavedGame, version: int, tap: taps.Tap | None = None) -> None:
        before = self._in_play().play
        if version == self._version and changed == self._saved:
            return
        game = changed.play.game
        if game.rolls and changed.hints[game.turn] is Hints.ALWAYS:
            changed = replace(changed, hinted=changed.hinted | {game.current.id})
        with self._saving():
            changed = self.store.save(changed, changed.play.entries_since(before), version)
        self._adopt(replace(changed, play=changed.play.as_one_move_since(before)), version, tap)

    @contextmanager
    def _saving(self) -> Iterator[None]:
        """A failure to save stays on every device's page until a save works again."""
        try:
            yield
        except Overtaken:
            self._catch_up()
            raise
        except NotSaved as error:
            self.notify("saving", str(error))
            raise
        self.notify("saving", None)

    def _adopt(self, saved: SavedGame, version: int, tap: taps.Tap | None = None) -> None:
        change = Changed(self._saved, saved, tap)
        if change.ends_a_persons_turn:
            self._turn_ended = time.monotonic()
        self._saved, self._version = saved, version
        self.publisher.publish(saved, version)
        is_full = len(saved.play.pending.queue) >= throws.MOST_WAITING and not saved.play.game.over
        self.notify("waiting", TOO_MANY if is_full else None)
        for listener in self._listeners:
            listener(change)

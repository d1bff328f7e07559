"""The camera's place at the table: hands on its landings, shows its state and takes the page's requests.

Requests come on any thread and only leave word. `run`, on the main thread, alone opens and closes cameras.
The table's lock is taken before the station's, so the station never changes the game while it holds its own.
"""

import contextlib
import functools
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from kismet_table.calibration.store import ProfileStore
from kismet_table.device.link import TrayState
from kismet_table.engine.game.dice import DICE
from kismet_table.engine.game.doubts import Doubt
from kismet_table.scorekeeper.errors import Conflict, NotFound
from kismet_table.scorekeeper.events import Changed
from kismet_table.scorekeeper.stations.camera import pictures
from kismet_table.scorekeeper.stations.camera.album import Album
from kismet_table.scorekeeper.stations.camera.calibrator import Calibrator
from kismet_table.scorekeeper.stations.camera.choice import NO_CAMERA, CameraList
from kismet_table.scorekeeper.stations.camera.photo import PhotoReader
from kismet_table.scorekeeper.stations.camera.recording import Recorder
from kismet_table.scorekeeper.stations.camera.session import CameraSession
from kismet_table.scorekeeper.table import Table
from kismet_table.scorekeeper.views.camera import CameraStatus, PicturedDie
from kismet_table.vision.cameras.camera import LONGEST_WAIT, CameraSource
from kismet_table.vision.cameras.demo import Demo, DemoCamera
from kismet_table.vision.cameras.looking import Lookout
from kismet_table.vision.cameras.phone import Phone
from kismet_table.vision.cameras.sources import source_named
from kismet_table.vision.cameras.video import Playback, Video
from kismet_table.vision.following.tracks import new_id
from kismet_table.vision.following.watcher import FilmedLanding
from kismet_table.vision.reader import Reader

# In seconds. The camera is released once both have passed, or with no game on, the first.
PAGE_GONE = 60.0
GAME_LEFT = 1800.0

TRAY_INSTEAD = "The phone is not filming, so throw the dice in the tray."


@dataclass(frozen=True, slots=True)
class WayBack:
    """What was in use before a camera that has yet to give a picture."""

    setting: object
    session: CameraSession | None
    lookout: Lookout | None


class CameraStation:
    def __init__(
        self, table: Table, profiles: Path, source: str | None, recorder: Recorder | None = None
    ) -> None:
        """`source` is as `--camera` takes it. None is the remembered camera, or else the first found."""
        self.table, self._profiles, self._recorder = table, ProfileStore(profiles), recorder
        given = None if source in (None, NO_CAMERA) else source_named(source or "")
        self.cameras = CameraList(table.settings, given, set_up=source is not None)
        self._lock = threading.RLock()
        self.album = Album(self._lock)
        self._photos = PhotoReader(table, self.album)
        self._reader = functools.cache(Reader)  # loaded on first use, so that the page is up before it is
        self._session = self._session_for(self.cameras.remembered if source is None else given)
        undecided = source is None and not (self._session or self.cameras.wants_none)
        self._lookout = Lookout() if undecided else None
        self._way_back: WayBack | None = None
        self._page_seen = self._game_moved = time.monotonic()
        table.listen(self._hear)
        if recorder:
            table.listen(recorder.note)
        self._show()

    @property
    def source(self) -> CameraSource | None:
        session = self._session
        return session.source if session else None

    def run(self, stopping: threading.Event) -> None:
        """Call it on the main thread."""
        while not stopping.is_set():
            session = self._session
            try:
                while not stopping.is_set() and self._session is session:
                    self._step(session, stopping)
                    self._show()
            finally:
                if session:
                    session.close()

    # What the page asks.

    def offers(self, text: str) -> bool:
        """Whether any device may choose this, and not only the laptop."""
        return self._unchosen(text) is not None or self.cameras.is_listed(text)

    def choose(self, text: str) -> None:
        unchosen = self._unchosen(text)
        source = unchosen.source if unchosen else self.cameras.source(text)
        with self._changing():
            before = WayBack(self.cameras.setting, self._session, self._lookout)
            # Leaving the demo is no wish to go without a camera for good.
            if source or not isinstance(self.source, Demo):
                self.cameras.remember(source)
            self.cameras.end_guide()
            self._lookout = None
            if unchosen and unchosen is self._session:  # it goes on following the dice
                unchosen.chosen = True
            # The phone that is in use stays, since it knows whose frames to take.
            elif not (isinstance(source, Phone) and isinstance(self.source, Phone)):
                self._session = self._session_for(source)
                self._way_back = (self._way_back or before) if source else None

    def cancel_check(self) -> None:
        """A newly chosen camera that has given no picture gives way to the one before."""
        with self.calibrator() as calibrator:
            calibrator.cancel()
            if back := self._way_back:
                self.cameras.put_back(back.setting)
                self._session, self._lookout, self._way_back = back.session, back.lookout, None

    def forget(self, text: str) -> None:
        """Takes an address or a file off the list, and out of use."""
        with self._changing():
            self.cameras.forget(text)
            self._way_back = None
            if self.source and self.source.text == text:
                self._session = None

    def _unchosen(self, text: str) -> CameraSession | None:
        session = self._session
        return session if session and session.private and session.source.text == text else None

    def skip_guide(self) -> None:
        with self._changing():
            self.cameras.end_guide()

    def search(self) -> None:
        with self._changing():
            self.cameras.searching = True

    def page_is_open(self) -> None:
        self._page_seen = time.monotonic()

    def roll_demo(self) -> None:
        if isinstance(self.source, Demo):
            self.table.enter_demo()
        with self._lock:
            session, play = self._session, self.table.play
            held = play.held_faces if play and not (play.pending.queue or play.game.current.computer) else ()
            if not (session and isinstance(camera := session.link.camera, DemoCamera)):
                raise Conflict("Only the demo table throws the dice for you, and it is not running.")
            if camera.rolling:
                raise Conflict("The dice are still rolling.")
            if len(held) == DICE:
                raise Conflict("All five dice are held. Let one go, or fill a box.")
            camera.throw(held, session.calibrator.profile.area)

    def take_photo(self, picture: bytes, version: int | None, *, began: float) -> None:
        """`began` is when the picture began to arrive, by `time.monotonic`."""
        self._photos.take(picture, version, began)
        self._show()

    @contextlib.contextmanager
    def calibrator(self) -> Iterator[Calibrator]:
        with self._changing():
            if self._session is None:
                raise Conflict("Choose a camera before calibrating.")
            yield self._session.calibrator

    def live_jpeg(self, *, on_laptop: bool) -> bytes:
        session = self._session
        if not (session and (shot := session.shot)):
            raise NotFound("The camera has no picture.")
        if session.private and not on_laptop:
            raise NotFound("This camera is shown to other devices once it has been chosen.")
        return pictures.live_picture(shot.frame, session.reading, session.calibrator.profile.area)

    def dice_in_view(self) -> tuple[PicturedDie, ...]:
        session = self._session
        return pictures.placed(shot.frame, session.reading.dice) if session and (shot := session.shot) else ()

    # The main thread's round.

    def _step(self, session: CameraSession | None, stopping: threading.Event) -> None:
        if self.cameras.searching:
            self.cameras.search((session.source, session.shot.frame) if session and session.shot else None)
        if self._nobody_is_there() and not isinstance(self.source, Phone | Demo | Video):
            if session:
                session.close()
        elif session:
            return self._film(session)
        elif (lookout := self._lookout) and (found := lookout.look()):
            with self._lock:
                if self._lookout:  # still: the page may have chosen meanwhile
                    self._session, self._lookout = self._session_for(found, chosen=False), None
        stopping.wait(LONGEST_WAIT)
        return None

    def _film(self, session: CameraSession) -> None:
        if isinstance(session.link.camera, Playback):
            session.link.camera.playing |= self.table.playing
        shot = session.link.next_shot()
        filmed = session.follow(shot) if shot else session.interrupted()
        if shot and self._recorder and (session.chosen or session.seen_dice):
            self._recorder.film(shot)
        with self._lock:
            if shot and not session.has_filmed and session is self._session:
                session.has_filmed, self._way_back = True, None
                self.cameras.note_working(session.source)
            if shot:
                session.calibrator.note_frame(shot.frame, session.reading, in_game=self.table.playing)
            if filmed:
                session.calibrator.note_throw(filmed)
        if filmed and session is self._session:  # a check only looks on, and never keeps a throw from a game
            self._hand_on(session, filmed)

    def _hand_on(self, session: CameraSession, filmed: FilmedLanding) -> None:
        self._game_moved = time.monotonic()
        if self._recorder:
            self._recorder.note(filmed.landing)
        if self.table.playing:
            picture = None if session.private else new_id()
            if picture:
                self.album.add(filmed, picture)
            self.table.offer(replace(filmed.landing, picture=picture), demo=isinstance(session.source, Demo))

    def _nobody_is_there(self) -> bool:
        now, play = time.monotonic(), self.table.play
        game_on = play and not play.game.over and now - max(self._game_moved, self._page_seen) < GAME_LEFT
        return not game_on and now - self._page_seen > PAGE_GONE

    def _hear(self, change: Changed) -> None:
        if change.earlier is None:
            with self._changing():
                self.album.clear()
                if session := self._session:
                    session.calibrator.finish_unasked()
                    session.has_new_game = True
                    if isinstance(session.source, Video):
                        self._session = self._session_for(session.source)
        elif (throw := change.confirmed) and Doubt.COLOR in throw.doubts:
            with self._changing():
                if self._session:
                    self._session.calibrator.inks.overrule()

    def _session_for(self, source: CameraSource | None, *, chosen: bool = True) -> CameraSession | None:
        if source is None:
            return None
        self._profiles.rename(source.former_name, source.name)
        return CameraSession(source, Calibrator(self._profiles, source.name), self._reader, chosen=chosen)

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            yield
            self._show()

    def _show(self) -> None:
        with self._lock:
            play, cameras = self.table.play, self.cameras
            page = self.album.shown(play)
            status = msgspec.structs.replace(
                self._session.status(self.table.real_play) if self._session else self._idle(),
                picture=page.picture if page else None,
                choices=cameras.choices,
                named=cameras.named,
                guide=cameras.guide,
                recording=bool(self._recorder and self._recorder.on),
            )
            if self._tray_stands_in():
                status = msgspec.structs.replace(status, state="off", message=TRAY_INSTEAD)
            self.table.live.update(camera=status)

    def _tray_stands_in(self) -> bool:
        """A family that has a tray is not kept waiting for the phone of an earlier evening."""
        session, tray = self._session, self.table.live.state.tray
        awaited = session and isinstance(session.source, Phone) and not session.link.delivering
        return bool(awaited) and tray.state is not TrayState.OFF

    def _idle(self) -> CameraStatus:
        if self._lookout is None:
            return CameraStatus()
        trouble = self._lookout.trouble
        return CameraStatus("off", trouble) if trouble else CameraStatus("opening", "Looking for a camera.")

"""The camera's place at the table: hands on its throws, shows its state and takes the page's requests.

Requests come on any thread and only leave word. `run`, on the main thread, alone opens and closes cameras.
"""

import contextlib
import functools
import threading
from collections.abc import Iterator
from pathlib import Path

from kismet_table.calibration.store import ProfileStore
from kismet_table.engine.game.dice import DICE
from kismet_table.engine.game.doubts import Doubt
from kismet_table.scorekeeper.errors import Conflict, NotFound
from kismet_table.scorekeeper.events import Answered, Event
from kismet_table.scorekeeper.stations.camera.calibrator import Calibrator
from kismet_table.scorekeeper.stations.camera.choice import (
    NO_CAMERA,
    Listed,
    list_webcams,
    remember,
    remembered,
)
from kismet_table.scorekeeper.stations.camera.photo import photographed
from kismet_table.scorekeeper.stations.camera.pictures import RollPicture, live_picture
from kismet_table.scorekeeper.stations.camera.session import CameraSession
from kismet_table.scorekeeper.table import Table
from kismet_table.scorekeeper.views.values import View
from kismet_table.vision.cameras.camera import LONGEST_WAIT, CameraError, CameraSource
from kismet_table.vision.cameras.demo import Demo, DemoCamera
from kismet_table.vision.cameras.link import CameraLink
from kismet_table.vision.cameras.sources import source_named
from kismet_table.vision.cameras.video import Playback, Video
from kismet_table.vision.following.watcher import FilmedLanding
from kismet_table.vision.pictures import open_picture
from kismet_table.vision.reader import Reader

OFF: View = {
    "state": "off",
    "message": "No camera is in use.",
    "source": None,
    "name": None,
    "demo": False,
    "warnings": [],
    "calibrated": False,
    "suggest_calibration": False,
    "calibration": None,
}
LOOKING: View = {**OFF, "state": "opening", "message": "Looking for a camera."}


class CameraStation:
    def __init__(self, table: Table, profiles: Path, source: str | None) -> None:
        """`source` is as `--camera` takes it, or "demo". None is the remembered camera, or else the first."""
        self.table, self._profiles = table, ProfileStore(profiles)
        # Loaded on first use, so that the page is up before they are. A reader serves one thread at a time.
        self._reader, self._photo_reader = functools.cache(Reader), functools.cache(Reader)
        self._lock = threading.RLock()
        self._photo_lock = threading.Lock()
        self._listed: list[Listed] | None = None
        self._idle = LOOKING if source is None else OFF  # what to show while there is no session
        self._session = self._session_for(None if source is None else self._source_named(source))
        self._play_video = False
        self._searching = False
        self._picture: RollPicture | None = None
        table.listen(self._hear)
        self._show()

    def run(self, stopping: threading.Event) -> None:
        """Call it on the main thread."""
        if self._idle is LOOKING:
            self._find_camera()
        while not stopping.is_set():
            session = self._session
            try:
                while not stopping.is_set() and self._session is session:
                    self._step(session, stopping)
            finally:
                if session:
                    session.close()

    def is_listed(self, text: str) -> bool:
        """Whether any device may choose this, and not only the laptop."""
        return text in (NO_CAMERA, Demo.text) or self._listed_as(text) is not None

    def choose(self, text: str) -> None:
        source = self._source_named(text)
        with self._changing():
            # Leaving the demo is no wish to go without a camera for good.
            if source or not (self._session and isinstance(self._session.link.source, Demo | Video)):
                remember(self.table.settings, source)
            self._session, self._idle = self._session_for(source), OFF
            self._play_video = self.table.turn().playing

    def search(self) -> None:
        with self._changing():
            self._searching = True

    def roll_demo(self) -> None:
        with self._lock:
            camera = self._session and self._session.link.camera
            if not isinstance(camera, DemoCamera):
                raise Conflict("Only the demo table throws the dice for you, and it is not running.")
            if camera.rolling:
                raise Conflict("The dice are still rolling.")
            turn = self.table.turn()
            held = turn.held
            if len(held) == DICE:
                raise Conflict("All five dice are held. Let one go, or fill a box.")
            camera.throw(held)

    def take_photo(self, picture: bytes) -> None:
        if not self.table.turn().playing:
            raise Conflict("Start a game first, and then take the photo.")
        with self._photo_lock:  # also bounds the memory that photos take
            frame = open_picture(picture)
            filmed = photographed(frame, self._photo_reader().read(frame))
            with self._changing():
                self._picture = RollPicture.of(filmed)
        self.table.offer(filmed.landing)

    @contextlib.contextmanager
    def calibrator(self) -> Iterator[Calibrator]:
        with self._changing():
            if self._session is None:
                raise Conflict("Choose a camera before calibrating.")
            yield self._session.calibrator

    def live_jpeg(self) -> bytes:
        session = self._session
        shot, watcher = (session.shot, session.watcher) if session else (None, None)
        if not (session and shot and watcher):
            raise NotFound("The camera has no picture.")
        return live_picture(shot.frame, watcher.reading, session.calibrator.profile.area)

    def roll_jpeg(self) -> bytes:
        if (picture := self._picture) is None:
            raise NotFound("No roll has been pictured yet.")
        return picture.jpeg

    def thumbnail_jpeg(self, number: str) -> bytes:
        if (listed := self._listed_as(number)) is None:
            raise NotFound("No such camera is listed.")
        return listed.jpeg

    def _find_camera(self) -> None:
        try:
            source, idle = remembered(self.table.settings), OFF
        except CameraError as error:
            source, idle = None, {**OFF, "message": str(error)}
        with self._changing():
            if self._idle is LOOKING:  # still: the page may have chosen meanwhile
                self._session, self._idle = self._session_for(source), idle

    def _step(self, session: CameraSession | None, stopping: threading.Event) -> None:
        if self._searching:
            in_use = (session.link.source, session.shot.frame) if session and session.shot else None
            self._listed = list_webcams(in_use)
            self._searching = False
        if session is None:
            stopping.wait(LONGEST_WAIT)
        else:
            if isinstance(session.link.camera, Playback):
                session.link.camera.playing |= self._play_video
            filmed = session.look(self.table.turn())
            with self._lock:
                if session.shot and session.watcher:
                    session.calibrator.note_frame(session.shot.frame, session.watcher.reading)
            if filmed and session is self._session:
                self._take(session, filmed)
        self._show()

    def _take(self, session: CameraSession, filmed: FilmedLanding) -> None:
        with self._lock:
            if not filmed.landing.amends:
                session.calibrator.note_throw(filmed.frame, filmed.thrown)
        if self.table.turn().playing and not session.calibrator.practicing:
            self.table.offer(filmed.landing)
            self._picture = RollPicture.of(filmed)

    def _hear(self, event: Event) -> None:
        with self._changing():
            session = self._session
            if isinstance(event, Answered):
                if session and event.overruled and Doubt.COLOR in event.throw.doubts:
                    session.calibrator.overrule_color()
                return
            self._picture = None
            if session and isinstance(session.link.source, Video):
                self._session, self._play_video = self._session_for(session.link.source), True

    def _session_for(self, source: CameraSource | None) -> CameraSession | None:
        if source is None:
            return None
        return CameraSession(CameraLink(source), Calibrator(self._profiles, source.name), self._reader)

    def _source_named(self, text: str) -> CameraSource | None:
        if listed := self._listed_as(text):
            return listed.webcam
        return None if text == NO_CAMERA else source_named(text)

    def _listed_as(self, text: str) -> Listed | None:
        return next((listed for listed in self._listed or () if listed.webcam.text == text), None)

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            yield
            self._show()

    def _show(self) -> None:
        with self._lock:
            view = self._session.view(self.table.turn().asked) if self._session else self._idle
            cameras = [listed.view for listed in self._listed or ()]
            searched = self._searching or self._listed is not None
            choices: View | None = {"searching": self._searching, "cameras": cameras} if searched else None
            picture = self._picture.view if self._picture else None
            self.table.show("camera", {**view, "picture": picture, "choices": choices})

"""`serve --record`: the camera's video, and beside it what the table and the players made of it."""

import os
import queue
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

import msgspec

from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.landing import Landing
from kismet_table.engine.game.stored import to_line
from kismet_table.scorekeeper.events import Changed
from kismet_table.scorekeeper.views.questions import question_view
from kismet_table.vision.cameras.camera import Shot
from kismet_table.vision.reel import Reel

MB = 1_000_000
LIMIT = 2000 * MB
ROOM_FOR_GAMES = 200 * MB  # left free, so that a recording never keeps a move from being saved
BACKLOG = 100 * MB  # of frames that wait; a slow disk drops some, and never holds up play
PROBE = bytes(2**16)  # more than a block of any disk
FRAMES_BETWEEN_CHECKS = 15


class CannotRecord(KismetError):
    pass


class Recorder:
    """Any thread may hand it something. `run`, on a thread of its own, alone touches the disk."""

    def __init__(self, folder: Path, notify: Callable[[str, str], None], limit: int = LIMIT) -> None:
        self._folder, self._notify, self._limit = folder, notify, limit
        self._videos = folder  # the same, by a path that OpenCV can take
        self._name = datetime.now().strftime("%Y-%m-%d-%H%M%S")
        self._notes = folder / f"{self._name}.jsonl"
        self._inbox: queue.SimpleQueue[Shot | Landing | Changed] = queue.SimpleQueue()
        self._reel: Reel | None = None
        self._reels = self._frames = 0
        self._bytes_in = self._bytes_out = 0  # of frames; each has one thread that adds to it
        self.on = True
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._notes.touch()
        except OSError as error:
            raise CannotRecord(f"Cannot record into {folder}: {error.strerror}.") from error

    def film(self, shot: Shot) -> None:
        if self.on and self._bytes_in - self._bytes_out < BACKLOG:
            self._bytes_in += shot.frame.nbytes
            self._inbox.put(shot)

    def note(self, what: Landing | Changed) -> None:
        if self.on:
            self._inbox.put(what)

    def run(self, stopping: threading.Event) -> None:
        try:
            with _reachable(self._folder) as self._videos:
                while self.on and not (stopping.is_set() and self._inbox.empty()):
                    with suppress(queue.Empty):
                        self._write(self._inbox.get(timeout=0.1))
        except OSError as error:
            self._stop((error.strerror or str(error)).lower())
        finally:
            if self._reel:
                self._reel.close()
                self._reel = None
        stopping.wait()

    def _write(self, what: Shot | Landing | Changed) -> None:
        if isinstance(what, Shot):
            self._write_frame(what)
            self._bytes_out += what.frame.nbytes
        elif note := {"landing": what} if isinstance(what, Landing) else _news(what):
            reel = self._reel
            place = {"video": reel.path.name, "time": round(reel.seconds, 2)} if reel else {}
            with self._notes.open("ab") as notes:
                notes.write(msgspec.json.encode(place | note) + b"\n")

    def _write_frame(self, shot: Shot) -> None:
        if self._frames % FRAMES_BETWEEN_CHECKS == 0:
            if self._reel:
                _check_can_grow(self._reel.path)
            if shutil.disk_usage(self._folder).free < ROOM_FOR_GAMES:
                return self._stop("the disk is nearly full")
            if sum(file.stat().st_size for file in self._folder.glob(f"{self._name}*")) >= self._limit:
                return self._stop(f"it has reached {self._limit // MB} MB")
        if not (self._reel and self._reel.can_take(shot)):
            if self._reel:
                self._reel.close()
            self._reels += 1
            self._reel = Reel(self._videos / f"{self._name}-{self._reels}.avi", shot)
        self._reel.add(shot)
        self._frames += 1
        return None

    def _stop(self, why: str) -> None:
        self.on = False
        self._notify("recording", f"Recording has stopped: {why}. Play goes on, and what was filmed is kept.")


def _check_can_grow(video: Path) -> None:
    """OpenCV does not say when a write fails, so this tries one of its own, between two of OpenCV's."""
    with video.open("r+b", buffering=0) as file:
        end = file.seek(0, os.SEEK_END)
        try:
            for _ in range(2):  # the first may only fall short
                file.write(PROBE)
        finally:
            file.truncate(end)


@contextmanager
def _reachable(folder: Path) -> Iterator[Path]:
    """OpenCV crashes on a path that is not UTF-8, as on some sticks and shares, so it is given a link."""
    if not any("\ud800" <= each <= "\udfff" for each in str(folder.absolute())):
        yield folder
        return
    with tempfile.TemporaryDirectory() as links:
        (link := Path(links, "film")).symlink_to(folder.absolute())
        yield link


def _news(change: Changed) -> dict[str, object]:
    """The entries that the log gained, and the question if that is another now."""
    earlier, after = change.earlier, change.after
    if earlier is None:
        return {"game": after.id, "entries": msgspec.Raw(to_line(after.play.log.entries).strip())}
    news: dict[str, object] = {}
    if entries := after.play.entries_since(earlier):
        news["entries"] = msgspec.Raw(to_line(entries).strip())
    if (question := question_view(after.play)) != question_view(earlier):
        news["question"] = question
    return news

"""The landings of a camera or a video, for `watch` and `calibrate`."""

import contextlib
import time
from collections.abc import Callable, Iterator

from kismet_table.calibration.profile import Profile
from kismet_table.vision.cameras.camera import CameraError, CameraLink, CameraSource, Shot
from kismet_table.vision.cameras.demo import Demo
from kismet_table.vision.cameras.phone import Phone
from kismet_table.vision.cameras.video import Video
from kismet_table.vision.following.watcher import FilmedLanding, Watcher


def landings_from(
    source: CameraSource, watcher: Watcher, profile: Callable[[], Profile]
) -> Iterator[tuple[float, FilmedLanding | None]]:
    """Each frame's time and any landing that it decided, and at a video's end the throw being weighed."""
    now = 0.0
    for shot in _shots_from(source):
        yield (now := shot.time), watcher.see(shot, profile())
    yield now, watcher.finish()


def _shots_from(source: CameraSource) -> Iterator[Shot]:
    """A video's frames as fast as they decode, or a camera's until Ctrl-C.

    A camera that will not open at the start is an error. One that is lost later is waited for.
    """
    if isinstance(source, Demo):
        raise CameraError("The demo table is thrown from the page: run `kismet-table --demo`.")
    if isinstance(source, Phone):
        raise CameraError("A phone sends its frames to the running table: run `kismet-table --camera phone`.")
    if isinstance(source, Video):
        yield from source.shots()
        return
    with contextlib.closing(CameraLink(source)) as link:
        link.camera = source.open()
        began = time.monotonic() - link.camera.first_shot().time
        while True:
            if shot := link.next_shot():
                yield Shot(time.monotonic() - began, shot.frame)  # one clock, however often it is reopened

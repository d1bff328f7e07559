"""The frames of a camera or a video, for `watch` and `calibrate`."""

import contextlib
import time
from collections.abc import Iterator

from kismet_table.vision.cameras.camera import CameraError, CameraSource, Shot
from kismet_table.vision.cameras.demo import Demo
from kismet_table.vision.cameras.link import CameraLink
from kismet_table.vision.cameras.video import Video


def shots_from(source: CameraSource) -> Iterator[Shot]:
    """A video's frames as fast as they decode, or a camera's until Ctrl-C.

    A camera that will not open at the start is an error. One that is lost later is waited for.
    """
    if isinstance(source, Demo):
        raise CameraError("The demo table is thrown from the page: run `kismet-table --demo`.")
    if isinstance(source, Video):
        yield from source.shots()
        return
    with contextlib.closing(CameraLink(source)) as link:
        link.camera = source.open()
        began = time.monotonic() - link.camera.first_shot().time
        while True:
            if shot := link.next_shot():
                yield Shot(time.monotonic() - began, shot.frame)  # one clock, however often it is reopened

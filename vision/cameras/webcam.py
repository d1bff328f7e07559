"""Cameras plugged into this computer. Exposure and focus are left alone: some never go back to auto."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from kismet_table.vision.cameras.camera import Camera, CameraError, CameraSource, SilentCamera
from kismet_table.vision.cameras.live import LiveCamera
from kismet_table.vision.pictures import Frame

WIDTH, HEIGHT, FRAME_RATE = 1280, 720, 30
SLOWEST = 14  # frames a second; below this a tumble can fall between two frames
LINUX_DEVICES = Path("/sys/class/video4linux")
UNLISTED = range(4)  # the numbers to try where the system does not list its cameras
ALIKE = 0.6  # the correlation between two glances at the same table


class Webcam(CameraSource):
    def __init__(self, index: int, model: str | None = None) -> None:
        """`model` is what the system called it last time, which finds it again under another number."""
        self._index = index
        self.model = model or _models().get(index)
        self._glance: Frame | None = None
        self.text = str(index)
        self.name = self.model or f"Camera {index}"

    def open(self) -> Camera:
        """Replugging renumbers a camera, so look for its model, or else for what it was looking at."""
        errors = []
        for index in self._candidates():
            try:
                camera, frame = _open(index)
            except CameraError as error:
                errors.append(error)
                continue
            glance = cv2.resize(frame, (16, 9), interpolation=cv2.INTER_AREA)
            if self.model or index == self._index or _alike(glance, self._glance):
                self._index, self.text, self._glance = index, str(index), glance
                return camera
            camera.close()
        raise errors[0] if errors else CameraError(f"{self.name} is unplugged. Plug it in again.")

    def _candidates(self) -> list[int]:
        self.model = self.model or _models().get(self._index)
        if self.model:
            same = [index for index, model in _models().items() if model == self.model]
            return sorted(same, key=lambda index: index != self._index)
        others = [index for index in _models() if index != self._index] if self._glance is not None else []
        return [self._index, *others]


def find_webcams(skip: str | None = None) -> Iterator[tuple[Webcam, Frame]]:
    """Each camera that really gives frames, with one of them. `skip` is the number of one that is in use."""
    for index in _models():
        if str(index) != skip:
            with contextlib.suppress(CameraError):
                camera, frame = _open(index)
                camera.close()
                yield Webcam(index), frame


def first_webcam() -> Webcam:
    """Raises with the best explanation where no camera gives frames."""
    # Until it has permission, macOS makes a camera look like no camera.
    reason = f"No camera was found. {_why_not_open()}" if sys.platform == "darwin" else "No camera was found."
    for index in _models():
        try:
            _open(index)[0].close()
        except SilentCamera as error:
            reason = str(error)
        except CameraError:
            continue
        else:
            return Webcam(index)
    raise CameraError(reason)


def _models() -> dict[int, str | None]:
    """The numbers worth trying, each with the model's name where the system tells it."""
    if sys.platform != "linux":
        return dict.fromkeys(UNLISTED)
    models: dict[int, str | None] = {}
    for name in LINUX_DEVICES.glob("video*/name"):
        with contextlib.suppress(OSError, ValueError):  # unplugged while we look
            models[int(name.parent.name.removeprefix("video"))] = name.read_text(errors="replace").strip()
    return dict(sorted(models.items()))


def _open(index: int) -> tuple[Camera, Frame]:
    # Windows' default back end takes up to twenty seconds to open a camera.
    capture = cv2.VideoCapture(index, cv2.CAP_DSHOW if sys.platform == "win32" else cv2.CAP_ANY)
    if not capture.isOpened():
        capture.release()
        raise CameraError(f"Camera {index} will not open. {_why_not_open()}")
    warnings = _ask_for_720p(capture)
    camera = LiveCamera(
        lambda: capture,
        silent=f"Camera {index} opens but gives no picture. A Raspberry Pi camera module does that: "
        "serve it as an MJPEG stream and give its address, or use a USB webcam.",
        lost="The camera has stopped. Check its cable.",
        warnings=warnings,
    )
    try:
        return camera, camera.first_shot().frame
    except BaseException:
        camera.close()
        raise


def _ask_for_720p(capture: cv2.VideoCapture) -> tuple[str, ...]:
    """Uncompressed 720p is ten frames a second over USB, so ask for MJPG, and warn if it is still slow."""
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FPS, FRAME_RATE)
    granted = capture.get(cv2.CAP_PROP_FPS)  # zero or less where the driver does not say
    if 0 < granted < SLOWEST:
        return (f"This camera gives only {granted:.0f} frames a second, so expect a few more questions.",)
    return ()


def _why_not_open() -> str:
    advice = {
        "darwin": "Allow your terminal to use it in System Settings > Privacy & Security > Camera.",
        "win32": "Close other programs that use it, and see Settings > Privacy & security > Camera.",
    }
    return advice.get(
        sys.platform, "Check that it is plugged in, not in use, and that you are in the video group."
    )


def _alike(one: Frame, other: Frame | None) -> bool:
    if other is None or not (one.std() and other.std()):
        return False
    return bool(np.corrcoef(one.ravel(), other.ravel())[0, 1] > ALIKE)

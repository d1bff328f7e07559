"""Cameras plugged into this computer. Exposure and focus are left alone: some never go back to auto."""

import contextlib
import ctypes
import re
import sys
from pathlib import Path

import cv2

from kismet_table.vision.cameras.camera import Camera, CameraError, CameraSource
from kismet_table.vision.cameras.live import FRAME_RATE, HEIGHT, WIDTH, LiveCamera, alike, glance_at
from kismet_table.vision.pictures import Frame

LINUX_DEVICES = Path("/sys/class/video4linux")
UNLISTED = range(4)  # the numbers to try where the system does not list its cameras
PI_MODULE = re.compile(r"unicam|rp1-cfe")  # the Pi's camera port, listed only with a module on it
IN_USE = "Another program, such as a video call, may be using it. If not, uncover it or plug it in again."
CORE_FOUNDATION = "/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation"
RUN_LOOP_SECONDS = 0.05


class Webcam(CameraSource):
    def __init__(self, index: int, model: str | None = None) -> None:
        """`model` is what the system called it last time, which finds it again under another number."""
        self.index = index
        self.model = model or models().get(index)
        self._glance: Frame | None = None
        self.text = str(index)
        self.name = self.model or f"Camera {index}"
        if self.model and sys.platform != "linux":
            self.former_name = f"Camera {index}"

    def open(self) -> Camera:
        """Replugging renumbers cameras, so look for its model, or else for what it was looking at.

        Its old number is not enough: the camera that faces the room may have taken it.
        """
        errors = []
        for index in self._candidates():
            try:
                camera, frame = open_numbered(index)
            except CameraError as error:
                errors.append(error)
                continue
            glance = glance_at(frame)
            if self.model or self._glance is None or alike(glance, self._glance):
                self.index, self.text, self._glance = index, str(index), glance
                return camera
            camera.close()
            errors.append(
                CameraError(f"{self.name} is unplugged or was moved. Plug it in, or choose it again.")
            )
        raise errors[0] if errors else CameraError(f"{self.name} is unplugged. Plug it in again.")

    def _candidates(self) -> list[int]:
        listed = models()
        if self._glance is None:
            self.model = self.model or listed.get(self.index)
        if self.model and (any(listed.values()) or not listed):
            same = [index for index, model in listed.items() if model == self.model]
            return sorted(same, key=lambda index: index != self.index)
        others = [index for index in listed if index != self.index] if self._glance is not None else []
        return [self.index, *others]


def models() -> dict[int, str | None]:
    """The numbers worth trying, each with the model's name where the system tells it. No camera lights up."""
    if sys.platform == "darwin":
        _run_main_loop()
    if sys.platform != "linux":
        return _enumerated() or dict.fromkeys(UNLISTED)
    found: dict[int, str | None] = {}
    for name in LINUX_DEVICES.glob("video*/name"):
        with contextlib.suppress(OSError, ValueError):  # unplugged while we look
            found[int(name.parent.name.removeprefix("video"))] = name.read_text(errors="replace").strip()
    return dict(sorted(found.items()))


def why_not_open() -> str:
    advice = {
        "darwin": "Allow your terminal to use it in System Settings > Privacy & Security > Camera.",
        "win32": "Close other programs that use it, and see Settings > Privacy & security > Camera.",
    }
    return advice.get(
        sys.platform, "Check that it is plugged in, not in use, and that you are in the video group."
    )


def _run_main_loop() -> None:
    """A program on macOS hears of cameras that come and go only while its main thread's run loop runs."""
    with contextlib.suppress(OSError):
        library = ctypes.CDLL(CORE_FOUNDATION)
        mode = ctypes.c_void_p.in_dll(library, "kCFRunLoopDefaultMode")
        library.CFRunLoopRunInMode(mode, ctypes.c_double(RUN_LOOP_SECONDS), ctypes.c_bool(False))


def _enumerated() -> dict[int, str | None]:
    enumerate_devices = getattr(cv2.videoio_registry, "enumerateDevices", None)  # new in OpenCV 5.1
    with contextlib.suppress(cv2.error):
        if enumerate_devices:
            return {device.cam_idx: device.cam_name or None for device in enumerate_devices(_back_end())}
    return {}


def _back_end() -> int:
    # Windows' default back end takes up to twenty seconds to open a camera.
    return {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_ANY)


def open_numbered(index: int) -> tuple[Camera, Frame]:
    capture = cv2.VideoCapture(index, _back_end())
    if not capture.isOpened():
        capture.release()
        raise CameraError(f"Camera {index} will not open. {why_not_open()}")
    _ask_for_720p(capture)
    is_module = PI_MODULE.search(models().get(index) or "")
    advice = "It is a Raspberry Pi camera module: use `--camera pi`." if is_module else IN_USE
    camera = LiveCamera(
        lambda: capture,
        silent=f"Camera {index} opens but gives no picture. {advice}",
        lost="The camera has stopped. Check its cable.",
    )
    try:
        return camera, camera.first_shot().frame
    except BaseException:
        camera.close()
        raise


def _ask_for_720p(capture: cv2.VideoCapture) -> None:
    """Uncompressed 720p is ten frames a second over USB, so ask for MJPG."""
    size = [(cv2.CAP_PROP_FRAME_WIDTH, WIDTH), (cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)]
    mjpg, rate = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")), (cv2.CAP_PROP_FPS, FRAME_RATE)
    # DirectShow forgets the format at each other setting. Elsewhere the format limits the rate.
    for setting in [rate, *size, mjpg] if sys.platform == "win32" else [*size, mjpg, rate]:
        capture.set(*setting)

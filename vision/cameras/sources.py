"""One string picks the camera."""

from pathlib import Path

from kismet_table.vision.cameras.camera import CameraError, CameraSource
from kismet_table.vision.cameras.demo import Demo
from kismet_table.vision.cameras.stream import Stream
from kismet_table.vision.cameras.video import Video
from kismet_table.vision.cameras.webcam import Webcam

LONGEST_NAME = 1000
HIGHEST_NUMBER = 99  # from 100 up, OpenCV takes the number for one of its back ends


def source_named(text: str) -> CameraSource:
    """A webcam's number, a stream's address, "demo" or a video file."""
    if not (0 < len(text) <= LONGEST_NAME and text.isprintable()):
        raise CameraError(f"A camera's number, address or file is 1 to {LONGEST_NAME} plain characters.")
    if text.isascii() and text.isdigit():
        if len(text) > len(str(HIGHEST_NUMBER)):
            raise CameraError(f"A camera's number is from 0 to {HIGHEST_NUMBER}.")
        return Webcam(int(text))
    if "://" in text:
        return Stream(text)
    return Demo() if text == Demo.text else Video(Path(text))

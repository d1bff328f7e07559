"""One string picks the camera."""

from pathlib import Path

from vision.cameras.camera import CameraError, CameraSource
from vision.cameras.demo import Demo
from vision.cameras.stream import Stream
from vision.cameras.video import Video
from vision.cameras.webcam import Webcam

HIGHEST_NUMBER = 99  # from 100 up, OpenCV takes the number for one of its back ends


def source_named(text: str) -> CameraSource:
    """A webcam's number, a stream's address, "demo" or a video file."""
    if text.isascii() and text.isdigit():
        if len(text) > len(str(HIGHEST_NUMBER)):
            raise CameraError(f"A camera's number is from 0 to {HIGHEST_NUMBER}.")
        return Webcam(int(text))
    if "://" in text:
        return Stream(text)
    return Demo() if text == Demo.text else Video(Path(text))

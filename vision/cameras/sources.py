"""One string picks the camera, and one setting remembers it."""

import contextlib
import re
from pathlib import Path

from kismet_table.vision.cameras.camera import CameraError, CameraSource
from kismet_table.vision.cameras.demo import Demo
from kismet_table.vision.cameras.phone import Phone
from kismet_table.vision.cameras.pi_module import PiModule
from kismet_table.vision.cameras.stream import Stream
from kismet_table.vision.cameras.video import Video, is_file
from kismet_table.vision.cameras.webcam import Webcam

LONGEST_NAME = 1000
HIGHEST_NUMBER = 99  # from 100 up, OpenCV takes the number for one of its back ends
BY_WORD: dict[str, type[CameraSource]] = {kind.text: kind for kind in (Phone, PiModule, Demo)}
# A numbered host, a .local name or any name with a port, after a login or the remains of a scheme.
BARE_ADDRESS = re.compile(
    r"((https?|rtsp)\W+)?([^/@]+@)?(?P<address>(\d+(\.\d+){3}(:\d+)?|[\w.-]+(\.local|:\d+))(/[^?]*)?)(\?.*)?"
)


def source_named(text: str) -> CameraSource:
    """A webcam's number, a stream's address, "phone", "pi", "demo" or a video file."""
    if not (0 < len(text) <= LONGEST_NAME and text.isprintable()):
        raise CameraError(f"A camera's number, address or file is 1 to {LONGEST_NAME} plain characters.")
    if text.isascii() and text.isdigit():
        if len(text) > len(str(HIGHEST_NUMBER)):
            raise CameraError(f"A camera's number is from 0 to {HIGHEST_NUMBER}.")
        return Webcam(int(text))
    if "://" in text:
        return Stream(text)
    if text in BY_WORD:
        return BY_WORD[text]()
    if (bare := BARE_ADDRESS.fullmatch(text.strip())) and not is_file(Path(text)):
        raise CameraError(f"A camera's address starts with http:// or rtsp://. Try http://{bare['address']}")
    return Video(Path(text)).checked()


def to_setting(source: CameraSource) -> dict[str, str | int | None] | None:
    """None for the demo, which is for one sitting."""
    match source:
        case Webcam():
            return {"index": source.index, "model": source.model}
        case Stream():
            return {"url": source.url}
        case Video():
            return {"video": str(source.path.absolute())}
        case Phone() | PiModule():
            return {"source": source.text}
    return None


def from_setting(setting: object) -> CameraSource | None:
    """It opens nothing. None where the setting names no camera."""
    match setting:
        case {"index": int(index), "model": str() | None as model}:
            return Webcam(index, model)
        case {"url": str(url)}:
            with contextlib.suppress(CameraError):
                return Stream(url)
        case {"video": str(path)}:
            return Video(Path(path))
        case {"source": Phone.text | PiModule.text as word}:
            return BY_WORD[word]()
    return None

"""Frames that travel as JPEGs. Each stays bytes until it is looked at, since most never are."""

import io
from collections.abc import Callable, Iterator

import cv2
import numpy as np
from PIL import Image

from kismet_table.vision.pictures import BadPicture, Frame

START, END = b"\xff\xd8\xff", b"\xff\xd9"
START_OF_SCAN = 0xDA
MOST_PIXELS = 4096 * 3072
SHORTEST_SIDE = 16
MOST_BYTES = 16 * 1024 * 1024  # of a stream, with no whole frame among them
CHUNK = 64 * 1024
UNREADABLE = (OSError, SyntaxError, ValueError, Image.DecompressionBombError)


def check(jpeg: bytes) -> Image.Image:
    """Raises BadPicture unless this is a whole JPEG of a frame's size. Its pixels are not decoded yet."""
    try:
        image = Image.open(io.BytesIO(jpeg), formats=["JPEG"])
    except UNREADABLE:
        raise BadPicture("A frame must be a JPEG picture.") from None
    if min(image.size) < SHORTEST_SIDE or image.width * image.height > MOST_PIXELS:
        raise BadPicture(f"A frame cannot be {image.width}x{image.height} pixels. Send about 1280x720.")
    if _end_of(jpeg, 0) is None:
        raise BadPicture("The frame is cut short.")
    return image


def decode(jpeg: bytes) -> Frame | None:
    """Not by OpenCV, which prints a line for each frame of a camera that pads its JPEGs."""
    try:
        image = check(jpeg)
        pixels = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    except (BadPicture, *UNREADABLE):
        return None
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)


def split(read: Callable[[int], bytes]) -> Iterator[bytes]:
    """Each JPEG in a stream, whatever lies between them. `read` gives what has come, or b"" at the end."""
    held = bytearray()
    while len(held) < MOST_BYTES and (chunk := read(CHUNK)):
        held += chunk
        if END not in held[-len(chunk) - 1 :]:
            continue
        while (start := held.find(START)) >= 0 and (end := _end_of(held, start)):
            yield bytes(held[start:end])
            del held[:end]


def _end_of(data: bytes | bytearray, start: int) -> int | None:
    """Steps over the headers, since a thumbnail among them has an end mark of its own."""
    at = start + 2
    while at + 4 <= len(data) and data[at] == 0xFF and data[at + 1] != START_OF_SCAN:
        is_padding = data[at + 1] == 0xFF
        at += 1 if is_padding else 2 + int.from_bytes(data[at + 2 : at + 4])
    end = data.find(END, at)
    return None if end < 0 else end + len(END)


class JpegCapture:
    """A stream of JPEGs, in the shape of cv2.VideoCapture."""

    def __init__(self, read: Callable[[int], bytes], release: Callable[[], object]) -> None:
        self._jpegs, self._release = split(read), release

    def read(self) -> tuple[bool, bytes]:
        jpeg = next(self._jpegs, b"")
        return bool(jpeg), jpeg

    def release(self) -> None:
        self._release()

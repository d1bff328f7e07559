"""Opens picture files as people bring them, and refuses the rest before the memory is spent."""

import io
import math
import struct
import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, JpegImagePlugin, UnidentifiedImageError

from kismet_table.engine.errors import KismetError

# Upright rows of BGR bytes. The element type is left open because OpenCV's own annotations leave it open.
Frame = NDArray[Any]

FORMATS = ("JPEG", "PNG", "WEBP", "BMP")
MAX_PIXELS = 100_000_000
TOO_LARGE = f"The picture has more than {MAX_PIXELS // 1_000_000} megapixels. Save a smaller copy."
MAX_SIDE = 65_535
TOO_LONG = f"The picture is more than {MAX_SIDE:,} pixels long. Save a smaller copy."
NEEDED_PIXELS = 13_000_000  # a larger picture is halved until it has no more
MAX_DECODING_BYTES = 400_000_000
WEBP_BYTES = 16  # for each pixel: the decoder holds four copies
TOO_HEAVY = "Opening this picture would take too much memory. Save it as a plain JPEG, or make it smaller."
STRIP_PIXELS = 2_000_000
HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")


class BadPicture(KismetError):
    """A picture that cannot be opened."""


@dataclass(frozen=True, slots=True)
class Picture:
    frame: Frame
    reduction: int = 1  # how many of the file's pixels lie along one of the frame's

    def in_original(self, coordinate: float) -> float:
        return (coordinate + 0.5) * self.reduction - 0.5


def open_picture(source: Path | bytes) -> Frame:
    return open_reduced(source).frame


def open_reduced(source: Path | bytes) -> Picture:
    """The picture in a file, or in a file's bytes, turned upright and no larger than reading dice needs."""
    try:
        # Python opens the file, because OpenCV fails on accented paths on Windows.
        with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file:
            return _decode(file)
    except FileNotFoundError:
        raise BadPicture("There is no such file.") from None
    except IsADirectoryError:
        raise BadPicture("This is a folder, not a picture.") from None
    except OSError as error:
        raise BadPicture(f"The file cannot be opened: {error.strerror}.") from error


def _decode(file: BinaryIO) -> Picture:
    head = file.read(30)
    if not head:
        raise BadPicture("The file is empty.")
    if head[4:8] == b"ftyp" and head[8:12] in HEIC_BRANDS:
        raise BadPicture(
            "This is a HEIC picture. Export it as JPEG, or on an iPhone or iPad choose "
            "Settings > Camera > Formats > Most Compatible."
        )
    if head[8:12] == b"WEBP":
        _check_size(*_webp_size(head), WEBP_BYTES)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow warns of sizes and EXIF oddities that are fine here
            image = Image.open(file, formats=FORMATS)
            _check_size(*image.size, _decoding_bytes(image))
            return _reduce(image)
    except MemoryError:
        raise BadPicture(TOO_HEAVY) from None
    except Image.DecompressionBombError:
        raise BadPicture(TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError) as error:
        if isinstance(error, UnidentifiedImageError) and not head.startswith((b"\xff\xd8", b"\x89PNG")):
            raise BadPicture("This is not a JPEG, PNG, WebP or BMP picture.") from None
        raise BadPicture("The picture is truncated or damaged. Copy or save it again.") from error


def _check_size(width: int, height: int, bytes_per_pixel: float) -> None:
    if width * height > MAX_PIXELS:
        raise BadPicture(TOO_LARGE)
    if max(width, height) > MAX_SIDE:
        raise BadPicture(TOO_LONG)
    if width * height * bytes_per_pixel > MAX_DECODING_BYTES:
        raise BadPicture(TOO_HEAVY)


def _webp_size(head: bytes) -> tuple[int, int]:
    """From the header, because Pillow takes the memory before it tells the size."""

    def bits(start: int, first: int, count: int) -> int:
        return int.from_bytes(head[start:], "little") >> first & (1 << count) - 1

    if head[12:16] == b"VP8X":
        return bits(24, 0, 24) + 1, bits(27, 0, 24) + 1
    if head[12:16] == b"VP8L":
        return bits(21, 0, 14) + 1, bits(21, 14, 14) + 1
    return bits(26, 0, 14), bits(28, 0, 14)


def _decoding_bytes(image: Image.Image) -> float:
    """For each pixel. A plain JPEG is reduced as it is read, but a progressive one is first held whole."""
    if not isinstance(image, JpegImagePlugin.JpegImageFile):
        return 4
    samples = [across * down for _, across, down, _ in image.layer]
    return 2 * sum(samples) / max(1, *samples) if image.info.get("progressive") else 0


def _reduce(image: Image.Image) -> Picture:
    width, height = image.size
    reduction = 2 ** max(0, math.ceil(math.log(max(1, width * height) / NEEDED_PIXELS, 4)))
    image.draft(None, (max(1, width // reduction), max(1, height // reduction)))
    step = reduction // round(width / image.width)
    small = Image.new("RGB", (math.ceil(image.width / step), math.ceil(image.height / step)))
    # Strip by strip, since each conversion of the whole would be one more copy of it.
    rows = step * math.ceil(STRIP_PIXELS / image.width / step)
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        small.paste(_to_rgb(strip).reduce(step), (0, top // step))
    with suppress(struct.error, SyntaxError):  # damaged notes do not spoil the picture
        small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    image.close()
    ImageOps.exif_transpose(small, in_place=True)
    return Picture(cv2.cvtColor(np.asarray(small), cv2.COLOR_RGB2BGR), reduction)


def _to_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit gray, which Pillow would clip rather than scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "gray"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")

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
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from kismet_table.engine.errors import KismetError

# Upright rows of BGR bytes. The element type is left open because OpenCV's own annotations leave it open.
Frame = NDArray[Any]

FORMATS = ("JPEG", "PNG", "WEBP", "BMP")
# So that decoding takes at most 400 MB. WebP's decoder holds four copies of the picture.
MEGAPIXELS, WEBP_MEGAPIXELS = 65, 25
TOO_LARGE = "The picture has more than {} megapixels. Save a smaller copy."
MAX_SIDE = 65_535
TOO_LONG = f"The picture is more than {MAX_SIDE:,} pixels long. Save a smaller copy."
NEEDED_PIXELS = 13_000_000  # a larger picture is halved until it has no more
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
    head = file.read(12)
    if not head:
        raise BadPicture("The file is empty.")
    if head[4:8] == b"ftyp" and head[8:12] in HEIC_BRANDS:
        raise BadPicture(
            "This is a HEIC picture. Export it as JPEG, or on an iPhone or iPad choose "
            "Settings > Camera > Formats > Most Compatible."
        )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow warns of sizes and EXIF oddities that are fine here
            image = Image.open(file, formats=FORMATS)
            _check_size(image)
            return _reduce(image)
    except MemoryError:
        raise BadPicture(TOO_HEAVY) from None
    except Image.DecompressionBombError:
        raise BadPicture(TOO_LARGE.format(MEGAPIXELS)) from None
    except (OSError, SyntaxError, ValueError) as error:
        if isinstance(error, UnidentifiedImageError) and not head.startswith((b"\xff\xd8", b"\x89PNG")):
            raise BadPicture("This is not a JPEG, PNG, WebP or BMP picture.") from None
        raise BadPicture("The picture is truncated or damaged. Copy or save it again.") from error


def _check_size(image: Image.Image) -> None:
    most = WEBP_MEGAPIXELS if image.format == "WEBP" else MEGAPIXELS
    if max(image.size) > MAX_SIDE:
        raise BadPicture(TOO_LONG)
    if image.width * image.height > most * 1_000_000:
        raise BadPicture(TOO_LARGE.format(most))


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

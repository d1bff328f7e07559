"""Opens picture files as people bring them, and refuses the rest before the memory is spent."""

import io
import warnings
from pathlib import Path
from typing import Any, BinaryIO

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from kismet_table.engine.errors import KismetError

# Upright rows of BGR bytes. The element type is left open because OpenCV's own annotations leave it open.
Frame = NDArray[Any]

FORMATS = ("JPEG", "PNG", "WEBP", "BMP")
MAX_PIXELS = 100_000_000
TOO_LARGE = f"The picture has more than {MAX_PIXELS // 1_000_000} megapixels. Save a smaller copy."
HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")


class BadPicture(KismetError):
    """A picture that cannot be opened."""


def open_picture(source: Path | bytes) -> Frame:
    """The picture in a file, or in a file's bytes, turned upright."""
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


def _decode(file: BinaryIO) -> Frame:
    head = file.read(12)
    if not head:
        raise BadPicture("The file is empty.")
    if head[4:8] == b"ftyp" and head[8:] in HEIC_BRANDS:
        raise BadPicture(
            "This is a HEIC picture. Export it as JPEG, or on an iPhone or iPad choose "
            "Settings > Camera > Formats > Most Compatible."
        )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow warns of sizes and EXIF oddities that are fine here
            image = Image.open(file, formats=FORMATS)
            if image.width * image.height > MAX_PIXELS:
                raise BadPicture(TOO_LARGE)
            ImageOps.exif_transpose(image, in_place=True)
            return _to_frame(image)
    except Image.DecompressionBombError:
        raise BadPicture(TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError) as error:
        if isinstance(error, UnidentifiedImageError) and not head.startswith((b"\xff\xd8", b"\x89PNG")):
            raise BadPicture("This is not a JPEG, PNG, WebP or BMP picture.") from None
        raise BadPicture("The picture is truncated or damaged. Copy or save it again.") from error


def _to_frame(image: Image.Image) -> Frame:
    if image.mode.startswith("I"):  # 16-bit gray, which Pillow would clip rather than scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "gray"), image.convert("RGBA"))
    pixels = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)

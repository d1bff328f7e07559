import io
import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from kismet_table.vision import pictures
from kismet_table.vision.pictures import BadPicture, open_picture, open_reduced

BGR = np.zeros((40, 60, 3), np.uint8)
BGR[:20, :30], BGR[20:], BGR[:20, 30:] = (20, 40, 220), (200, 120, 30), (128, 128, 128)
GRAY = cv2.cvtColor(BGR, cv2.COLOR_BGR2GRAY)


def saved(mode, kind, **options):
    file = io.BytesIO()
    Image.fromarray(BGR[..., ::-1]).convert(mode, dither=Image.Dither.NONE).save(file, kind, **options)
    return file.getvalue()


def png_that_claims(width, height):
    png = bytearray(saved("RGB", "PNG"))
    png[16:24] = struct.pack(">II", width, height)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    return bytes(png)


def jpeg_that_claims(width, height, **options):
    jpeg = saved("RGB", "JPEG", **options)
    return jpeg.replace(struct.pack(">BHH", 8, 40, 60), struct.pack(">BHH", 8, height, width), 1)


def distance(one, other):
    return np.abs(one.astype(int) - other).mean()


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGB", "JPEG"), ("CMYK", "JPEG"), ("RGB", "WEBP"), ("RGB", "BMP"), ("RGBA", "PNG"), ("RGBA", "WEBP")],
)
def test_opens_each_format(mode, kind):
    assert distance(open_picture(saved(mode, kind)), BGR) < 6


def test_gray_opens_with_three_channels():
    assert distance(open_picture(saved("L", "PNG")), GRAY[..., None].repeat(3, 2)) < 1


@pytest.mark.parametrize("pixels", [GRAY[..., None], BGR])
def test_sixteen_bits_are_scaled_and_not_clipped(pixels):
    png = cv2.imencode(".png", pixels.astype(np.uint16) * 257)[1].tobytes()
    assert distance(open_picture(png), pixels) == 0


def test_what_is_transparent_does_not_show():
    png = cv2.imencode(".png", np.dstack([BGR, np.zeros_like(GRAY)]))[1].tobytes()
    assert np.ptp(open_picture(png)) == 0


def test_exif_rotation_is_applied():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert distance(open_picture(saved("RGB", "JPEG", exif=exif)), np.rot90(BGR, -1)) < 6


@pytest.mark.parametrize(("mode", "kind"), [("RGB", "JPEG"), ("RGBA", "PNG"), ("P", "PNG"), ("RGB", "WEBP")])
def test_a_large_picture_is_reduced_and_still_turned_upright(monkeypatch, mode, kind):
    whole = open_picture(saved(mode, kind))
    monkeypatch.setattr(pictures, "NEEDED_PIXELS", 700)
    monkeypatch.setattr(pictures, "STRIP_PIXELS", 400)
    exif = Image.Exif()
    exif[0x0112] = 6
    picture = open_reduced(saved(mode, kind, exif=exif))
    assert distance(picture.frame, np.rot90(whole[::2, ::2], -1)) < 8
    assert (picture.reduction, picture.in_original(10)) == (2, 20.5)


def test_a_webp_has_a_lower_limit(monkeypatch):
    monkeypatch.setattr(pictures, "WEBP_MEGAPIXELS", 0.002)
    assert open_picture(saved("RGB", "PNG")).shape == BGR.shape
    with pytest.raises(BadPicture, match="megapixels"):
        open_picture(saved("RGB", "WEBP"))


def test_an_accented_path_opens(tmp_path):
    path = tmp_path / "dés à Zoë.png"
    path.write_bytes(saved("RGB", "PNG"))
    assert distance(open_picture(path), BGR) == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"Ann 315, Bo 290\n", "not a JPEG"),
        (b"\x00\x00\x00\x18ftypheic" + bytes(100), "HEIC"),
        (saved("RGB", "JPEG")[:-60], "truncated"),
        (saved("RGB", "JPEG")[:100], "truncated"),
        (saved("RGB", "PNG")[:-60], "truncated"),
        (saved("RGB", "PNG")[:20], "truncated"),
        (saved("RGB", "WEBP")[:-30], "truncated"),
        (saved("RGB", "BMP")[:-60], "truncated"),
        (png_that_claims(8_200, 8_000), "65 megapixels"),
        (png_that_claims(1, 90_000_000), "65,535 pixels long"),
        (jpeg_that_claims(10_000, 9_000, progressive=True, subsampling=0), "65 megapixels"),
        (png_that_claims(60_000, 60_000), "65 megapixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
def test_a_bad_picture_is_refused_by_its_cause(content, cause):
    with pytest.raises(BadPicture, match=cause):
        open_picture(content)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(BadPicture, match="no such file"):
        open_picture(tmp_path / "gone.jpg")
    with pytest.raises(BadPicture, match=r"folder|cannot be opened"):
        open_picture(tmp_path)

import io
import json

import pytest
from PIL import Image

from kismet_table.vision.cameras import jpegs
from kismet_table.vision.cameras.camera import CameraError
from kismet_table.vision.cameras.sources import from_setting, source_named, to_setting
from tests.vision.cameras.fakes import jpeg_of, looks_like, view_of


@pytest.mark.parametrize("text", ["phone", "pi", "7", "http://camera.test/video"])
def test_a_camera_is_remembered(text):
    assert from_setting(json.loads(json.dumps(to_setting(source_named(text))))).text == text


def test_the_demo_is_not_remembered_and_an_odd_setting_names_no_camera():
    assert to_setting(source_named("demo")) is None
    assert not any(map(from_setting, ["none", None, {"source": "demo"}, {"source": []}, {"url": "x"}]))


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("192.168.1.7:8080/video", "192.168.1.7:8080/video"),
        ("192.168.1.7", "192.168.1.7"),
        ("camera.local/stream ", "camera.local/stream"),
        ("http:/phone:4747/video", "phone:4747/video"),
        ("ann:secret@phone:4747/video?token=secret", "phone:4747/video"),
    ],
)
def test_an_address_without_its_scheme_gets_a_hint(text, hint):
    with pytest.raises(CameraError) as refusal:
        source_named(text)
    assert str(refusal.value).endswith(f"Try http://{hint}")


@pytest.mark.parametrize("size", [1, 7, 100_000])
def test_jpegs_are_split_however_they_arrive_and_whatever_they_hold(size):
    with_thumbnail = io.BytesIO()
    Image.fromarray(view_of(1)).save(with_thumbnail, "JPEG", exif=b"Exif\0\0" + jpeg_of(view_of(2)[:16, :16]))
    frames = [with_thumbnail.getvalue(), jpeg_of(view_of(3))]
    stream = io.BytesIO(b"--frame\r\n\r\n".join([b"", *frames, frames[1][:-9]]))
    assert list(jpegs.split(lambda _: stream.read(size))) == frames


def test_a_padded_or_gray_jpeg_is_decoded_without_a_word(capfd):
    assert looks_like(jpegs.decode(jpeg_of(view_of(1))[:-2] + bytes(range(40)) + jpegs.END), view_of(1))
    assert jpegs.decode(jpeg_of(view_of(1)[..., 0])).shape == view_of(1).shape
    assert capfd.readouterr().err == ""


def test_a_stream_with_no_frames_in_it_is_given_up(monkeypatch):
    monkeypatch.setattr(jpegs, "MOST_BYTES", 4 * jpegs.CHUNK)
    assert list(jpegs.split(lambda size: b"x" * size)) == []

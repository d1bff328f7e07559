import os
import sys
from contextlib import closing

import pytest

from kismet_table.vision.cameras import webcam
from kismet_table.vision.cameras.camera import CameraError
from kismet_table.vision.cameras.sources import source_named
from tests.vision.cameras.fakes import jpeg_of, looks_like, view_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the fake program is a shell script")


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\ncd '{tmp_path}'\nPATH={os.defpath}\n{script}\n")
        (tmp_path / name).chmod(0o755)

    return install


@pytest.mark.parametrize("sensor", ["imx708_wide 10-001a", "ov5647 10-0036"])
def test_frames_come_from_the_pis_program_which_ends_with_the_camera(install, tmp_path, monkeypatch, sensor):
    monkeypatch.setattr(webcam, "LINUX_DEVICES", tmp_path)
    (tmp_path / "v4l-subdev0").mkdir()
    (tmp_path / "v4l-subdev0" / "name").write_text(sensor)
    (tmp_path / "film").write_bytes(jpeg_of(view_of(4)) * 12)
    install("rpicam-vid", 'echo $$ "$@" > asked; cat film; exec sleep 600')
    with closing(source_named("pi").open()) as camera:
        assert looks_like(camera.first_shot().frame, view_of(4))
    process, *options = (tmp_path / "asked").read_text().split()
    assert {"mjpeg", "--nopreview", "-"} <= set(options)
    assert ("2304:1296" in options) == ("imx708" in sensor)
    with pytest.raises(ProcessLookupError):
        os.kill(int(process), 0)


def test_a_program_that_finds_no_module_says_what_to_check(install):
    install("rpicam-vid", "echo 'ERROR: *** no cameras available ***' >&2; exit 255")
    with closing(source_named("pi").open()) as camera, pytest.raises(CameraError, match="ribbon"):
        camera.first_shot()


def test_a_missing_program_says_how_to_get_it(install):
    with pytest.raises(CameraError, match="apt install rpicam-apps"):
        source_named("pi").open()

"""When the camera has a box ask first."""

import pytest

from kismet_table.calibration.store import ProfileStore
from kismet_table.scorekeeper.stations.camera.calibrator import Calibrator
from kismet_table.scorekeeper.stations.camera.session import ALL_FIVE, NOT_LOOKING, CameraSession
from kismet_table.vision.cameras.demo import Demo
from kismet_table.vision.cameras.phone import Phone
from kismet_table.vision.reader import Reader
from tests.scorekeeper.plays import Evening


@pytest.mark.parametrize(
    ("source", "keepers", "caution"),
    [
        (Phone, ["", "1"], NOT_LOOKING),
        (Phone, ["", "1", "1"], None),
        (Phone, ["", "1", ""], ALL_FIVE.format("Ann")),
        (Demo, ["", "1", ""], None),
    ],
)
def test_the_caution_of_a_camera_that_has_no_picture(tmp_path, source, keepers, caution):
    evening = Evening("Ann", "Bo")
    for faces, kept in zip(("12346", "15522", "13366"), keepers, strict=False):
        evening.camera(faces, kept)
    session = CameraSession(source(), Calibrator(ProfileStore(tmp_path), source.name), Reader, chosen=True)
    assert session.status(evening.play).caution == caution

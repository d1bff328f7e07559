from dataclasses import replace

import pytest

from kismet_table.calibration.profile import Area, Profile
from kismet_table.calibration.store import ProfileStore
from kismet_table.engine.game.dice import color_of
from kismet_table.scorekeeper.stations.camera.calibrator import ABANDONED_AFTER, AREA_ASTRAY, Calibrator
from kismet_table.vision.following.watcher import FilmedLanding
from kismet_table.vision.reading import DetectedDie, FrameReading
from tests.calibration.tables import picture, practiced
from tests.scorekeeper.plays import seen

AREA = Area(left=0.05)


def calibrator_with(profile, folder, **options):
    store = ProfileStore(folder)
    store.save("USB", profile)
    return Calibrator(store, "USB", **options)


@pytest.mark.parametrize(("area", "warnings"), [(AREA, [AREA_ASTRAY]), (Area(), [])])
def test_a_moved_camera_drops_its_measurements_and_warns_only_about_a_play_area(tmp_path, area, warnings):
    calibrator = calibrator_with(replace(practiced().profile, area=area), tmp_path)
    frame, dice = picture([1, 2, 3, 4, 5], edge=28)
    thrown = tuple(DetectedDie(face, color_of(face), *place, 0.99, 1, ink=ink) for face, *place, ink in dice)
    for _ in range(2):
        calibrator.note_throw(FilmedLanding(seen("12345"), frame, thrown))
    assert (calibrator.profile, calibrator.warnings) == (Profile(area), warnings)


def test_a_turned_picture_has_no_play_area_until_it_is_turned_back(tmp_path):
    profile = replace(practiced().profile, area=AREA)
    calibrator = calibrator_with(profile, tmp_path)
    calibrator.note_frame(picture([], size=(270, 480))[0], FrameReading())
    assert (calibrator.profile, calibrator.warnings) == (Profile(), [AREA_ASTRAY])
    calibrator.note_frame(picture([])[0], FrameReading())
    assert (calibrator.profile.area, calibrator.warnings) == (AREA, [])


def test_changing_only_the_area_keeps_the_measurements(tmp_path):
    calibrator = calibrator_with(Profile(die_size=0.05), tmp_path)
    calibrator.start()
    calibrator.note_frame(picture([])[0], FrameReading())
    calibrator.set_area(AREA)
    calibrator.finish()
    assert ProfileStore(tmp_path).load("USB") == Profile(AREA, die_size=0.05, aspect=480 / 270)


def test_an_abandoned_check_ends_and_keeps_the_area_that_was_marked(tmp_path):
    times = [0.0]
    calibrator = calibrator_with(Profile(), tmp_path, clock=lambda: times[-1])
    calibrator.start()
    calibrator.set_area(AREA)
    calibrator.start()  # as a second device does
    times.append(ABANDONED_AFTER + 1)
    calibrator.note_frame(picture([])[0], FrameReading())
    assert (calibrator.status, ProfileStore(tmp_path).load("USB").area) == (None, AREA)


def test_in_a_game_the_check_goes_by_the_dice_in_view_and_leaves_the_measurements_in_use(tmp_path):
    profile = practiced().profile
    calibrator = calibrator_with(profile, tmp_path)
    frame, dice = picture([5, 2, 3, 4, 1])
    lying = tuple(DetectedDie(face, color_of(face), *place, 0.99, 1, ink=ink) for face, *place, ink in dice)
    calibrator.start()
    calibrator.note_frame(frame, FrameReading(lying), in_game=True)
    assert (calibrator.status.confirmed, calibrator.status.works) == ((1, 2, 3, 4, 5), True)
    assert calibrator.profile == profile
    calibrator.start()
    calibrator.note_frame(frame // 12, FrameReading(lying), in_game=True)
    assert (calibrator.status.check.id, calibrator.status.works) == ("too_dark", False)

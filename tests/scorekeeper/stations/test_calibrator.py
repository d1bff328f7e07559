from dataclasses import replace

from kismet_table.calibration.profile import Area, Profile
from kismet_table.calibration.store import ProfileStore
from kismet_table.engine.game.dice import color_of
from kismet_table.scorekeeper.stations.camera.calibrator import ABANDONED_AFTER, Calibrator
from kismet_table.vision.reading import Die, Reading
from tests.calibration.tables import picture, practiced

AREA = Area(left=0.05)


def calibrator_with(profile, folder, **options):
    store = ProfileStore(folder)
    store.save("USB", profile)
    return Calibrator(store, "USB", **options)


def test_measurements_that_no_longer_fit_are_reported_and_kept_from_the_reader(tmp_path):
    calibrator = calibrator_with(replace(practiced().profile, area=AREA), tmp_path)
    assert calibrator.kismet_set is True
    frame, seen = picture([1, 2, 3, 4, 5], edge=28)
    for _ in range(2):
        calibrator.note_throw(frame, [Die(face, color_of(face), *place, 0.99, 1) for face, *place in seen])
    assert "no longer fits" in calibrator.warnings[0]
    assert calibrator.profile == Profile(AREA)


def test_changing_only_the_area_keeps_the_measurements(tmp_path):
    calibrator = calibrator_with(Profile(die_size=0.05), tmp_path)
    calibrator.start()
    calibrator.set_area(AREA)
    calibrator.save()
    assert ProfileStore(tmp_path).load("USB") == Profile(AREA, die_size=0.05)


def test_an_abandoned_calibration_gives_the_camera_back_to_the_game(tmp_path):
    times = [0.0]
    calibrator = calibrator_with(Profile(AREA), tmp_path, clock=lambda: times[-1])
    calibrator.start()
    calibrator.set_area(Area())
    times.append(ABANDONED_AFTER + 1)
    calibrator.note_frame(picture([])[0], Reading())
    assert (calibrator.practicing, calibrator.profile) == (False, Profile(AREA))

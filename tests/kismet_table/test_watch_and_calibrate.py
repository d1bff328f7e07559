import json

import cv2
import pytest

from kismet_table.calibration.store import ProfileStore
from kismet_table.cli import main
from kismet_table.home import profiles_folder
from tests.calibration.tables import picture
from tests.vision.cameras.fakes import Computer
from training.play.film import Film


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    film = Film(3)
    film.throw([5, 5, 2, 3, 6])
    film.pick_up([6])
    film.throw([1])
    return film.save(tmp_path_factory.mktemp("video") / "play.avi")


@pytest.fixture
def run(capfd, monkeypatch, tmp_path):
    Computer(monkeypatch, tmp_path / "devices")

    def run(*arguments):
        with pytest.raises(SystemExit) as end:
            main(list(map(str, arguments)))
        return end.value.code, *capfd.readouterr()

    return run


def test_watch_prints_each_throw_once(run, video):
    status, out, err = run("watch", video, "--json")
    throws = [json.loads(line) for line in out.splitlines()]
    assert (status, err) == (0, "")
    assert [(throw["faces"], throw["kept"], throw["sure"]) for throw in throws] == [
        ([2, 3, 5, 5, 6], [], True),
        ([1, 2, 3, 5, 5], [2, 3, 5, 5], True),
    ]


def test_watch_prints_a_mended_throw_once_and_the_one_that_the_video_cuts_short(run, tmp_path):
    film = Film(3)
    film.throw([5, 5, 2, 3, 6], how="runaway")
    film.pick_up(film.lying, sweeping=True)
    film.throw([1, 4, 4], rest=0.4)
    _, out, _ = run("watch", film.save(tmp_path / "play.avi"), "--json")
    throws = [json.loads(line) for line in out.splitlines()]
    assert [(throw["faces"], throw["sure"]) for throw in throws] == [
        ([2, 3, 5, 5, 6], True),
        ([1, 4, 4], False),
    ]


def test_calibrate_measures_a_folder_of_pictures_and_skips_the_rest(run, tmp_path):
    (tmp_path / "notes.txt").write_text("Tuesday")
    for number, faces in enumerate(([1, 2, 3, 4, 5], [6, 6, 2, 3, 4])):
        cv2.imwrite(str(tmp_path / f"{number}.png"), picture(faces)[0])
    status, out, err = run("calibrate", "--pictures", tmp_path, "--area", 0.05, 0, 1, 1)
    profile = ProfileStore(profiles_folder()).load("Camera 0")
    assert (status, profile.area.left, len(profile.inks)) == (0, 0.05, 3)
    assert "black, red and green" in out
    assert err.startswith("Skipped notes.txt")


def test_calibrate_follows_practice_throws(run, video):
    status, out, _ = run("calibrate", video)
    assert (status, "(3 of 3)" in out) == (0, True)
    assert ProfileStore(profiles_folder()).load("play.avi").die_size == pytest.approx(38 / 640, rel=0.15)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["watch"], "Name one thing to watch"),
        (["watch", "0", "--tray", "auto"], "Name one thing to watch"),
        (["watch", "0"], "Camera 0 will not open"),
        (["watch", "gone.mp4"], "gone.mp4"),
        (["watch", "demo"], "--demo"),
        (["watch", "phone"], "--camera phone"),
        (["calibrate", "--area", 1, 1, 0, 0], "play area"),
        (["calibrate", "--pictures", "FOLDER"], "No dice could be read"),
    ],
)
def test_bad_input_gets_one_sentence(run, tmp_path, arguments, cause):
    status, _, err = run(*(tmp_path if argument == "FOLDER" else argument for argument in arguments))
    assert (status != 0, len(err.splitlines()), cause in err) == (True, 1, True)

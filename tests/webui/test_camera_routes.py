"""The camera station as a page meets it, with the real reader."""

import time

import cv2
import numpy as np
import pytest

from kismet_table.calibration.store import ProfileStore
from kismet_table.engine.game.doubts import Doubt
from kismet_table.scorekeeper.errors import Conflict
from kismet_table.scorekeeper.stations.camera.calibrator import COLORS_OFF
from tests.calibration.tables import picture
from tests.scorekeeper.plays import seen
from tests.scorekeeper.tables import running
from tests.vision.cameras.fakes import Device, view_of
from tests.waiting import eventually
from tests.webui.camera_page import TABLET, Page
from training.play.film import Film

pytestmark = pytest.mark.usefixtures("computer")


def test_with_no_camera_the_demo_throws_the_unheld_dice_through_the_reader(opened):
    with opened(None) as page:
        page.until("off")
        page.post("camera/roll", 409)
        assert page.post("camera", source="demo")["camera"]["demo"]
        page.table.start(["Ann"])
        page.roll_demo()
        first = eventually(lambda: page.game["faces"])
        page.post("hold", dice=[0, 4])
        page.roll_demo()
        eventually(lambda: page.game["roll"] == 2)
        assert [die["face"] for die in page.game["dice"] if die["kept"]] == [first[0], first[4]]
        pictured = eventually(lambda: sum(d["kept"] for d in page.camera["picture"]["dice"]) and page.camera)
        assert sorted(die["face"] for die in pictured["picture"]["dice"]) == sorted(page.game["faces"])
        assert page.roll_picture().shape == page.picture("/api/camera/live.jpg").shape


def test_a_video_plays_from_the_start_of_a_game_and_its_last_roll_stays(opened, tmp_path):
    film = Film(1)
    film.throw([5, 5, 2, 3, 6])
    film.pick_up([5, 5, 2, 3, 6])
    with opened(str(film.save(tmp_path / "play.avi"))) as page:
        assert page.until("waiting")["message"] == "The video plays when a game starts."
        page.table.start(["Ann"])
        eventually(lambda: page.camera["message"] == "The video has ended.")
        assert (page.game["faces"], page.game["roll"], page.game["source"]) == ([2, 3, 5, 5, 6], 1, "camera")


def test_four_dice_are_a_question_until_it_is_dismissed(opened, tmp_path):
    film = Film(1)
    film.throw([5, 5, 2, 3], rest=1.5)
    with opened(str(film.save(tmp_path / "play.avi"))) as page:
        page.table.start(["Ann"])
        # A poor frame makes the camera unsure too, so it is the question that must be waited for.
        question = eventually(lambda: page.table.state()["question"])
        eventually(lambda: "Only 4 dice" in page.camera["message"])
        assert page.camera["state"] == "unsure"
        page.post("moves", type="dismiss", question=question["id"])
        page.until("waiting")
        assert page.game["roll"] == 0


def test_an_unplugged_camera_leaves_the_game_playable_and_comes_back(opened, computer):
    device = computer.plug(0, Device(picture=picture([])[0]))
    with opened(None) as page:
        page.table.start(["Ann"])
        page.until("waiting")
        computer.unplug(0)
        assert "tap the dice in" in page.until("lost")["message"]
        assert page.client.get("/api/camera/live.jpg").status_code == 404
        page.post("moves", type="roll", faces=[1, 2, 3, 4, 5])
        device.picture = picture([6, 6, 6, 6, 1])[0]
        computer.plug(2, device)
        assert page.until("waiting")["source"] == "2"
        assert (page.game["roll"], page.table.state()["question"]) == (1, None)
    assert eventually(lambda: not device.open)


def test_a_camera_that_gives_no_frames_is_explained(opened, computer):
    computer.plug(0, Device("unicam", gives_frames=False))
    with opened(None) as page:
        assert "Raspberry Pi" in page.until("off")["message"]


def test_a_station_that_is_run_again_sees_the_next_throw(tmp_path):
    page = Page(tmp_path, "demo")
    page.table.start(["Ann"])
    for roll in (1, 2):
        with running(page.station.run):
            page.roll_demo()
            assert eventually(lambda roll=roll: page.game["roll"] == roll)


def test_a_tablet_chooses_by_thumbnail_and_the_choice_is_remembered(opened, computer):
    computer.plug(0, Device("Built-in", view_of(1)))
    computer.plug(1, Device("USB", view_of(2)))
    with opened(None) as page:
        eventually(lambda: page.client.get("/api/camera/live.jpg").status_code == 200)
        page.post("camera/search")
        cameras = eventually(lambda: page.camera["choices"]["cameras"])
        assert [camera["name"] for camera in cameras] == ["Built-in", "USB"]
        assert np.abs(page.picture(cameras[1]["thumbnail"]).astype(int) - view_of(2)).mean() < 10
        assert page.client.post("/api/camera", json={"source": "1"}, **TABLET).json["camera"]["name"] == "USB"
        page.post("camera", source="demo")
        page.post("camera", source="none")
    computer.plug(3, computer.unplug(1))
    with opened(None) as page:
        assert eventually(lambda: page.camera["source"] == "3")


@pytest.mark.parametrize("source", ["http://phone.test/video", "play.avi", "7"])
def test_only_the_laptop_names_a_camera_that_is_not_listed(tmp_path, source):
    page = Page(tmp_path, "none")
    assert page.client.post("/api/camera", json={"source": source}, **TABLET).status_code == 403
    assert page.camera["state"] == "off"


@pytest.mark.parametrize(
    "source", [3, "", "gone.avi", "x" * 5000, "a\0b", "ftp://phone.test/", "9" * 5000, "\ud800"]
)
def test_a_bad_source_gets_a_sentence_and_changes_nothing(tmp_path, source):
    page = Page(tmp_path, "demo")
    assert len(page.post("camera", 400, source=source)["error"]) < 400
    assert page.camera["demo"]


def test_what_a_check_measures_is_saved(opened, tmp_path):
    with opened("demo") as page:
        page.post("calibration", 409, action="area", area=[0, 0, 1, 1])
        page.post("calibration", action="start")
        for area in ([0, 0, 1], [0, 0, "1", 1], [0.5, 0, 0.4, 1], [0, 0, True, 1]):
            page.post("calibration", 400, action="area", area=area)
        page.post("calibration", action="area", area=[0.01, 0, 1, 1])
        page.until("waiting")
        for throws in range(1, 4):
            page.roll_demo()
            eventually(lambda throws=throws: page.camera["calibration"]["throws"] == throws)
        assert (page.camera["calibration"]["works"], page.camera["calibration"]["advice"]) == (True, [])
        camera = page.post("calibration", action="finish")["camera"]
        assert (camera["calibrated"], camera["calibration"]) == (True, None)
        profile = ProfileStore(tmp_path / "profiles").load("Demo table")
        assert (profile.area.left, len(profile.inks)) == (0.01, 3)
        assert not page.post("calibration", action="forget")["camera"]["calibrated"]


def test_a_damaged_profile_is_named_on_the_page(tmp_path):
    path = ProfileStore(tmp_path / "profiles").path("Demo table")
    path.parent.mkdir()
    path.write_text("{")
    camera = Page(tmp_path, "demo").camera
    assert f"{path.name} is damaged" in camera["warnings"][0]
    assert camera["suggest_calibration"]


def test_overruled_color_doubts_stop_and_calibration_is_offered(tmp_path):
    page = Page(tmp_path, "demo")
    page.table.start(["Ann"])
    for _ in range(3):
        assert page.camera["warnings"] == []
        page.table.offer(seen("12345", "", Doubt.COLOR))
        page.post("moves", **page.table.state()["question"]["choices"][0]["move"])
    assert (page.camera["warnings"], page.camera["suggest_calibration"]) == ([COLORS_OFF], True)


def test_photos_are_rolls_and_the_tapped_hold_joins_a_photo_of_fewer_dice(tmp_path):
    page = Page(tmp_path, "none")
    assert page.photograph(picture([5, 5, 2, 3, 6])[0]).status_code == 409
    page.table.start(["Ann"])
    game = page.photograph(picture([5, 5, 2, 3, 6])[0]).json["game"]
    assert (game["faces"], game["source"]) == ([2, 3, 5, 5, 6], "photo")
    page.post("hold", dice=[2, 3])
    game = page.photograph(picture([1, 4, 5])[0]).json["game"]
    assert (sorted(game["faces"]), game["roll"]) == ([1, 4, 5, 5, 5], 2)
    assert page.roll_picture().shape == (270, 480, 3)


def test_a_useless_photo_gets_a_sentence_and_no_roll(tmp_path):
    page = Page(tmp_path, "none")
    page.table.start(["Ann"])
    assert "No dice" in page.photograph(picture([])[0]).json["error"]
    assert "not a JPEG" in page.client.post("/api/camera/photo", data=b"hello").json["error"]
    assert (page.game["roll"], page.camera["picture"]) == (0, None)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("moves", {"type": "roll", "faces": [1, 2, 3, 4, 4]}),
        ("moves", {"type": "score", "box": "aces"}),
        ("moves", {"type": "undo"}),
        ("games", {"players": ["Cy"], "status": 201}),
    ],
    ids=["tapped in", "scored", "undone", "a new game"],
)
def test_a_photo_that_a_move_overtook_is_no_roll_until_it_is_sent_again(tmp_path, path, body):
    page, frame = Page(tmp_path, "none"), picture([5, 5, 2, 3, 6])[0]
    page.table.start(["Ann", "Bo"])
    sent = page.post("moves", type="roll", faces=[1, 1, 2, 2, 3])
    since = page.post(path, **body)
    late = page.photograph(frame, version=sent["version"])
    assert (late.status_code, page.game, page.camera["picture"]) == (409, since["game"], None)
    assert "that photo" in late.json["error"]
    assert sorted(page.photograph(frame, version=since["version"]).json["game"]["faces"]) == [2, 3, 5, 5, 6]


@pytest.mark.parametrize(("version", "status"), [("new", 400), ("", 400), (10**30, 409), (-(10**30), 409)])
def test_a_photo_for_no_such_version_is_refused(tmp_path, version, status):
    page = Page(tmp_path, "none")
    page.table.start(["Ann"])
    assert page.photograph(picture([5, 5, 2, 3, 6])[0], version=version).status_code == status
    assert page.game["roll"] == 0


def test_a_doubtful_photo_is_shown_with_its_question_and_goes_with_it(tmp_path):
    page = Page(tmp_path, "none")
    page.table.start(["Ann"])
    page.photograph(picture([5, 5, 2, 3, 6])[0])
    first = page.camera["picture"]
    page.post("moves", type="score", box="fives")
    state = page.photograph(picture([1, 2, 3])[0]).json
    assert [die["face"] for die in state["camera"]["picture"]["dice"]] == [1, 2, 3]
    with running(page.station.run):
        page.post("moves", type="dismiss", question=state["question"]["id"])
        assert eventually(lambda: page.camera["picture"] == first)
    assert page.picture(f"/api/camera/rolls/{first['id']}.jpg").size
    page.table.start(["Ann"])
    assert page.client.get(f"/api/camera/rolls/{first['id']}.jpg").status_code == 404


def test_the_same_photo_counts_once_unless_it_was_taken_back(tmp_path):
    page, frame = Page(tmp_path, "none"), picture([5, 5, 2, 3, 6])[0]
    page.table.start(["Ann", "Bo"])
    page.photograph(frame)
    again = page.photograph(frame).json
    assert (again["game"]["roll"], [each["id"] for each in again["notices"]]) == (1, ["photo"])
    page.post("moves", type="undo")
    again = page.photograph(frame).json
    assert (again["game"]["roll"], again["notices"]) == (1, [])
    page.post("moves", type="score", box="fives")
    assert page.photograph(frame).json["game"]["roll"] == 0


def test_the_same_photo_counts_once_across_a_restart(tmp_path):
    page, frame = Page(tmp_path, "none"), picture([5, 5, 2, 3, 6])[0]
    page.table.start(["Ann"])
    page.photograph(frame)
    page.table.store.close()
    assert Page(tmp_path, "none").photograph(frame).json["game"]["roll"] == 1


def test_a_photo_with_no_version_never_lands_in_a_turn_that_began_on_its_way(tmp_path):
    page, jpeg = Page(tmp_path, "none"), cv2.imencode(".jpg", picture([5, 5, 2, 3, 6])[0])[1].tobytes()
    page.table.start(["Ann", "Bo"])
    page.post("moves", type="roll", faces=[1, 1, 2, 2, 3])
    began = time.monotonic() - 1e-3
    page.post("moves", type="score", box="aces")
    with pytest.raises(Conflict, match="that photo"):
        page.station.take_photo(jpeg, None, began=began)
    page.station.take_photo(jpeg, None, began=time.monotonic())
    assert (page.game["turn"], page.game["roll"]) == (1, 1)


def roll_demo_holding(page, dice):
    held, roll = [page.game["faces"][die] for die in dice], page.game["roll"] + 1
    page.post("hold", dice=dice)
    page.roll_demo()
    eventually(lambda: page.game["roll"] == roll)
    assert sorted(die["face"] for die in page.game["dice"] if die["kept"]) == sorted(held)


def test_the_demo_plays_on_after_an_undo_and_after_a_restart_with_dice_held(opened):
    with opened("demo") as page:
        page.table.start(["Ann"])
        roll_demo_holding(page, [])
        roll_demo_holding(page, [0, 1])
        page.post("moves", type="undo")
        roll_demo_holding(page, [2, 3, 4])
    page.table.store.close()
    with opened("demo") as page:
        page.until("waiting")
        roll_demo_holding(page, [1, 4])


def test_dice_in_view_that_the_page_does_not_show_are_offered(opened, tmp_path):
    film = Film(1)
    film.throw([5, 5, 2, 3, 6])
    with opened(str(film.save(tmp_path / "play.avi"))) as page:
        page.table.start(["Ann"])
        eventually(lambda: page.game["roll"])
        page.post("moves", type="undo")
        page.post("moves", type="roll", faces=[1, 1, 1, 2, 2])
        camera = eventually(lambda: (camera := page.camera)["lying"] and camera)
        assert (camera["state"], camera["message"]) == ("unsure", "The camera sees other dice: 5-5-6-3-2.")
        assert page.post("moves", **camera["lying"]["move"])["game"]["faces"] == [2, 3, 5, 5, 6]
        eventually(lambda: page.camera["lying"] is None)

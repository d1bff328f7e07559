"""Choosing and calibrating a camera, taking a photo instead, and connecting a tray."""

from contextlib import closing

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.cameras import looking
from kismet_table.vision.cameras.webcam import Webcam
from kismet_table.vision.render.cube import Cube
from tests.browser.laptop import running_laptop
from tests.browser.tablet import PHONE
from tests.calibration.tables import picture
from tests.device.boards import Hub, needs_pseudo_terminals
from tests.vision.cameras.fakes import Computer, Device, jpeg_of, view_of
from tests.vision.cameras.ip_camera import ip_camera
from tests.waiting import eventually
from training.play.film import Film


def way(tablet, title):
    return tablet.find(".way").filter(has_text=title)


def drag(tablet, target, start, end):
    """By touch, between two places given as shares of the target."""
    box = target.bounding_box()
    touch = tablet.page.context.new_cdp_session(tablet.page)
    for kind, places in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        points = [{"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in places]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_the_first_start_offers_the_ways_and_never_again_once_skipped(chromium, home, listener, new_tablet):
    with running_laptop(home, listener, camera_source=None) as laptop:
        tablet = new_tablet().join(laptop)
        expect(tablet.find(".recommended")).to_contain_text("A phone")
        expect(way(tablet, "A dice tray")).to_be_hidden()
        tablet.tap(tablet.page.get_by_text("Other ways"))
        expect(way(tablet, "A dice tray")).to_be_visible()
        tablet.check_sizes()
        tablet.check_access()
        tablet.tap(way(tablet, "A phone"))
        tablet.sees("Lean it on a tall mug")
        tablet.tap("Back", "Skip for now")
        tablet.sees("Who is playing?")
        tablet.page.reload()
        tablet.sees("Who is playing?")


def test_only_the_laptop_sees_thumbnails(laptop, tablet, new_tablet, webcams):
    webcams.append((Webcam(7, "Kitchen camera"), np.zeros((90, 160, 3), np.uint8)))
    tablet.tap("Menu", "Camera", way(tablet, "A webcam"))
    expect(tablet.control("Kitchen camera")).to_be_visible()
    expect(tablet.find(".thumbnail img")).to_have_count(0)
    tablet.tap("Camera", way(tablet, "Tap them in"))
    expect(tablet.find(".keypad")).to_be_visible()

    own = new_tablet().join(laptop, "localhost")
    own.visit("camera/laptop")
    eventually(lambda: own.find(".thumbnail img").evaluate("(image) => image.naturalWidth"))


def test_a_first_throw_confirms_the_check_and_leaving_keeps_the_calibration(laptop, new_tablet):
    def camera():
        return laptop.state()["camera"]

    laptop.post("/api/camera", source="demo")
    tablet = new_tablet().join(laptop)
    tablet.visit("camera")
    tablet.tap("Check the camera")
    tablet.sees("Put your five dice in view")
    eventually(lambda: tablet.find(".live").evaluate("(image) => image.naturalWidth") > 400)
    drag(tablet, tablet.find(".area"), (0.98, 0.04), (0.02, 0.96))
    eventually(lambda: camera()["calibration"]["area"] == pytest.approx([0.02, 0.04, 0.98, 0.96], abs=0.01))
    tablet.tap("Roll")
    tablet.sees("It works")
    tablet.tap("Camera")
    tablet.sees("The calibration is saved", "#toast")
    assert (camera()["calibration"], camera()["calibrated"]) == (None, True)

    tablet.tap("Forget it…", "Keep it")
    assert camera()["calibrated"]
    tablet.tap("Forget it…", "Forget it")
    eventually(lambda: not camera()["calibrated"])


def test_a_bad_address_is_cancelled_and_a_good_one_is_listed_until_it_is_removed(laptop, new_tablet):
    own = new_tablet().join(laptop, "localhost")

    def use(address):
        own.visit("camera/address")
        own.page.get_by_label("Its address").fill(address)
        own.tap("Use")

    with ip_camera() as camera:
        camera.password = "sesame"
        use(f"http://ann:wrong@{camera.host}/video")
        own.sees("the password is wrong")
        own.tap("Cancel")
        own.sees("No camera is in use")
        expect(own.find(".camera-choice")).to_have_count(0)
        use(f"http://ann:sesame@{camera.host}/video")
        expect(own.find(".preview-frame")).to_be_visible()
        own.tap("Cancel", f"Remove {camera.host}")
        own.sees("No camera is in use")
        expect(own.find(".camera-choice")).to_have_count(0)


def test_the_phones_qr_code_follows_a_reset_of_the_key(laptop, new_tablet):
    own = new_tablet().join(laptop, "localhost")
    own.visit("camera/phone")
    code = own.page.get_by_alt_text("QR code for filming")
    dead = code.get_attribute("src")
    laptop.family_key.reset()
    expect(code).not_to_have_attribute("src", dead)
    own.sees(laptop.family_key.code, ".code")


def test_one_tap_on_the_tablet_shares_a_camera_that_nobody_chose(home, listener, new_tablet, monkeypatch):
    Computer(monkeypatch, home / "devices").plug(0, Device("Built-in", picture([])[0]))
    monkeypatch.setattr(looking, "plugged_in", lambda: [Webcam(0)])
    with running_laptop(home, listener, camera_source=None) as laptop:
        laptop.start("Ann")
        tablet = new_tablet().join(laptop)
        tablet.tap("Use this camera")
        eventually(lambda: tablet.find("img.live").evaluate("(image) => image.naturalWidth") > 400)


def test_a_check_that_is_ended_elsewhere_gives_way_to_the_game(laptop, tablet):
    laptop.post("/api/camera", source="phone")
    tablet.visit("camera/check")
    tablet.sees("A game is on, so every throw counts.")
    laptop.post("/api/calibration", action="finish")
    tablet.sees("Ann", "h1")
    tablet.page.go_back()
    expect(tablet.find(".check")).to_have_count(0)


def test_a_photo_is_a_throw_and_its_picture_marks_the_dice_to_keep(laptop, tablet):
    def choose_file(name, content):
        with tablet.page.expect_file_chooser() as chooser:
            tablet.tap(tablet.page.get_by_title("Take a photo"))
        chooser.value.set_files({"name": name, "mimeType": "image/png", "buffer": content})

    choose_file("notes.png", b"not a picture")
    expect(tablet.find("#toast p")).to_be_visible()

    table = Film().table
    cubes = [Cube(face, 2.2 * place - 4.4, place % 2) for place, face in enumerate((5, 2, 3, 6, 5))]
    choose_file("dice.png", cv2.imencode(".png", table.draw(cubes))[1].tobytes())
    tablet.sees("Keep the fives")
    tablet.tap("Show the picture")
    tablet.sees("The camera read 2, 3, 5, 5, 6.")
    expect(tablet.find(".evidence .ring")).to_have_count(2)  # once the picture has loaded
    rings = tablet.find(".evidence .ring .edge").evaluate_all(
        "(all) => all.map((each) => each.cx.baseVal.value)"
    )
    fives = [table.view.project(cube.top_center)[0] for cube in cubes if cube.face == 5]
    assert sorted(rings) == pytest.approx(fives, abs=10)


def photograph_fives(tablet):
    photo = jpeg_of(Film().table.draw([Cube(5, 2.2 * place - 4.4, 0) for place in range(5)]))
    tablet.find("input[type=file]").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo}
    )


def test_a_rolls_picture_that_is_lost_on_the_way_is_fetched_again(laptop, tablet):
    tablet.page.route("**/roll.jpg*", lambda route: route.abort(), times=1)
    photograph_fives(tablet)
    tablet.tap("Show the picture")
    expect(tablet.find("svg.picture")).to_be_visible()


def test_dice_are_tapped_in_past_a_stalled_photo_which_is_then_no_second_roll(laptop, tablet):
    stalled = []
    tablet.page.route("**/camera/photo*", lambda route: stalled.append(route))
    photograph_fives(tablet)
    expect(tablet.page.get_by_title("Take a photo")).to_have_attribute("aria-busy", "true")
    tablet.tap_in("55555")
    tablet.sees_dice("55555", roll=1)
    stalled[0].continue_()
    tablet.sees("that photo was on its way", "#toast")
    assert laptop.game["roll"] == 1


def test_a_photo_counts_though_the_page_slept_through_a_move_while_it_was_taken(laptop, tablet):
    expect(tablet.page.get_by_title("Take a photo")).to_be_visible()
    tablet.page.route("**/api/table?since=*", lambda route: route.fulfill(status=204))
    laptop.roll("12346")
    photograph_fives(tablet)
    tablet.sees_dice("55555", roll=2)


def test_the_table_says_what_is_wrong_with_the_camera(laptop, tablet):
    trouble = {
        "state": "lost",
        "message": "The camera was unplugged.",
        "warnings": ["The dice look smaller than before."],
        "suggest_calibration": True,
    }
    troubled = laptop.state() | {"revision": 2**53}
    troubled["camera"] |= trouble
    tablet.page.route("**/api/table*", lambda route: route.fulfill(json=troubled))
    tablet.sees("The camera was unplugged.", ".camera-state")
    expect(tablet.control("Check it")).to_be_visible()
    tablet.tap("Dismiss")
    expect(tablet.find(".banner")).to_have_count(0)
    expect(tablet.find(".keypad")).to_be_visible()
    tablet.tap(tablet.find("a.remedy"))
    tablet.sees("How shall we see your dice?")


def test_on_the_next_evening_the_phones_code_is_one_tap_away(laptop, tablet):
    laptop.post("/api/camera", source="phone")
    for screen, words in (("new", "Show its QR code"), ("table", "Waiting for a phone")):
        tablet.visit(screen)
        tablet.tap(tablet.page.get_by_text(words))
        expect(tablet.page.get_by_alt_text("QR code for filming")).to_be_visible()


@pytest.mark.parametrize(("before", "heading"), [("none", "Check the camera"), ("phone", "Ann")])
def test_a_new_phone_is_checked_but_one_that_is_only_back_goes_straight_to_the_game(
    laptop, tablet, before, heading
):
    laptop.post("/api/camera", source=before)
    expect(tablet.find("a.remedy")).to_have_count(int(before == "phone"))
    tablet.visit("camera/phone")
    tablet.sees("Make it the camera")
    laptop.post("/api/camera", source="phone")
    laptop.app.test_client().post("/api/camera/frames?time=1", data=jpeg_of(view_of(3)))
    tablet.sees(heading, "h1")
    eventually(lambda: bool(laptop.state()["camera"]["calibration"]) == (before == "none"))


def test_a_question_comes_into_view_on_a_phone_that_shows_the_card(laptop, tablet):
    tablet.resize(PHONE)
    laptop.throw("55236")
    tablet.control("Score 0 in Kismet").scroll_into_view_if_needed()
    laptop.throw("5521", kept="55", doubt=Doubt.WEAK)
    expect(tablet.find(".question")).to_be_in_viewport(ratio=1)


def test_only_the_laptop_offers_to_stop_the_table(laptop, tablet, new_tablet):
    tablet.tap("Menu")
    expect(tablet.control("Add a device")).to_be_visible()
    expect(tablet.control("Stop the table")).to_have_count(0)
    own = new_tablet().join(laptop, "localhost")
    own.page.route("**/api/stop", lambda route: route.fulfill(status=204))
    own.tap("Menu", "Stop the table", "Stop it")
    own.sees("The table has stopped")


@needs_pseudo_terminals
def test_a_tray_is_chosen_monitored_and_played_with(home, listener, new_tablet):
    with closing(Hub(home)) as hub, running_laptop(home, listener, serial_ports=hub.ports) as laptop:
        board = hub.plug_in()
        laptop.start("Ann")
        tablet = new_tablet().join(laptop)
        expect(tablet.find("body")).not_to_contain_text("tray", ignore_case=True)
        tablet.tap("Menu", "Settings", "Set up a tray")
        tablet.page.get_by_label("Baud rate").select_option("115200")
        tablet.page.get_by_label("Port").select_option(index=2)
        tablet.sees("The tray is connected")
        assert laptop.app.test_client().get("/api/tray").json["choice"] == {
            "port": board.name,
            "baud": 115200,
            "dtr_rts": True,
        }

        eventually(lambda: board.write(b"<b>hello</b>\n") or tablet.find(".monitor li").count())
        board.write(b"SHAKING\nSTATUS:THROWN\n3 1 4 6 2\n")
        tablet.sees("<b>hello</b>", ".monitor")
        tablet.tap("Play")
        tablet.sees_dice("31462", roll=1)
        tablet.sees("Throw the dice in the tray.", ".camera-state")

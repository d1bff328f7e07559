"""Chromium as the phone: it films a drawn table, and reaches us over HTTPS by a name that is not loopback."""

import json

import pytest
from playwright.sync_api import expect

from benchmarks.browsing import HOST, find_chromium
from benchmarks.handset import FakeLens, launch_with, pass_the_warning
from kismet_table.vision.cameras import phone as phone_source
from tests.browser.clip import STEPPED_CLOCK, Clip, keep_pace
from tests.browser.laptop import running_laptop
from tests.browser.tablet import PATIENCE_MS, PHONE
from tests.waiting import eventually
from training.play.film import Film

SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
STREAM = "document.querySelector('video').srcObject"
TRACK = f"{STREAM}.getTracks()[0]"
# Cameras as [label, which way it faces], in the browser's order. It takes the first that will do.
WITH_CAMERAS = """
    const [cameras, tellsFacing] = %s;
    const devices = navigator.mediaDevices || {}, open = devices.getUserMedia, visit = Math.random();
    const listed = cameras.map(([label, facingMode]) => ({
        kind: "videoinput", deviceId: label + visit, label, facingMode,
        getCapabilities: tellsFacing ? () => ({ facingMode: [facingMode] }) : undefined,
    }));
    let lent = null;
    window.torch = false;
    devices.enumerateDevices = async () => (lent ? listed.slice() : []);
    devices.getUserMedia = async ({ video }) => {
        const { label, deviceId, facingMode } = listed.find((each) =>
            video.deviceId ? each.deviceId === video.deviceId.exact : each.facingMode === video.facingMode);
        if (lent?.readyState === "live" || label === "broken") throw new DOMException("", "NotReadableError");
        const stream = await open.call(devices, { video: true });
        [[lent], torch] = [stream.getTracks(), false];
        Object.defineProperty(lent, "label", { value: label });
        lent.getSettings = () => ({ deviceId, facingMode });
        lent.getCapabilities = () => ({ torch: true });
        lent.applyConstraints = async ({ advanced }) => (torch = advanced[0].torch);
        return stream;
    };
"""
REAR, FRONT = "environment", "user"
SAMSUNG = [
    ("camera2 1, facing front", FRONT),
    ("camera2 2, facing back", REAR),
    ("broken", REAR),
    ("camera2 0, facing back", REAR),
]
FRENCH_IPHONE = [
    ("Caméra avant", FRONT),
    ("Triple caméra arrière", REAR),
    ("Caméra arrière ultra grand angle", REAR),
    ("Caméra arrière", REAR),
]
A_SAFARI_THAT_ASKS = """
    Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
    const devices = navigator.mediaDevices || {}, open = devices.getUserMedia, wait = setTimeout;
    const allowed = new Promise((resolve) => (window.allow = resolve));
    devices.getUserMedia = (wanted) => allowed.then(() => open.call(devices, wanted));
    window.setTimeout = (work, ms) => wait(work, ms / 10);
"""
A_SCREEN_THAT_SLEEPS = """
    window.awake = false;
    const lock = { get released() { return !awake; }, release: () => (awake = false) };
    if (navigator.wakeLock) navigator.wakeLock.request = async () => (awake = true) && lock;
"""


@pytest.fixture(scope="module")
def bare_table():
    return next(Film(1).shots()).frame


@pytest.fixture(scope="module")
def lens(tmp_path_factory, bare_table):
    return FakeLens(tmp_path_factory.mktemp("lens"), bare_table, rate=15)


@pytest.fixture(scope="module")
def browser(chromium, lens):
    browser = launch_with(lens, chromium.browser_type, find_chromium())
    yield browser
    browser.close()


@pytest.fixture
def new_phone(browser, lens, bare_table, monkeypatch):
    """It has scanned the QR code. Unless it is `new_here`, it has been past the warning before."""
    contexts, faults = [], []

    def scan(laptop, new_here=False, allowed=True, script="", path="/camera"):
        size = dict(zip(("width", "height"), PHONE, strict=True))
        contexts.append(browser.new_context(viewport=size, has_touch=True, ignore_https_errors=not new_here))
        contexts[-1].grant_permissions(["camera"] if allowed else [])
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(STEPPED_CLOCK + script)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(laptop.family_key.link(f"http://{HOST}:{laptop.port}", path), wait_until="commit")
        return page

    lens.show(bare_table)
    keep_pace(monkeypatch)
    yield scan
    for context in contexts:
        context.close()
    assert faults == []


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def says(page, words):
    expect(page.locator("body")).to_contain_text(words, use_inner_text=True)


def becomes(laptop, state, words=""):
    eventually(lambda: (camera := laptop.state()["camera"])["state"] == state and words in camera["message"])


def test_a_family_scans_taps_start_and_then_taps_only_boxes(laptop, tablet, new_phone, lens):
    phone = new_phone(laptop, new_here=True)
    pass_the_warning(phone)
    assert "key=" in phone.url
    tap(phone, "Start")
    becomes(laptop, "waiting")
    expect(phone).to_have_url(laptop.addresses.secure(HOST) + "/camera")

    clip = Clip(lens, phone)
    for faces, box in (([5, 5, 2, 3, 6], "Score 10 in Fives"), ([4, 4, 4, 1, 2], "Score 12 in Fours")):
        clip.film.throw(faces)
        clip.play()
        tablet.sees_dice(sorted(faces), roll=1)
        expect(phone.locator("#over .sure")).to_have_count(5)
        tablet.tap(box)
        clip.film.pick_up(faces)
    eventually(lambda: [each["boxes"] for each in laptop.game["players"]] == [{"fives": 10}, {"fours": 12}])
    assert laptop.state()["question"] is None


def test_it_comes_back_by_itself_from_whatever_stops_it(home, listener, new_phone, monkeypatch):
    with running_laptop(home, listener) as laptop:
        phone = new_phone(laptop, script=A_SCREEN_THAT_SLEEPS)
        tap(phone, "Start")
        becomes(laptop, "waiting")

        phone.evaluate(SET_HIDDEN, True)
        becomes(laptop, "lost", "Wake it")
        phone.evaluate(SET_HIDDEN, False)
        becomes(laptop, "waiting")

        phone.evaluate(f"{TRACK}.applyConstraints({{ width: 200, height: 360 }})")  # turned upright
        eventually(lambda: laptop.picture_size() == (200, 360))
        phone.evaluate(f"{TRACK}.stop()")  # as by a call
        phone.context.set_offline(True)
        with monkeypatch.context() as briefly:
            briefly.setattr(phone_source, "LOST_AFTER", 1.0)
            becomes(laptop, "lost", "Wi-Fi")
        expect(phone.locator(".trouble")).to_be_visible()
        phone.context.set_offline(False)
        expect(phone.locator(".trouble")).to_have_count(0)
        becomes(laptop, "waiting")
    phone.evaluate("clock.skip(10000)")
    says(phone, "the camera is off")
    says(phone, "Load again")
    assert phone.evaluate(f"[{STREAM}, awake]") == [None, True]
    phone.evaluate("clock.skip(600000)")
    eventually(lambda: not phone.evaluate("awake"))
    with running_laptop(home, listener, None, secure_port=laptop.addresses.secure_port) as laptop:
        becomes(laptop, "waiting")
        assert phone.evaluate("awake")
        phone.reload()
        says(phone, "No dice seen yet")


def test_a_second_phone_asks_first_and_a_refusal_gets_the_way_to_grant_it(laptop, new_phone):
    refused = new_phone(laptop, allowed=False)
    tap(refused, "Start")
    says(refused, "then Permissions")
    expect(refused.locator(".caution")).to_be_in_viewport(ratio=1)
    assert laptop.state()["camera"]["source"] is None

    first, second = new_phone(laptop), refused
    tap(first, "Start")
    becomes(laptop, "waiting")
    second.context.grant_permissions(["camera"])
    tap(second, "Start")
    says(second, "Another phone")
    expect(first.locator("#viewfinder")).to_be_visible()
    tap(second, "Use this phone instead")
    says(first, "Another phone")
    assert first.evaluate(STREAM) is None
    says(second, "Stop")


def films_with(phone, label):
    expect(phone.locator(".lens")).to_have_text(label)


@pytest.mark.parametrize("tells_facing", [True, False])
def test_an_iphone_films_with_its_one_main_lens_in_any_language(laptop, new_phone, tells_facing):
    phone = new_phone(laptop, script=WITH_CAMERAS % json.dumps([FRENCH_IPHONE, tells_facing]))
    tap(phone, "Start")
    films_with(phone, "Caméra arrière")


def test_a_safari_that_asks_for_the_camera_is_told_how_to_stop_asking(laptop, new_phone):
    phone = new_phone(laptop, script=A_SAFARI_THAT_ASKS)
    tap(phone, "Start")
    says(phone, "Website Settings > Camera > Allow")
    phone.evaluate("allow()")
    expect(phone.locator(".status")).not_to_contain_text("Allow")


def test_a_samsung_films_with_its_main_lens_and_flip_steps_through_the_others(
    laptop, new_phone, lens, bare_table, monkeypatch
):
    phone = new_phone(laptop, script=WITH_CAMERAS % json.dumps([SAMSUNG, True]))
    tap(phone, "Start")
    films_with(phone, "camera2 0, facing back")
    tap(phone, "Torch")
    for label in ("camera2 2, facing back", "camera2 0, facing back", "camera2 1, facing front"):
        tap(phone, "Flip")
        films_with(phone, label)
    assert phone.evaluate("torch")
    phone.reload()
    films_with(phone, "camera2 1, facing front")

    monkeypatch.setattr(phone_source.Phone, "rate", 5.0)
    says(phone, "only 5 a second")
    tap(phone, "Dim")
    lens.show(bare_table // 20)
    says(phone, "dark")
    phone.locator(".dimmed").tap()
    tap(phone, "Stop")
    becomes(laptop, "lost", "stopped filming")


def test_a_tablet_films_while_it_shows_the_card(laptop, new_phone, lens):
    laptop.start("Ann")
    tablet = new_phone(laptop, path="/")
    tablet.wait_for_load_state()
    tablet.evaluate("location.hash = 'camera/phone'")
    tap(tablet, "Film with this device instead")
    tablet.wait_for_url(laptop.addresses.secure(HOST) + "/#camera/check")
    says(tablet, "Put your five dice in view")
    tablet.evaluate("location.hash = 'camera/phone'")
    says(tablet, "Point the phone")
    expect(tablet.get_by_text("Film with this device")).to_have_count(0)  # it would be its own rival
    tablet.get_by_role("link", name="Check its view").tap()
    tap(tablet, "Play anyway")
    eventually(lambda: not laptop.state()["camera"]["calibration"])
    clip = Clip(lens, tablet)
    clip.film.throw([5, 5, 2, 3, 6])
    clip.play()
    tap(tablet, "Score 10 in Fives")
    eventually(lambda: laptop.game["players"][0]["boxes"] == {"fives": 10})


def test_the_home_screen_goes_by_the_tables_name_where_the_tablet_knows_it(laptop, new_phone):
    laptop.addresses.local_name = "kismet-table.local"  # which this Chromium maps to loopback
    laptop.start("Ann")
    tablet = new_phone(laptop, path="/")
    for name in ("Menu", "Add a device", "Put it on this home screen…"):
        tap(tablet, name)
    tablet.get_by_role("link", name="Open it by its name").tap()
    tablet.wait_for_url(f"http://kismet-table.local:{laptop.port}/")
    says(tablet, "Ann")

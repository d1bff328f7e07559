import json
from pathlib import Path

import pytest

from kismet_table.calibration.ink import Ink
from kismet_table.calibration.profile import Area, Profile
from kismet_table.calibration.store import NewerProfile, ProfileStore, UnusableProfile
from kismet_table.engine.game.dice import Color

SAMPLE = (Path(__file__).parent / "profile-format-1.json").read_text()
INKS = {
    Color.BLACK: Ink(0.14, 0.13, 0.13),
    Color.RED: Ink(0.8, 0.16, 0.18),
    Color.GREEN: Ink(0.12, 0.55, 0.3),
}
PROFILE = Profile(Area(0.1, 0, 0.9, 1), die_size=0.045, inks=INKS, brightness=0.86, aspect=1.7778)


@pytest.fixture
def store(tmp_path):
    return ProfileStore(tmp_path)


def sample_with(**changes):
    return json.dumps({**json.loads(SAMPLE), **changes})


def test_the_first_format_still_opens(store):
    store.path("USB").write_text(SAMPLE)
    assert store.load("USB") == PROFILE


def test_each_camera_has_its_own_profile_inside_the_folder(store, tmp_path):
    store.save("../USB", PROFILE)
    store.save("usb", Profile())
    assert (store.load("../USB"), store.load("usb"), store.load("other")) == (PROFILE, Profile(), None)
    assert len(list(tmp_path.glob("*.json"))) == 2
    store.forget("usb")
    assert store.load("usb") is None


@pytest.mark.parametrize(
    "text",
    [
        "",
        SAMPLE[:60],
        "[]",
        pytest.param("[" * 100_000, id="deep"),
        sample_with(area=[1, 1, 0, 0]),
        sample_with(die_size="big"),
        sample_with(die_size=float("nan")),
        sample_with(die_size=-1),
        sample_with(inks={"red": [1, 0, 0]}),
    ],
)
def test_a_damaged_profile_is_named_and_set_aside_never_overwritten(store, tmp_path, text):
    for _ in range(2):
        store.path("USB").write_text(text)
        with pytest.raises(UnusableProfile, match=rf"{store.path('USB').name} is damaged, and was set aside"):
            store.load("USB")
    assert store.load("USB") is None
    assert [path.read_text() for path in tmp_path.iterdir()] == [text, text]


def test_a_newer_profile_is_refused_untouched(store):
    store.path("USB").write_text('{"format": 2}')
    for attempt in (store.load, store.forget, lambda camera: store.save(camera, PROFILE)):
        with pytest.raises(NewerProfile):
            attempt("USB")
    assert store.path("USB").read_text() == '{"format": 2}'


def test_a_folder_that_cannot_be_written_gets_a_sentence(tmp_path):
    (tmp_path / "profiles").touch()
    with pytest.raises(UnusableProfile, match="could not be saved"):
        ProfileStore(tmp_path / "profiles").save("USB", PROFILE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n"format": 1,\n"area" []}', "not valid JSON at line 3"),
        ('{"format": 1}', "missing required field `area`"),
        ('{"format": "1"}', "Expected `int`, got `str` at `format`"),
        ('{"format": null}', "got `null` at `format`"),
        ("[]", "Expected `object`, got `array`"),
    ],
)
def test_a_damaged_profile_says_what_is_wrong_with_it(tmp_path, text, cause):
    store = ProfileStore(tmp_path)
    store.path("USB").write_text(text)
    with pytest.raises(UnusableProfile, match=cause):
        store.load("USB")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_profile_that_notepad_saved_opens(store, encoding):
    store.path("USB").write_text(SAMPLE, encoding=encoding, newline="\r\n")
    assert store.load("USB") == PROFILE


def test_a_renamed_camera_takes_its_profile_along_and_overwrites_none(store):
    store.save("Camera 0", PROFILE)
    store.rename("Camera 0", "USB")
    store.save("Camera 0", Profile())
    store.rename("Camera 0", "USB")
    store.rename("Camera 1", "Other")
    assert (store.load("USB"), store.load("Other")) == (PROFILE, None)

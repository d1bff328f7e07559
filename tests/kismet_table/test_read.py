import json
import subprocess
import sys

import cv2
import pytest

import kismet_table
from kismet_table.cli import main
from kismet_table.vision.pictures import open_picture
from tests.vision.tables import FACES, scattered, table


@pytest.fixture
def picture(tmp_path):
    path = tmp_path / "dés.png"
    path.write_bytes(cv2.imencode(".png", table().draw(scattered()))[1].tobytes())
    return path


def read(*arguments):
    with pytest.raises(SystemExit) as end:
        main(["read", *map(str, arguments)])
    return end.value.code


def test_prints_the_dice_in_words(picture, capsys):
    assert read(picture) == 0
    assert capsys.readouterr().out == f"{picture}: 5 red, 1 black, 4 green, 6 black, 3 green\n"


def test_a_bad_file_is_named_and_the_others_are_still_read(picture, capsys):
    assert read("gone.jpg", picture, "--json") == 1
    out, err = capsys.readouterr()
    bad, good = map(json.loads, out.splitlines())
    assert bad == {"file": "gone.jpg", "error": "There is no such file."}
    assert err == "gone.jpg: There is no such file.\n"
    assert (good["file"], good["sure"], good["problems"]) == (str(picture), True, [])
    assert [die["face"] for die in good["dice"]] == FACES
    assert list(good["dice"][0]) == ["face", "color", "x", "y", "confidence", "runner_up", "size"]


def test_annotating_draws_on_a_copy_and_overwrites_nothing(picture):
    original = open_picture(picture)
    assert read(picture, picture, "--annotate", picture.parent) == 0
    copies = sorted(picture.parent.glob("*.jpg"))
    assert [copy.name for copy in copies] == ["dés-read-2.jpg", "dés-read.jpg"]
    assert (cv2.absdiff(open_picture(copies[0]), original) > 80).mean() > 0.005
    assert (open_picture(picture) == original).all()


def test_other_programs_can_read_a_path_or_bytes(picture):
    reading = kismet_table.read_picture(str(picture))
    assert [die.face for die in reading.dice] == FACES
    assert kismet_table.read_picture(picture.read_bytes()) == reading
    with pytest.raises(kismet_table.KismetError, match="not a JPEG"):
        kismet_table.read_picture(b"no picture")


def test_places_are_in_the_files_own_pixels_however_it_was_reduced(picture, monkeypatch):
    whole = kismet_table.read_picture(picture)
    monkeypatch.setattr("kismet_table.vision.pictures.NEEDED_PIXELS", 640 * 360)
    cv2.imwrite(
        str(large := picture.with_name("large.bmp")), cv2.resize(open_picture(picture), None, fx=2, fy=2)
    )
    for die, twin in zip(kismet_table.read_picture(large).dice, whole.dice, strict=True):
        assert (die.x, die.y, die.size) == pytest.approx((2 * twin.x, 2 * twin.y, 2 * twin.size), abs=4)


def test_every_public_name_loads_and_scoring_needs_no_opencv():
    assert all(getattr(kismet_table, name).__name__ == name for name in kismet_table.__all__)
    program = "import sys, kismet_table; kismet_table.score([1] * 5); print('cv2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"

import cv2
import numpy as np
import pytest

from kismet_table.vision.cameras import jpegs, phone
from kismet_table.vision.cameras.camera import CameraLink
from kismet_table.vision.cameras.phone import LOST_AFTER, PAUSED, SILENT, AnotherPhone, Phone
from kismet_table.vision.pictures import BadPicture
from tests.vision.cameras.fakes import jpeg_of, looks_like, view_of

JPEG = jpeg_of(view_of(0))


class Table:
    def __init__(self):
        self.now = 0.0
        self.phone = Phone(lambda: self.now)
        self.link = CameraLink(self.phone, lambda: self.now)

    def sees(self, filmed, sender="Ann", **asking):
        """The time of the shot that this frame becomes."""
        self.phone.receive(JPEG, filmed, sender, **asking)
        shot = self.link.next_shot()
        return shot and round(shot.time, 3)


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setattr(phone, "LONGEST_WAIT", 0)
    return Table()


def test_a_phone_that_has_not_started_is_no_fault(table):
    table.now += 600
    assert (table.link.next_shot(), table.link.trouble) == (None, None)


def test_shots_keep_the_phones_time_and_an_overtaken_one_is_dropped(table):
    assert [table.sees(filmed) for filmed in (70, 70.2, 70.1, 70.2, 71.2)] == [0, 0.2, None, None, 1.2]
    assert table.link.trouble is None


def test_only_the_newest_frame_is_decoded(table, monkeypatch):
    decoded, decode = [], jpegs.decode
    monkeypatch.setattr(jpegs, "decode", lambda jpeg: decoded.append(1) or decode(jpeg))
    for number in range(9):
        table.phone.receive(jpeg_of(view_of(number)), number / 15)
    assert looks_like(table.link.next_shot().frame, view_of(8))
    assert (table.link.next_shot(), len(decoded)) == (None, 1)


def test_a_phone_is_called_slow_only_for_its_rate_while_something_moves(table):
    views, filmed = [jpeg_of(view_of(0)), jpeg_of(view_of(1))], 0.0

    def film(step, pictures):
        nonlocal filmed
        for number in range(2 * phone.STEPS_COUNTED):
            filmed += step
            table.phone.receive(pictures[number % len(pictures)], filmed)
        table.link.next_shot()
        return " ".join(table.link.camera.warnings)

    assert film(1.02, views) == film(0.18, views[:1]) == ""
    assert "only 5 a second" in film(0.2, views)
    assert film(0.06, views) == ""


def test_silence_is_noticed_and_the_next_frame_ends_it(table):
    table.sees(5)
    table.now += LOST_AFTER + 1
    assert (table.link.next_shot(), table.link.trouble) == (None, SILENT)
    assert (table.sees(10), table.link.trouble) == (LOST_AFTER + 1, None)


def test_a_phone_that_says_it_has_stopped_is_believed_at_once(table):
    table.sees(5)
    table.phone.pause("Bo", 5.5)
    table.phone.pause("Ann", 4)  # word of an earlier stop, which was slow on its way
    assert table.sees(6) == 1
    table.phone.pause("Ann", 6.2)
    assert (table.sees(6.1), table.link.trouble) == (None, PAUSED)
    table.now += 3
    assert table.sees(7) == 4


@pytest.mark.parametrize(("jump", "lost"), [(0, 1 + phone.MOST_OVERTAKEN), (500, 1)])
def test_a_jump_of_the_clock_begins_a_new_film(table, jump, lost):
    table.sees(100)
    assert [table.sees(jump + step) for step in range(lost + 2)] == [None] * lost + [0, 1]


def test_a_second_phone_takes_over_only_when_asked(table):
    table.sees(5, "Ann")
    with pytest.raises(AnotherPhone):
        table.sees(1, "Bo")
    assert (table.sees(2, "Bo", take_over=True), table.link.delivering) == (None, False)
    table.now += LOST_AFTER + 1
    with pytest.raises(AnotherPhone):  # not even while Bo's is silent does Ann's come back by itself
        table.sees(6, "Ann")
    table.sees(0, "Cy")
    assert table.sees(1, "Cy") is not None


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (b"", "must be a JPEG"),
        (cv2.imencode(".png", view_of(0))[1].tobytes(), "must be a JPEG"),
        (JPEG[:-200], "cut short"),
        (jpeg_of(np.zeros((2, 2), np.uint8)), "2x2"),
        (jpeg_of(np.zeros((4000, 4000), np.uint8)), "4000x4000"),
    ],
    ids=["empty", "png", "cut", "tiny", "huge"],
)
def test_what_is_no_frame_is_refused_and_claims_nothing(table, frame, cause):
    with pytest.raises(BadPicture, match=cause):
        table.phone.receive(frame, 0, "Bo")
    assert table.sees(0, "Ann") == 0

import re
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kismet_table.device.decoder import LONGEST_LINE, Decoder
from kismet_table.device.lines import Signal
from kismet_table.device.wrapping import ESCAPE
from kismet_table.engine.game.doubts import Doubt


def hear(*script, left_lying=()):
    """The events of a script in which bytes are sent and numbers are seconds that pass."""
    decoder, now, events = Decoder(0.0, left_lying), 0.0, []
    for step in script:
        if isinstance(step, bytes):
            events += decoder.feed(step, now)
        else:
            now += step
            events += decoder.feed(b"", now)
    return events


def throws(*script, **options):
    """Their faces, with a question mark where the players are asked. "" withdraws that question."""
    landings = (event.landing for event in hear(*script, **options) if event.landing)
    return ["".join(map(str, each.faces)) + "?" * (Doubt.MAYBE_OLD in each.doubts) for each in landings]


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_each_line_ending_ends_one_line_at_once(ending):
    assert [event.text for event in hear(b"31462" + ending + b"hello" + ending)] == ["31462", "hello"]


def test_half_a_line_waits_for_the_rest():
    assert throws(b"3 1 4 6 2") == []
    assert throws(b"3 1 4", 1.0, b" 6 2\n") == ["31462"]
    assert throws(b"3 1 4 6 2", 1.0, b" 5\n") == []


def test_repeats_are_one_throw_for_as_long_as_they_go_on():
    assert throws(*[b"2 2 5 5 3\n", 1.9] * 10) == ["22553"]
    assert throws(*[b"THROWN\n2 2 5 5 3\n", 0.5] * 3) == ["22553"]
    assert throws(b"2 2 5 5 3\n", b"5 5 2* 2* 3\n") == ["22553"]


@pytest.mark.parametrize("pause", [2.1, 3.0, 10.0, 60.0])
def test_a_tray_that_repeats_itself_slowly_is_asked_about_once_and_then_known(pause):
    script = [*[b"31462\n", pause] * 6, *[b"55555\n", pause] * 6]
    assert throws(*script) == ["31462", "31462?", "", "55555"]


def test_a_tray_that_only_seemed_to_repeat_itself_is_asked_about_again():
    script = [*[b"31462\n", 5.0] * 3, 20.0, *[b"55555\n", 5.0] * 2]
    assert throws(*script) == ["31462", "31462?", "", "55555", "55555?"]


def test_a_tray_that_tells_of_shakes_is_not_asked_about_its_repeats():
    assert throws(b"ROLLING\nSETTLED\n", *[b"31462\n", 3.0] * 4) == ["31462"]


@given(st.lists(st.floats(0, 100), max_size=12))
def test_equal_faces_with_no_shake_are_never_a_second_roll_unasked(pauses):
    assert throws(*(step for pause in pauses for step in (pause, b"31462\n"))).count("31462") <= 1


@pytest.mark.parametrize(
    "code",
    [
        "\x1b]0;\N{SNAKE}code.py | 9.0.0\x1b\\",
        "\x1b]2;1 2 3 4 5\x07",
        "\x1b(B\x1b[m",
        "\x1b[2K\x1b[0G",
        "\x1bc",
    ],
)
def test_a_terminals_escape_codes_hide_no_throw_and_make_none(code):
    code = code.encode()
    assert throws(code + b"(6, 6, 1, 2, 3)" + code + b"\r\n") == ["66123"]
    assert hear(code + b"\r\n", code, 3.0) == []


def test_a_title_that_never_ends_is_no_throw():
    assert throws(b"\x1b]1;2;3;4;5\n", 3.0) == []


def test_the_same_faces_are_new_after_a_shake_and_a_question_after_silence():
    assert throws(b"11223\n", 2.1, b"11223\n") == ["11223", "11223?"]
    assert throws(b"11223\nROLLING\nSETTLED\n11223\n") == ["11223"] * 2


def test_faces_during_a_shake_never_count_once_it_is_closed():
    assert throws(b"STATUS:SHAKING\n11112\nSTATUS:THROWN\n", 3.0) == []
    assert throws(b"STATUS:SHAKING\n11112\nSTATUS:THROWN\n44446\n", 3.0) == ["44446"]


def test_without_a_closing_line_the_last_faces_count_after_silence():
    shake = (b"ROLLING\n11112\n", 1.5, b"33345\n", 1.5)
    assert throws(*shake) == []
    assert throws(*shake, 0.6) == ["33345"]
    assert throws(*shake, 0.6, 10.0, b"66666\n") == ["33345", "66666"]


def test_a_closing_line_that_comes_late_does_not_count_the_throw_again():
    assert throws(b"ROLLING\n33345\n", 2.5, 1.0, b"SETTLED\n33345\n") == ["33345"]


def test_start_up_noise_with_no_ending_does_not_spoil_the_first_line():
    noise, throw = hear(b"\xff\x00\x1b[2J", 10.0, b"31462\n")
    assert (noise.signal, noise.text) == (Signal.GARBLED, r"\xff\x00\x1b[2J")
    assert throw.landing.faces == (3, 1, 4, 6, 2)


@pytest.mark.parametrize("after", [b"\x00", b"\x00" * 500, b"\x1b[0m", b"\x03", b"\x00\r\n"])
@pytest.mark.parametrize("pause", [0.0, 0.5, 10.0])
def test_padding_after_each_line_loses_no_throw_and_blames_nothing(after, pause):
    events = hear(b"31462\r\n" + after, pause, b"55555\r\n" + after, pause, b"12345\r\n" + after, 10.0)
    assert [event.meaning[:7] for event in events] == ["A throw"] * 3


def test_a_nul_with_silence_after_it_ends_a_line():
    assert throws(b"ROLLING\x0011112\x00", 0.3, b"SETTLED\x0031462\x00", 0.3) == ["31462"]
    assert throws(b"31462\x00", 0.1, b" bytes free\n", 3.0) == []
    assert throws(b"\xfe\x0031462\x00", 3.0) == []


def test_nothing_but_nuls_is_a_wrong_baud_rate():
    assert [event.signal for event in hear(b"\x00" * 40, 2.0)] == [Signal.GARBLED]


def test_a_board_that_ends_no_lines_is_told_so():
    assert [event.signal for event in hear(b"3 1 4 6 2", 2.0)] == [Signal.UNFINISHED]


def test_the_end_of_an_endless_line_is_no_throw():
    endless, after = hear(*[b" " * 1000] * 20, b"31462\n12345\n")
    assert (endless.signal, len(endless.line)) == (Signal.TOO_LONG, LONGEST_LINE)
    assert after.landing.faces == (1, 2, 3, 4, 5)


def test_an_endless_line_takes_no_memory():
    decoder = Decoder(0.0)
    tracemalloc.start()
    for _ in range(1000):
        decoder.feed(b"x" * 2048, 0.0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 200_000


def test_a_total_is_reported_with_the_reason():
    (event,) = hear(b"PIPS 17\n")
    assert (event.landing, event.meaning) == (
        None,
        "Unusable: a total does not say which five faces were thrown.",
    )


def test_a_flood_of_throws_is_not_dice_and_play_goes_on_after_it():
    events = hear(b"11111\n22222\n" * 100, 1.5, b"31462\n")
    assert {event.signal for event in events[:-1]} == {Signal.FLOOD}
    assert [event.landing.faces for event in events if event.landing] == [(3, 1, 4, 6, 2)]


class TestAfterReconnecting:
    old = (3, 1, 4, 6, 2)

    def test_the_old_reading_is_not_replayed(self):
        assert throws(1.0, *[b"ready\n31462\n", 1.0] * 10, left_lying=self.old) == []

    def test_new_faces_count(self):
        assert throws(b"55555\n31462\n", left_lying=self.old) == ["55555", "31462"]

    def test_the_old_faces_count_after_a_shake(self):
        assert throws(b"ROLLING\nSETTLED\n31462\n", left_lying=self.old) == ["31462"]

    def test_the_old_faces_much_later_are_a_question(self):
        (event,) = hear(30.0, b"31462\n", left_lying=self.old)
        assert event.landing.doubts == (Doubt.MAYBE_OLD,)


PIECES = [*(bytes([byte]) for byte in b"01234567 ,;*[]{}:GKR\r\n\x00\xff"), b"ROLL", b"x" * 150, b'{"dice":']
LINES = [b"3 1 4 6 2\n", b"55555\r\n", b"ROLLING\n", b"SETTLED\r", b"1R 2R 3G* 4G 6K\n"]
streams = st.lists(st.sampled_from(PIECES) | st.sampled_from(LINES) | st.binary(max_size=8)).map(b"".join)


def split(data, cuts):
    edges = [0, *sorted(cut % (len(data) + 1) for cut in cuts), len(data)]
    return [data[start:end] for start, end in zip(edges, edges[1:], strict=False)]  # noqa: RUF007


@given(streams, st.lists(st.integers(0, 2000)))
def test_where_the_bytes_are_split_makes_no_difference(data, cuts):
    whole = hear(data, 3.0)
    assert hear(*split(data, cuts), 3.0) == whole
    assert hear(*split(data, range(len(data))), 3.0) == whole


@given(st.lists(streams | st.floats(0, 5)))
def test_any_bytes_at_any_times_give_only_throws_that_a_line_spelled_out(script):
    for event in hear(*script, 3.0):
        assert event.text.replace("\t", " ").isprintable()
        if event.landing and event.landing.dice:
            spelled = re.findall(rb"\d", ESCAPE.sub(b"", event.line))
            assert event.landing.faces == tuple(map(int, spelled))
            assert len(event.landing.faces) == 5


noise = st.sampled_from([bytes([byte]) for byte in range(256) if byte not in b"\r\n\t "])


@given(st.sampled_from([b"3 1 4 6 2", b"31462", b"DICE: 3,1,4,6,2"]), noise, st.integers(0, 20), st.data())
def test_a_line_with_a_byte_of_noise_in_it_is_never_another_throw(line, byte, place, data):
    spoiled = line[:place] + byte + line[place:] + b"\n"
    assert throws(*split(spoiled, data.draw(st.lists(st.integers(0, 20)))), 3.0) in ([], ["31462"])


@given(st.lists(st.tuples(streams, st.sampled_from([b"\x01", b"\xfe", b"#", b"rst"]))))
def test_lines_that_each_hold_noise_are_never_a_throw(lines):
    spoiled = [mark + re.sub(rb"[\r\n]", b"", text) + b"\n" for text, mark in lines]
    assert throws(*spoiled, 3.0) == []

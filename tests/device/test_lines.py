from itertools import product

import pytest

from kismet_table.device.lines import Signal, understand
from kismet_table.engine.game.keepers import join
from kismet_table.engine.game.throw import Source, Throw, problems

LISTS = ["3 1 4 6 2", "3,1,4,6,2", "3;1;4;6;2", "31462", "[3, 1, 4, 6, 2]", "3, 1, 4, 6, 2", " 3\t1  4 6 2 "]
PREFIXES = ["", "ROLL ", "ROLL:", "roll: ", "DICE ", "Dice:", "dice : ", "DICE"]
JSON = ['{"dice": [3, 1, 4, 6, 2]}', '{"DICE":[3,1,4,6,2]}', '{"dice": [3,1,4,6,2], "total": 16}']


def test_every_form_gives_the_same_throw():
    for line in [prefix + faces for prefix, faces in product(PREFIXES, LISTS)] + JSON:
        assert join(understand(line.encode())) == Throw((3, 1, 4, 6, 2), Source.TRAY), line


AS_SKETCHES_PRINT = [
    *("3,1,4,6,2,", "3, 1, 4, 6, 2, ", "3;1;4;6;2;", ",3,1,4,6,2", "|3|1|4|6|2|", "3 1 4 6 2;", "3,1,4,6,2;"),
    *("(3, 1, 4, 6, 2)", "{3,1,4,6,2}", "<3,1,4,6,2>", "[3 1 4 6 2]", "[3,1,4,6,2,],", '"3,1,4,6,2"'),
    *("[3] [1] [4] [6] [2]", "[3][1][4][6][2]", "['3', '1', '4', '6', '2']", "([3, 1, 4, 6, 2])"),
    *("3 1 4 6 2 = 16", "[3, 1, 4, 6, 2] (total 16)", "3,1,4,6,2, sum: 16", "{'dice': (3, 1, 4, 6, 2)}"),
]
LABELS = ["DICE: ", "dice=", "Rolled ", "DICE,", "[dice] ", "Dice roll -> ", "faces: "]
AROUND = ["{}", "\0{}", "{}\0\0", "\2{}\3", "\ufeff{}", "\x1b[0;32m{}\x1b[0m", "\x1b[2J\x1b[H{}", "\t{} "]
LOGGERS = [
    "I (1234) tray: ",
    "I (12:00:01.234) ",
    "[  1234][I][main.cpp:42] loop(): ",
    "[12:00:01][I][tray:042]: ",
    "[00:00:01.234,000] <inf> tray: ",
    "INFO:root:",
    "12.345: INFO - ",
    "2026-01-02 12:00:01,234 [INFO] ",
    "[INFO] [tray] ",
    "[1234 ms] ",
    "12:00:01.234 -> ",
]


def throw_in(line):
    said = understand(line.encode())
    return said if isinstance(said, Signal) else join(said).faces


def test_what_sketches_print_around_the_faces_comes_off():
    for around, label, faces in product(AROUND, ["", *LABELS], LISTS + AS_SKETCHES_PRINT):
        line = around.format(label + faces)
        assert throw_in(line) == (3, 1, 4, 6, 2), line
    assert (
        throw_in("<DICE,3,1,4,6,2>") == throw_in("\x1b[32m3\x1b[0m 1 \x1b[32m4\x1b[0m 6 2") == (3, 1, 4, 6, 2)
    )


@pytest.mark.parametrize("logger", LOGGERS)
def test_a_logger_may_print_a_line_that_names_itself(logger):
    for line in ("DICE: 3 1 4 6 2", "roll (3, 1, 4, 6, 2)", JSON[0]):
        assert throw_in(f"\x1b[0;32m{logger}{line}\x1b[0m") == (3, 1, 4, 6, 2), line
    assert throw_in(f"{logger}STATUS:SHAKING") is Signal.SHAKING
    assert throw_in(f"{logger}SETTLED") is Signal.SETTLED


def test_motion_is_told_in_the_same_wrapping_as_faces():
    """Or the faces of dice still tumbling would count."""
    for around, line in product(AROUND, ["ROLLING", "<STATUS,SHAKING>", "status=rolling;"]):
        assert throw_in(around.format(line)) is Signal.SHAKING


LOG_LINES = [
    *(
        f"{logger}{said}"
        for logger in LOGGERS
        for said in ("3 1 4 6 2", "31462", "roll: 31462", "[3,1,4,6,2]")
    ),
    *(
        f"{logger}{said} 3 1 4 6 2"
        for logger in LOGGERS
        for said in ("adc:", "last dice:", "bad roll", "dice pins")
    ),
    *(
        f"{level} dice: 3 1 4 6 2"
        for level in ("E (12)", "W (12) tray:", "[D][tray:042]:", "DEBUG:", "<dbg>", "#")
    ),
    *("pins: (2, 3, 4, 5, 6)", "v1.2.3.4.5", "1:2:3:4:5", "(12345) boot", "[1] 2 3 4 5", "(1,2),(3,4,5)"),
    *(
        "Roll 2: 3 1 4 6",
        "dice 1: 2 3 4 5",
        "rollover 12345",
        "3 1 4 6 2 failed",
        "1. 2. 3. 4. 5.",
        "1 2 3 4 = 5",
    ),
]


def test_a_log_line_is_never_a_throw():
    for around, line in product(AROUND, LOG_LINES):
        assert isinstance(throw_in(around.format(line)), Signal), line


@pytest.mark.parametrize("line", [b"3G 1K 4G 6B 2R", b"roll: 3g,1k,4g,6b,2r", b"3G 1 4G 6 2"])
def test_colors_that_agree_leave_the_throw_sure(line):
    throw = join(understand(line))
    assert (throw.faces, throw.sure) == ((3, 1, 4, 6, 2), True)


def test_a_contradicting_color_makes_it_unsure_and_suggests_a_face():
    throw = join(understand(b"1R 2R 3G 4G 6G"))
    assert problems(throw) == (
        "The tray saw a 1 with red pips, but a 1 is black.",
        "The tray saw a 6 with green pips, but a 6 is black.",
    )
    assert throw.runners_up == (2, None, None, None, 4)


@pytest.mark.parametrize("line", [b"3* 1 4* 6 2", b"3G* 1K 4G* 6K 2R", b"[3*, 1, 4*, 6, 2]"])
def test_stars_mark_the_kept_dice(line):
    assert join(understand(line)).kept == (3, 4)


SIGNALS = {
    Signal.SHAKING: [b"STATUS:SHAKING", b"ROLLING", b"status: rolling"],
    Signal.SETTLED: [b"STATUS:THROWN", b"Settled", b"STATUS:SETTLED"],
    Signal.TOTAL: [b"PIPS 17", b"17", b"Total: 30", b"SUM=5", b"ROLL 12", b'{"total": 17}', b'{"dice": 17}'],
    Signal.NOT_FIVE: [b"1 2 3 4", b"1 2 3 4 5 6", b"123456", b"3,1,4,6,", b"(1, 7)", b"1,2,3,4,5,15"],
    Signal.NOT_A_FACE: [b"1 2 3 4 7", b"0 1 2 3 4", b"01 2 3 4 5"],
    Signal.ALL_KEPT: [b"1* 2* 3* 4* 5*"],
    Signal.WRONG_SUM: [b"3 1 4 6 2 = 17"],
    Signal.OPEN_BRACKET: [b"[3, 1, 4, 6, 2", b"3, 1, 4, 6, 2)", b"(3, 1, 4, 6, 2]", b'{"dice": [3,1,4,6,2]'],
    Signal.OTHER_SEPARATOR: [
        b"3,1 4;6 2",
        b"3,1,,4,6,2",
        b"1 -2 -3 -4 -5",
        b"DICE 3-1-4-6-2",
        b"[3] 1 4 6 2",
    ],
    Signal.OTHER_LETTER: [b"3X 1K 4G 6B 2R"],
    Signal.OTHER_WORDS: [b"You got 3 1 4 6 2", b"free heap 31462", b"31462 ms", b"d1=3 d2=1 d3=4 d4=6 d5=2"],
    Signal.OTHER_JSON: [
        b'{"dice": [true, true, true, true, true]}',
        b'{"dice": [1.0, 2, 3, 4, 5]}',
        b'{"dice": "31462"}',
        b'{"temperatures": [3, 1, 4, 6, 2]}',
    ],
    Signal.OTHER_MOTION: [b"not rolling", b"3 settled", b"Rolling..."],
    Signal.STRAY_BYTE: [b"\xff\x0031462", b"3 1 4\x00 6 2"],
    Signal.GARBLED: [b"\x80\xf8\x00x\xfe", b"\x00"],
    Signal.UNKNOWN: [
        b"ets Jan  8 2013,rst cause:2, boot mode:(1,7)",
        b"3.1462",
        b"-31462",
        b"ROLL",
        b"[]",
        b'{"dice":' + b"[" * 190,
        "Würfel bereit".encode(),
        "\N{FULLWIDTH DIGIT THREE}1462".encode(),
    ],
}


@pytest.mark.parametrize(("line", "signal"), [(line, s) for s, lines in SIGNALS.items() for line in lines])
def test_lines_that_are_no_throw(line, signal):
    assert understand(line) is signal

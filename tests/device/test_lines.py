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
    Signal.NOT_FIVE: [b"1 2 3 4", b"1 2 3 4 5 6", b"1 2 3 4 7", b"0 1 2 3 4", b"123456", b"01 2 3 4 5"],
    Signal.ALL_KEPT: [b"1* 2* 3* 4* 5*"],
    Signal.GARBLED: [b"\xff\x0031462", b"3 1 4 6 2\x00", "３1462".encode()],  # noqa: RUF001
    Signal.UNKNOWN: [
        b"ets Jan  8 2013,rst cause:2, boot mode:(1,7)",
        b"free heap 31462",
        b"31462 ms",
        b"3.1462",
        b"-31462",
        b"3,1 4;6 2",
        b"3,1,4,6,2,",
        b"[3, 1, 4, 6, 2",
        b"3X 1K 4G 6B 2R",
        b"ROLL",
        b"[]",
        b"not rolling",
        b'{"dice": [true, true, true, true, true]}',
        b'{"dice": [1.0, 2, 3, 4, 5]}',
        b'{"dice": "31462"}',
        b'{"temperatures": [3, 1, 4, 6, 2]}',
        b'{"dice":' + b"[" * 190,
    ],
}


@pytest.mark.parametrize(("line", "signal"), [(line, s) for s, lines in SIGNALS.items() for line in lines])
def test_lines_that_are_no_throw(line, signal):
    assert understand(line) is signal

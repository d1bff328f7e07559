from dataclasses import replace

from kismet_table.engine.game.dice import Color
from kismet_table.vision.following.color_check import ColorCheck
from tests.vision.following.script import row_of


def inked(faces, color):
    return [replace(die, color=color) for die in row_of(faces)]


def test_one_throw_decides_nothing_and_two_do():
    check = ColorCheck()
    check.note(row_of("23456"))
    assert check.kismet_set is None
    check.note(row_of("12345"))
    assert check.kismet_set is True


def test_ones_and_sixes_say_nothing_about_the_set():
    check = ColorCheck()
    for _ in range(5):
        check.note(row_of("11666"))
    assert check.kismet_set is None


def test_a_change_to_black_dice_is_noticed():
    check = ColorCheck()
    for _ in range(10):
        check.note(row_of("23455"))
    check.note(inked("2", Color.BLACK))
    assert check.kismet_set is True
    for _ in range(2):
        check.note(inked("23455", Color.BLACK))
    assert check.kismet_set is False


def test_three_overruled_doubts_end_the_check():
    check = ColorCheck()
    check.note(row_of("2345523"))
    verdicts = []
    for _ in range(3):
        check.overrule()
        verdicts.append(check.kismet_set)
    assert verdicts == [True, True, False]

"""Moves, hands and numbers as the coach says them."""

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import DICE, Faces, spell

_COUNTS = ("no", "one", "two", "three", "four", "five")
_WITH_ARTICLE = (
    Box.SMALL_STRAIGHT,
    Box.STRAIGHT,
    Box.FLUSH,
    Box.FULL_HOUSE,
    Box.FULL_HOUSE_SAME_COLOR,
    Box.KISMET,
)


def hand_name(box: Box, dice: int) -> str:
    """Such as "a Flush". A Basic box is named by how many of its dice: "three or more 5s"."""
    if not box.face:
        return f"a {box.label}" if box in _WITH_ARTICLE else box.label
    if dice == 1:
        return f"at least one {box.face}"
    return f"{_COUNTS[dice]}{' or more' if dice < DICE else ''} {box.face}s"


def keeping(hold: Faces) -> str:
    if not hold:
        return "throw all five"
    return f"keep {spell(hold)}" if len(hold) > 1 else f"keep one {hold[0]}"


def scoring(box: Box, points: int) -> str:
    return f"score {points} in {box.label}" if points else f"take a zero in {box.label}"


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the names of boxes alone."""
    return text[0].upper() + text[1:]


def percent(chance: float) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def counted(number: float, noun: str) -> str:
    """To one decimal at most: "1 point", "2.4 points"."""
    shown = f"{round(number, 1):g}"
    return f"{shown} {noun}" if shown == "1" else f"{shown} {noun}s"

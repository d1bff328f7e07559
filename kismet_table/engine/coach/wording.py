"""Moves, hands and numbers as the coach says them."""

from typing import NamedTuple

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import DICE, ROLLS_PER_TURN, Faces, spell
from kismet_table.engine.solver.ranking import Option

_COUNTS = ("no", "one", "two", "three", "four", "five")
_WITH_ARTICLE = (
    Box.SMALL_STRAIGHT,
    Box.STRAIGHT,
    Box.FLUSH,
    Box.FULL_HOUSE,
    Box.FULL_HOUSE_SAME_COLOR,
    Box.KISMET,
)


class Goal(NamedTuple):
    """What the chances, if there are any, are chances to do."""

    words: str = "win"  # or "beat 300"
    quotes_chances: bool = True  # a family may not want to hear them


def hand_name(box: Box, dice: int) -> str:
    """Such as "a Flush". A Basic box is named by how many of its dice: "three or more 5s"."""
    if not box.face:
        return f"a {box.label}" if box in _WITH_ARTICLE else box.label
    if dice == 1:
        return f"at least one {box.face}"
    return f"{_COUNTS[dice]}{' or more' if dice < DICE else ''} {box.face}s"


def action_of(option: Option, roll: int) -> str:
    """Such as "keep 6-6" or "stop and score 30 in Straight"."""
    if option.box is None:
        return f"keep {_kept(option.hold)}" if option.hold else "throw all five"
    stop = "stop and " if roll < ROLLS_PER_TURN else ""
    return f"{stop}{f'score {option.points}' if option.points else 'take a zero'} in {option.box.label}"


def doing(option: Option) -> str:
    """The move as the subject of a sentence: "keeping 6-6", "Straight"."""
    if option.box is None:
        return f"keeping {_kept(option.hold)}" if option.hold else "throwing all five"
    return option.box.label if option.points else f"a zero in {option.box.label}"


def _kept(hold: Faces) -> str:
    return spell(hold) if len(hold) > 1 else f"one {hold[0]}"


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

"""Moves, hands and numbers as the coach says them."""

from collections import Counter
from typing import NamedTuple

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import DICE, ROLLS_PER_TURN, Faces, color_of, spell
from kismet_table.engine.solver.ranking import RankedMove

_COUNTS = ("no", "one", "two", "three", "four", "five")
_FACE_NAMES = ("", "one", "two", "three", "four", "five", "six")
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


def action_of(option: RankedMove, roll: int) -> str:
    """Such as "keep 6-6" or "stop and score 30 in Straight"."""
    if option.box is None:
        return f"keep {_kept(option.hold)}" if option.hold else "throw all five"
    stop = "stop and " if roll < ROLLS_PER_TURN else ""
    return f"{stop}{f'score {option.points}' if option.points else 'take a zero'} in {option.box.label}"


def brief_of(option: RankedMove, faces: Faces) -> str:
    """For a glance from across the table: "Keep the reds", "Score Full House, 37"."""
    if option.box is None:
        return f"Keep {_among(option.hold, faces)}" if option.hold else "Throw all five"
    label = option.box.label
    return f"Score {label}, {option.points}" if option.points else f"Take a zero in {label}"


def _among(hold: Faces, faces: Faces) -> str:
    """The shortest words that pick exactly these dice out of those on the table."""
    counts, color = Counter(hold), color_of(hold[0])
    if len(counts) == 1:
        name = _FACE_NAMES[hold[0]]
        if len(hold) == 1:
            return f"{'the' if faces.count(hold[0]) == 1 else 'one'} {hold[0]}"
        how_many = "the" if faces.count(hold[0]) == len(hold) else _COUNTS[len(hold)]
        return f"{how_many} {name}{'es' if name == 'six' else 's'}"
    if sorted(hold) == sorted(face for face in faces if color_of(face) is color):
        return f"the {color}s"
    return "both pairs" if list(counts.values()) == [2, 2] else spell(hold)


def doing(option: RankedMove) -> str:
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

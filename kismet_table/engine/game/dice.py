"""Faces, rolls and holds as plain tuples. Knows nothing of boxes."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import combinations, combinations_with_replacement

from kismet_table.engine.errors import BadInput

Faces = tuple[int, ...]

FACES = range(1, 7)
DICE = 5
ROLLS_PER_TURN = 3

_FACES = frozenset(FACES)


def handfuls(size: int) -> tuple[Faces, ...]:
    """Those that differ by more than their order, each ascending. The most varied come first."""
    return tuple(sorted(combinations_with_replacement(FACES, size), key=lambda faces: -len(set(faces))))


ALL_ROLLS = handfuls(DICE)


class Color(StrEnum):
    BLACK = "black"
    RED = "red"
    GREEN = "green"
    OTHER = "other"  # only ever measured, on dice from another set


def color_of(face: int) -> Color:
    """Opposite faces share a color."""
    return (Color.BLACK, Color.RED, Color.GREEN)[min(face, 7 - face) - 1]


def check_roll(faces: Faces) -> None:
    if len(faces) != DICE:
        raise BadInput(f"A roll is five dice, not {len(faces)}.")
    # Spelled out, since a restore checks every roll that was ever made.
    a, b, c, d, e = faces
    if not (int is type(a) is type(b) is type(c) is type(d) is type(e) and _FACES.issuperset(faces)):
        raise BadInput("Each die must show a whole number from 1 to 6.")


def check_roll_number(number: int) -> None:
    if type(number) is not int or not 1 <= number <= ROLLS_PER_TURN:
        raise BadInput("The roll must be 1, 2 or 3.")


def ascending(faces: Iterable[int]) -> Faces:
    return tuple(sorted(faces))


def is_among(some: Faces, faces: Faces) -> bool:
    rest = list(faces)
    try:
        for face in some:
            rest.remove(face)
    except ValueError:
        return False
    return True


def holds_of(faces: Faces) -> list[Faces]:
    """Each distinct way to keep none to four of these dice."""
    return sorted({hold for size in range(DICE) for hold in combinations(sorted(faces), size)})


def spell(faces: Faces) -> str:
    """As a player would call them, the largest group first: "6-6-1-1", but "2-3-4-5"."""
    if len(set(faces)) == len(faces):
        return "-".join(map(str, sorted(faces)))
    return "-".join(map(str, sorted(faces, key=lambda face: (faces.count(face), face), reverse=True)))

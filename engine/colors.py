"""The colors of Kismet's pips."""

from enum import StrEnum


class Color(StrEnum):
    BLACK = "black"
    RED = "red"
    GREEN = "green"
    OTHER = "other"  # only ever measured, on dice from another set


def color_of(face: int) -> Color:
    """Opposite faces share a color."""
    return (Color.BLACK, Color.RED, Color.GREEN)[min(face, 7 - face) - 1]

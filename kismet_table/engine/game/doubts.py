"""Why dice cannot be trusted. Only the codes are compared or saved; the edges put them into words."""

from collections.abc import Iterable
from enum import StrEnum, auto


class Doubt(StrEnum):
    """Saved games hold these values, so none may change."""

    # About one die.
    COCKED = auto()
    COVERED = auto()
    CUT_OFF = auto()
    WEAK = auto()
    COLOR = auto()
    TURNED = auto()
    # About a picture.
    STRAY = auto()
    DARK = auto()
    BLURRED = auto()
    SMALL = auto()
    LOW_VIEW = auto()
    GLARE = auto()
    # About a throw.
    TOO_FEW = auto()
    TOO_MANY = auto()
    MAYBE_MOVED = auto()
    WHICH_KEPT = auto()
    TRAY_COLOR = auto()
    MAYBE_OLD = auto()
    UNWATCHED = auto()
    UNFINISHED = auto()
    # About its place in the game.
    LEFT_LYING = auto()
    FOURTH = auto()
    WHOSE_TURN = auto()
    EXTRA_TURN = auto()
    TOO_LATE = auto()
    NOT_SAVED = auto()


SENTENCES = {
    Doubt.COCKED: "A die is cocked or lies on another. Throw it again.",
    Doubt.COVERED: "A die is partly covered. Clear the view.",
    Doubt.CUT_OFF: "A die is at the edge of the picture. Move it toward the middle.",
    Doubt.WEAK: "A die is hard to read. Check its face.",
    Doubt.COLOR: "A die's pip color does not fit its face. Check its face.",
    Doubt.TURNED: "A kept die shows another face than before. Check its face.",
    Doubt.STRAY: "Something that may be a die could not be read. Check the dice.",
    Doubt.DARK: "The picture is too dark. Add some light.",
    Doubt.BLURRED: "The picture is blurred. Steady or refocus the camera.",
    Doubt.SMALL: "The dice are too small in the picture. Move the camera closer.",
    Doubt.LOW_VIEW: "The camera is too low to see the tops of the dice. Raise it.",
    Doubt.GLARE: "Glare hides the pips. Move the lamp or the camera.",
    Doubt.TOO_FEW: "Fewer than five dice are in view. Bring the rest into the picture.",
    Doubt.TOO_MANY: "More than five dice are in view. Put the spares away, or set a play area.",
    Doubt.MAYBE_MOVED: "Was that a throw, or were the dice only moved?",
    Doubt.WHICH_KEPT: "Not every die is in view. Check the ones that were kept.",
    Doubt.TRAY_COLOR: "The tray saw a pip color that does not fit its face.",
    Doubt.MAYBE_OLD: "The tray shows the same dice as before. Were they thrown again?",
    Doubt.UNWATCHED: "These dice came while the camera was not looking.",
    Doubt.UNFINISHED: "More dice may be on their way.",
    Doubt.FOURTH: "That would be a fourth roll, unless one of the others was no throw.",
    Doubt.WHOSE_TURN: "It may be another player's throw.",
    Doubt.LEFT_LYING: "Not all five dice were thrown, so this may belong to the turn before.",
    Doubt.EXTRA_TURN: "It was thrown before a further Kismet gave an extra turn.",
    Doubt.TOO_LATE: "The camera and the tray read the last throw differently, and play has moved on.",
    Doubt.NOT_SAVED: "This throw could not be saved.",
}


def in_words(doubts: Iterable[Doubt]) -> tuple[str, ...]:
    """A sentence that a player can act on, for each kind of doubt."""
    return tuple(SENTENCES[doubt] for doubt in dict.fromkeys(doubts))

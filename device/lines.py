"""What one whole line from a tray says, apart from any line before it."""

import json
import re
from dataclasses import dataclass
from enum import Enum

from kismet_table.engine.game.dice import DICE, FACES, Color, color_of
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import Landing, SeenDie
from kismet_table.engine.game.throw import Source


class Signal(Enum):
    """A line that gives no faces to count. Each value is what the monitor says of it."""

    SHAKING = "The dice are moving."
    SETTLED = "The dice have stopped: the next faces count."
    TOTAL = "Unusable: a total does not say which five faces were thrown."
    NOT_FIVE = "Ignored: a throw is exactly five faces, each from 1 to 6."
    ALL_KEPT = "Ignored: every die is starred as kept, so none was thrown."
    GARBLED = "Ignored: not text. A board that is starting up does this, and so does a wrong baud rate."
    TOO_LONG = "Ignored: far longer than any tray line."
    UNFINISHED = "Ignored: the line never ended. End each one with a newline."
    FLOOD = "Ignored: the tray is sending throws faster than anyone can throw."
    UNKNOWN = "Ignored: not a tray line."


@dataclass(frozen=True, slots=True)
class Die:
    face: int
    color: Color | None = None
    kept: bool = False

    @property
    def contradicts_itself(self) -> bool:
        return self.color not in (None, color_of(self.face))

    def __str__(self) -> str:
        letter = next((letter for letter, color in COLOR_LETTERS.items() if color is self.color), "")
        return f"{self.face}{letter.upper()}{'*' if self.kept else ''}"


COLOR_LETTERS = {"k": Color.BLACK, "b": Color.BLACK, "r": Color.RED, "g": Color.GREEN}
TOTALS = range(DICE, 6 * DICE + 1)

NOT_TEXT = re.compile(rb"[^\t -~]")
SHAKING = re.compile(r"(status\s*:\s*)?(shaking|rolling)")
SETTLED = re.compile(r"(status\s*:\s*)?(thrown|settled)")
TOTAL = re.compile(r"((total|sum|pips|score|roll|dice)\s*[:=]?\s*)?(?P<total>\d\d?)")
PREFIX = re.compile(r"^(roll|dice)\s*:?\s*")
DIE = re.compile(r"(?P<face>\d+)(?P<color>[kbrg])?(?P<star>\*)?")


def understand(line: bytes) -> Landing | Signal:
    if NOT_TEXT.search(line):
        return Signal.GARBLED
    text = line.decode("ascii").strip().lower()
    if SHAKING.fullmatch(text):
        return Signal.SHAKING
    if SETTLED.fullmatch(text):
        return Signal.SETTLED
    if (total := TOTAL.fullmatch(text)) and int(total["total"]) in TOTALS:
        return Signal.TOTAL
    text = PREFIX.sub("", text)
    return _from_json(text) if text.startswith("{") else _from_list(text)


def _from_json(text: str) -> Landing | Signal:
    try:
        fields = json.loads(text)
    except ValueError:
        return Signal.UNKNOWN
    faces = fields.get("dice")
    if isinstance(faces, list) and all(type(face) is int for face in faces):
        return _landing([Die(face) for face in faces])
    if any(type(fields.get(name)) is int for name in ("total", "sum", "pips", "dice")):
        return Signal.TOTAL
    return Signal.UNKNOWN


def _from_list(text: str) -> Landing | Signal:
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    # One kind of separator to a line: a mixture is more likely two half lines than one whole.
    separator = next((mark for mark in ",;" if mark in text), None)
    dice = []
    for word in text if text.isdigit() else text.split(separator):
        if not (die := DIE.fullmatch(word.strip())):
            return Signal.UNKNOWN
        face = int(die["face"]) if len(die["face"]) == 1 else 0  # "01" is a clock's, not a die's
        dice.append(Die(face, COLOR_LETTERS.get(die["color"]), kept=bool(die["star"])))
    return _landing(dice) if dice else Signal.UNKNOWN


def _landing(dice: list[Die]) -> Landing | Signal:
    if len(dice) != DICE or not all(die.face in FACES for die in dice):
        return Signal.NOT_FIVE
    if all(die.kept for die in dice):
        return Signal.ALL_KEPT
    seen = (
        SeenDie(die.face, die.kept, Doubt.TRAY_COLOR if die.contradicts_itself else None, _runner_up(die))
        for die in dice
    )
    return Landing(Source.TRAY, tuple(seen), knows_hold=any(die.kept for die in dice))


def _runner_up(die: Die) -> int | None:
    """If the color is right and the face wrong, the likeliest face is the nearest of that color."""
    if not die.contradicts_itself:
        return None
    of_that_color = (face for face in FACES if color_of(face) is die.color)
    return min(of_that_color, key=lambda face: abs(face - die.face))

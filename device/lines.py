"""What one whole line from a tray says, apart from any line before it."""

import contextlib
import json
import re
from dataclasses import dataclass
from enum import Enum
from itertools import chain

from kismet_table.device.wrapping import BRACKETS, SEPARATORS, as_text, logged_messages, unwrapped
from kismet_table.engine.game.dice import DICE, FACES, Color, color_of
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import Landing, SeenDie
from kismet_table.engine.game.throw import Source


class Signal(Enum):
    """A line that gives no faces to count. Each value is what the monitor says of it."""

    SHAKING = "The dice are moving."
    SETTLED = "The dice have stopped: the next faces count."
    TOTAL = "Unusable: a total does not say which five faces were thrown."
    NOT_FIVE = "Ignored: a throw is exactly five faces."
    NOT_A_FACE = "Ignored: each face is one digit from 1 to 6."
    WRONG_SUM = "Ignored: the faces do not add up to the total that follows them."
    OPEN_BRACKET = "Ignored: a bracket has no partner, so part of the line may be missing."
    OTHER_SEPARATOR = "Ignored: put the same between all five faces: a space, a comma, a semicolon or a bar."
    OTHER_LETTER = "Ignored: the letter after a face is its color: K or B for black, R for red, G for green."
    OTHER_WORDS = "Ignored: among other words, this may be a log. Print DICE: 3 1 4 6 2 as a line of its own."
    OTHER_JSON = 'Ignored: in JSON, the faces are five whole numbers in a list named "dice".'
    OTHER_MOTION = "Ignored: to tell of motion, print STATUS:SHAKING or STATUS:THROWN as a line of its own."
    STRAY_BYTE = "Ignored: a byte in it is not text, so a face may be spoiled. If it recurs, check the wires."
    ALL_KEPT = "Ignored: every die is starred as kept, so none was thrown."
    GARBLED = "Ignored: not text. A board that is starting up does this, and so does a wrong baud rate."
    TOO_LONG = "Ignored: far longer than any tray line."
    UNFINISHED = "Ignored: the line never ended. End each one with a newline."
    FLOOD = "Ignored: the tray is sending throws faster than anyone can throw."
    UNKNOWN = "Ignored: not a tray line."


@dataclass(frozen=True, slots=True)
class TrayDie:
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
SHAKING = re.compile(r"(status *[:=,] *)?(shaking|rolling)")
SETTLED = re.compile(r"(status *[:=,] *)?(thrown|settled)")
TOTAL = re.compile(r"((total|sum|pips|score|roll|dice) *[:=]? *)?(?P<total>[0-9]{1,2})")
LABEL = re.compile(r"(\[(dice|roll)\]|dice roll|dice|rolled|roll|faces) *(->|=>|[:=])?")
SUM = re.compile(r"(=|\(?(total|sum) *[:=]?) *(?P<sum>[0-9]{1,2})\)?$")
PACKED = re.compile(r"[0-9]+")
DIE = re.compile(r"(?P<face>[0-9]+)(?P<color>[kbrg])?(?P<star>\*)?")
WORD = re.compile(r"[^ \])>]*[\])>]|[^ ]+")  # "[3][1]" is two, with no space between them
PYTHON_TO_JSON = str.maketrans("'()", '"[]')

LONE_FACE = re.compile(r"(?<![0-9a-z.])[1-6](?![0-9]|\.[0-9])")
FIVE_PACKED = re.compile(r"(?<![0-9.-])[1-6]{5}(?![0-9.])")
MOTION = re.compile(r"\b(shak(e|ing)|rolling|thrown|settled)\b")


def understand(line: bytes) -> Landing | Signal:
    text = as_text(line)
    if not text:
        cleaned = _said(NOT_TEXT.sub(b"", line).decode().lower())
        return Signal.STRAY_BYTE if isinstance(cleaned, Landing) else Signal.GARBLED
    if (total := TOTAL.fullmatch(text)) and int(total["total"]) in TOTALS:
        return Signal.TOTAL
    readings = chain([_said(text)], (_said(message, logged=True) for message in logged_messages(text)))
    return next(filter(None, readings), None) or _near_miss(text)


def _said(text: str, logged: bool = False) -> Landing | Signal | None:
    """In a log, faces count only after a label and apart from each other: any number may stand there."""
    bare = unwrapped(text)
    if SHAKING.fullmatch(bare):
        return Signal.SHAKING
    if SETTLED.fullmatch(bare):
        return Signal.SETTLED
    if label := LABEL.match(bare):
        text = bare[label.end() :]
    if fields := _json_object(text):
        return _from_json(fields)
    if logged and (not label or PACKED.fullmatch(unwrapped(text))):
        return None
    return _from_list(unwrapped(text))


def _json_object(text: str) -> dict[str, object]:
    """MicroPython prints a dict in nearly the same way."""
    text = text.strip(f" {SEPARATORS}")
    for spelling in (text, text.translate(PYTHON_TO_JSON)) if text.startswith("{") else ():
        with contextlib.suppress(ValueError):
            return dict(json.loads(spelling))
    return {}


def _from_json(fields: dict[str, object]) -> Landing | Signal:
    faces = fields.get("dice")
    if isinstance(faces, list) and all(type(face) is int for face in faces):
        return _landing([TrayDie(face) for face in faces])
    if any(type(fields.get(name)) is int for name in ("total", "sum", "pips", "dice")):
        return Signal.TOTAL
    return Signal.OTHER_JSON


def _from_list(text: str) -> Landing | Signal | None:
    if stated := SUM.search(text):
        text = unwrapped(text[: stated.start()])
    # One kind of separator to a line: a mixture is more likely two half lines than one whole.
    if separator := next((mark for mark in SEPARATORS if mark in text), None):
        words = [word.strip() for word in text.split(separator)]
    else:
        words = list(text) if PACKED.fullmatch(text) else WORD.findall(text)
    if all(word[:1] in BRACKETS for word in words):  # on only some dice, they might mark the kept ones
        words = [unwrapped(word) for word in words]
    dice = []
    for word in words:
        if not (die := DIE.fullmatch(word)):
            return None
        face = int(die["face"]) if len(die["face"]) == 1 else 0  # "01" is a clock's, not a die's
        dice.append(TrayDie(face, COLOR_LETTERS.get(die["color"]), kept=bool(die["star"])))
    if stated and len(dice) == DICE and int(stated["sum"]) != sum(die.face for die in dice):
        return Signal.WRONG_SUM
    return _landing(dice) if dice else None


def _near_miss(text: str) -> Signal:
    """Only words for the monitor hang on this, so it may guess."""
    if len(LONE_FACE.findall(text)) < DICE and not FIVE_PACKED.search(text):
        return Signal.OTHER_MOTION if MOTION.search(text) else Signal.UNKNOWN
    if any(text.count(opening) != text.count(closing) for opening, closing in ("[]", "()", "{}")):
        return Signal.OPEN_BRACKET
    if re.search(r"(?<![0-9a-z])[a-z]", LABEL.sub("", text, count=1)):
        return Signal.OTHER_WORDS
    return Signal.OTHER_LETTER if re.search(r"[0-9][^kbrg\W\d]", text) else Signal.OTHER_SEPARATOR


def _landing(dice: list[TrayDie]) -> Landing | Signal:
    if len(dice) != DICE:
        return Signal.NOT_FIVE
    if not all(die.face in FACES for die in dice):
        return Signal.NOT_A_FACE
    if all(die.kept for die in dice):
        return Signal.ALL_KEPT
    seen = (
        SeenDie(die.face, die.kept, Doubt.TRAY_COLOR if die.contradicts_itself else None, _runner_up(die))
        for die in dice
    )
    return Landing(Source.TRAY, tuple(seen), knows_hold=any(die.kept for die in dice))


def _runner_up(die: TrayDie) -> int | None:
    """If the color is right and the face wrong, the likeliest face is the nearest of that color."""
    if not die.contradicts_itself:
        return None
    of_that_color = (face for face in FACES if color_of(face) is die.color)
    return min(of_that_color, key=lambda face: abs(face - die.face))

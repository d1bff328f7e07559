"""What the table asks of a player's name, and the hints that a player may choose."""

import re
import unicodedata
from enum import StrEnum

from kismet_table.engine.errors import BadInput

LONGEST_NAME = 40

# Control characters, line breaks, and the halves of characters that no file can hold.
UNPRINTABLE = {"Cc", "Zl", "Zp", "Cs"}
# Spaces, joiners and lone accents are fine inside a name, where one joins the parts of an emoji.
INVISIBLE = {"Cf", "Zs", "Mn"}
BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"  # Hangul fillers and the empty Braille cell

# These come along with a name pasted from a contact, and can turn the rest of a sentence backwards.
DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


class Hints(StrEnum):
    ALWAYS = "always"
    MISTAKES = "mistakes"
    REQUEST = "request"
    OFF = "off"


def checked_name(text: str) -> str:
    """Trimmed and composed, so that a Zoë typed on any keyboard has one record."""
    name = unicodedata.normalize("NFC", DIRECTION_CONTROLS.sub("", text)).strip()
    if not 1 <= len(name) <= LONGEST_NAME:
        raise BadInput(f"A name must have 1 to {LONGEST_NAME} characters.")
    if UNPRINTABLE & set(map(unicodedata.category, name)) or not any(map(_shows, name)):
        raise BadInput("A name must be one line of printable text.")
    return name


def person_called(name: str) -> str:
    """Equal for names that differ only as keyboards make them differ: in case, spacing or apostrophe."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return " ".join("".join(each for each in plain if unicodedata.category(each) != "Cf").split())


def _shows(character: str) -> bool:
    return unicodedata.category(character) not in INVISIBLE and character not in BLANK_LETTERS

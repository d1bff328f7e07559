"""What the table asks of a player's name, and the hints that a player may choose."""

import unicodedata
from enum import StrEnum

from engine.errors import BadInput

LONGEST_NAME = 40

# Control characters, line breaks, and the halves of characters that no file can hold.
UNPRINTABLE = {"Cc", "Zl", "Zp", "Cs"}
INVISIBLE = {"Cf", "Zs"}  # fine inside a name, where one joins the parts of an emoji


class Hints(StrEnum):
    ALWAYS = "always"
    REQUEST = "request"
    OFF = "off"

    @classmethod
    def parse(cls, text: str) -> "Hints":
        try:
            return cls(text)
        except ValueError:
            raise BadInput(f"Hints must be one of {', '.join(cls)}.") from None


def checked_name(text: str) -> str:
    """Trimmed and composed, so that a Zoë typed on any keyboard has one record."""
    name = unicodedata.normalize("NFC", text).strip()
    if not 1 <= len(name) <= LONGEST_NAME:
        raise BadInput(f"A name must have 1 to {LONGEST_NAME} characters.")
    categories = set(map(unicodedata.category, name))
    if categories & UNPRINTABLE or categories <= INVISIBLE:
        raise BadInput("A name must be one line of printable text.")
    return name

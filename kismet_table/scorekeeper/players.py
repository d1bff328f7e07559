"""What the table asks of a player's name, and the hints that a player may choose."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from kismet_table.engine.errors import BadInput

LONGEST_NAME = 40

# Control characters, line breaks, and the halves of characters that no file can hold.
UNPRINTABLE = {"Cc", "Zl", "Zp", "Cs"}
# Spaces, joiners and lone accents are fine inside a name, where one joins the parts of an emoji.
INVISIBLE = {"Cf", "Zs", "Mn"}
BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"  # Hangul fillers and the empty Braille cell

# These come along with a name pasted from a contact, and can turn the rest of a sentence backwards.
DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")

# What Unicode has programs ignore, besides format characters: mostly a choice of how to draw a sign.
IGNORABLE = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
FLAG_TAGS = "\U000e0020"  # the format characters from here on tell Scotland's flag from England's
PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201b\u2032\u02bb\u02bc\u00b4`", "'")
    | dict.fromkeys("\u2010\u2011\u2013\u2014", "-")
)
TURKISH_I = re.compile("i\u0307|\u0131")  # which capital goes with which depends on the keyboard's language


class Hints(StrEnum):
    ALWAYS = "always"
    MISTAKES = "mistakes"
    REQUEST = "request"
    OFF = "off"


@lru_cache(maxsize=1024)
def checked_name(text: str) -> str:
    """Trimmed and composed, so that a Zoë typed on any keyboard has one record."""
    name = unicodedata.normalize("NFC", DIRECTION_CONTROLS.sub("", text)).strip()
    if not 1 <= len(name) <= LONGEST_NAME:
        raise BadInput(f"A name must have 1 to {LONGEST_NAME} characters.")
    if UNPRINTABLE & set(map(unicodedata.category, name)) or not any(map(_shows, name)):
        raise BadInput("A name must be one line of printable text.")
    return name


@lru_cache(maxsize=1024)
def person_called(name: str) -> str:
    """Equal for names that differ only as keyboards make them differ.

    It is Unicode's NFKC_Casefold, with one kind of space, apostrophe, hyphen and letter i.
    """
    plain = unicodedata.normalize("NFKD", name.translate(PUNCTUATION)).casefold()
    seen = "".join(each for each in plain if unicodedata.category(each) != "Cf" or each >= FLAG_TAGS)
    return " ".join(unicodedata.normalize("NFKC", TURKISH_I.sub("i", IGNORABLE.sub("", seen))).split())


def _shows(character: str) -> bool:
    return unicodedata.category(character) not in INVISIBLE and character not in BLANK_LETTERS


def check_one_seat_each(names: Iterable[str]) -> None:
    seated: set[str] = set()
    for name in names:
        if person_called(name) in seated:
            raise BadInput(f"{name} has a seat already; give the other player another name.")
        seated.add(person_called(name))

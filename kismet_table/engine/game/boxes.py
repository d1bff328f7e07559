"""The boxes of the card and their names. What they score is in `rules`."""

import re
from difflib import get_close_matches
from enum import StrEnum

from kismet_table.engine.errors import BadInput

QUOTED_LENGTH = 40  # how much of an unknown name an error repeats


class Box(StrEnum):
    """From the top of the card to the bottom."""

    ACES = "aces"
    DEUCES = "deuces"
    TREYS = "treys"
    FOURS = "fours"
    FIVES = "fives"
    SIXES = "sixes"
    TWO_PAIR_SAME_COLOR = "two_pair_same_color"
    THREE_OF_A_KIND = "three_of_a_kind"
    SMALL_STRAIGHT = "small_straight"  # on the card only under its house rule
    STRAIGHT = "straight"
    FLUSH = "flush"
    FULL_HOUSE = "full_house"
    FULL_HOUSE_SAME_COLOR = "full_house_same_color"
    FOUR_OF_A_KIND = "four_of_a_kind"
    YARBOROUGH = "yarborough"
    KISMET = "kismet"

    @property
    def label(self) -> str:
        return self.replace("_", " ").title().replace(" Of A ", " of a ")

    @property
    def face(self) -> int | None:
        """The face that a Basic Section box counts; None in the Kismet Section."""
        return _BASIC_FACES.get(self)

    @classmethod
    def parse(cls, text: str) -> "Box":
        """A box as people type it: "Full House", "full-house", "3 of a kind", "ones"."""
        name = words_of(text, "_")
        if name in _NAMES:
            return _NAMES[name]
        known = _NAMES | _YAHTZEE_NAMES
        guesses = get_close_matches(name[:QUOTED_LENGTH], known, n=1)
        hint = f"; did you mean {known[guesses[0]]}?" if guesses else "."
        raise BadInput(f"There is no box called {text[:QUOTED_LENGTH]!r}{hint}")


def words_of(text: str, joint: str) -> str:
    """The words of a typed name in lower case, whatever parted them."""
    return joint.join(re.findall(r"[^\W_]+", text.lower()))


BASIC_BOXES = tuple(Box)[:6]

_BASIC_FACES = {box: face for face, box in enumerate(BASIC_BOXES, start=1)}

_NAMES = {box.value: box for box in Box} | {
    "ones": Box.ACES,
    "twos": Box.DEUCES,
    "threes": Box.TREYS,
    "two_pair": Box.TWO_PAIR_SAME_COLOR,
    "2_pair_same_color": Box.TWO_PAIR_SAME_COLOR,
    "two_pair_same_colour": Box.TWO_PAIR_SAME_COLOR,
    "3_of_a_kind": Box.THREE_OF_A_KIND,
    "full_house_same_colour": Box.FULL_HOUSE_SAME_COLOR,
    "4_of_a_kind": Box.FOUR_OF_A_KIND,
    "five_of_a_kind": Box.KISMET,
    "5_of_a_kind": Box.KISMET,
}

# Only ever suggested, since that game scores some of them differently.
_YAHTZEE_NAMES = {
    "chance": Box.YARBOROUGH,
    "large_straight": Box.STRAIGHT,
    "lg_straight": Box.STRAIGHT,
    "sm_straight": Box.SMALL_STRAIGHT,
    "yahtzee": Box.KISMET,
    "yatzy": Box.KISMET,
}

"""The colors and emoji that tell people apart at a glance."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kismet_table.engine.errors import BadInput

# Names that the page's theme draws, the most distinct first.
COLORS = ("orange", "blue", "pink", "teal", "yellow", "violet", "coral", "lime", "sky", "tan")
# None is later than Unicode 11, which is what iOS 12 draws.
EMOJI = tuple("🦊🐳🦄🐢🐝🐙🦁🐸🐧🐻🐼🦉🐱🐶🐰🦋🦖🐞🌻🌈🍀🍓🍕🚀🎸🎈👑🌙🔥🏀")
COMPUTER = "🤖"


def check_look(color: str | None, emoji: str | None) -> None:
    if color is not None and color not in COLORS:
        raise BadInput(f"The color must be one of {', '.join(COLORS)}.")
    if emoji is not None and emoji not in EMOJI:
        raise BadInput(f"The emoji must be one of {' '.join(EMOJI)}.")


def rarest(offered: Sequence[str], taken: Counter[str]) -> str:
    return min(offered, key=taken.__getitem__)


def distinct(offered: Sequence[str], wanted: Iterable[str | None]) -> list[str]:
    """Whoever wants what an earlier one has, or wants nothing, borrows something that nobody wants."""
    wanted = list(wanted)
    spare = (each for each in offered if each not in wanted)
    return [each if each and each not in wanted[:place] else next(spare) for place, each in enumerate(wanted)]

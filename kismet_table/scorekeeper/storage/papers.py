"""A game that was scored on paper, and is known by its totals.

Saved games and backups hold these as JSON, so no field may change its name or meaning.
"""

from datetime import UTC, datetime
from functools import lru_cache

from msgspec import Struct

from kismet_table.engine.errors import BadInput
from kismet_table.engine.game.moves import MAX_PLAYERS, Strength
from kismet_table.engine.game.rules import HouseRule, Rules
from kismet_table.scorekeeper.people import Identity
from kismet_table.scorekeeper.players import check_one_seat_each, checked_name

_EVERY_RULE = Rules(frozenset(HouseRule) - {HouseRule.FLAT_BONUS})
MOST_POINTS = _EVERY_RULE.tiers[-1].bonus + sum(
    _EVERY_RULE.possible_points(box)[-1] for box in _EVERY_RULE.boxes
)
YEARS = range(1900, 9999)

rules_named = lru_cache(maxsize=256)(Rules.parse)


class PaperSeat(Struct, frozen=True, omit_defaults=True):
    name: str
    total: int
    computer: Strength | None = None
    left: bool = False
    kismets: int | None = None  # None: unknown
    person: Identity | None = None  # the store fills this in

    def __post_init__(self) -> None:
        checked_name(self.name)
        if not 0 <= self.total <= MOST_POINTS:
            raise BadInput(f"A total must be from 0 to {MOST_POINTS}, not {self.total!s:.20}.")
        if not 0 <= (self.kismets or 0) <= len(_EVERY_RULE.boxes):
            raise BadInput(f"A card cannot have {self.kismets!s:.20} Kismets.")


class Paper(Struct, frozen=True, omit_defaults=True):
    started: str  # a date, which no time zone can move, or else a time
    players: tuple[PaperSeat, ...]
    rules: tuple[str, ...] = ()
    early: bool = False
    virtual: bool = False
    rethrown: bool = False

    def __post_init__(self) -> None:
        checked_time(self.started)
        rules_named(self.rules)
        if not 1 <= len(self.players) <= MAX_PLAYERS:
            raise BadInput(f"A game takes 1 to {MAX_PLAYERS} players, not {len(self.players)}.")
        check_one_seat_each([seat.name for seat in self.players if not seat.computer])


def checked_time(text: str) -> str:
    """In the one form that sorts as text: ISO 8601, and in UTC unless it is only a date."""
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise BadInput(f"Write the date as 2019-12-26, not {text!r:.40}.") from None
    if moment.year not in YEARS:
        raise BadInput(f"The year must be from {YEARS[0]} to {YEARS[-1]}, not {moment.year}.")
    if len(text) <= len("2019-12-26"):
        return moment.date().isoformat()
    return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat(timespec="seconds")

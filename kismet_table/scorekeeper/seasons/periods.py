"""When a game was played, by the clock of the table's own computer."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta

from kismet_table.scorekeeper.storage.results import Summary

EVENING = timedelta(hours=12)  # not the calendar's day, so that midnight does not end it


def day_of(started: str) -> date:
    """A paper game has only its day, which no time zone moves."""
    moment = datetime.fromisoformat(started)
    # Windows knows no local time before 1970, where a computer with no clock battery starts.
    return (moment.astimezone() if moment.tzinfo and moment.year > 1970 else moment).date()


def year_of(game: Summary) -> int:
    near_new_year = game.started[5:10] in ("12-31", "01-01")
    return day_of(game.started).year if near_new_year else int(game.started[:4])


def tonight(games: Iterable[Summary], now: datetime) -> list[Summary]:
    """`now` has its time zone."""

    def is_tonight(started: str) -> bool:
        moment = datetime.fromisoformat(started)
        return abs(now - moment) <= EVENING if moment.tzinfo else moment.date() == now.date()

    earliest = (now - timedelta(days=2)).date().isoformat()
    return [game for game in games if game.started >= earliest and is_tonight(game.started)]

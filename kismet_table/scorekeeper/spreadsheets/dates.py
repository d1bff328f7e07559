"""A column of dates as any country writes them. The whole column decides which way its dates go."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from functools import cache

from babel import Locale

from kismet_table.engine.errors import BadInput
from kismet_table.scorekeeper.spreadsheets.cells import Cell

LANGUAGES = "en en_GB de de_AT fr es it pt nl sv da nb fi is pl cs sk hu ro el tr ru uk"
FILLERS = "st nd rd th of the de del den le el er t at am um à uhr r г года р 年 月 日 년 월 일"  # noqa: RUF001
TIME = re.compile(r"(?<!\d)(\d{1,2}):(\d\d)(:\d\d([.,]\d+)?)?(\s*[ap]\.?m\b\.?)?", re.IGNORECASE)
DAY_ZERO = date(1899, 12, 30)  # of a spreadsheet's serial numbers
FIRST_YEAR = 1960  # Kismet came out a little later
CLOCK_SET_SINCE = 2025  # a computer with no clock battery may say 1970, and then knows no future


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"
    YEAR_FIRST = "ymd"


Readings = Mapping[DateOrder, date]


def read_dates(cells: Iterable[Cell], order: DateOrder | None) -> dict[str, date]:
    """By the cell's text. A time stamp with its zone stays whole, as a datetime."""
    first_cells: dict[str, Cell] = {}
    for cell in cells:
        first_cells.setdefault(cell.text, cell)
    readings = {cell: readings_of(cell.text) for cell in first_cells.values()}
    for cell, ways in readings.items():
        if not ways:
            raise cell.refused("is not a date. Write it like 2019-12-26.")
    orders = [order] if order else [DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST]
    if not order and any(re.search("[-年년]", cell.text) for cell in readings):
        orders.append(DateOrder.YEAR_FIRST)  # 19-12-26, as Sweden and Japan write it
    for cell, ways in readings.items():
        if not any(each in ways for each in orders):
            raise cell.refused(f"is not a date in the order {'chosen' if order else 'of those above it'}.")
        orders = [each for each in orders if each in ways]
    for cell, ways in readings.items():
        if len(days := dict.fromkeys(ways[each] for each in orders)) > 1:
            both = " or ".join(f"{day.day} {day:%B %Y}" for day in days)
            raise cell.refused(f"could be {both}. Say which way the dates go.", "dates")
    return {cell.text: ways[orders[0]] for cell, ways in readings.items()}


def check_day(day: date) -> None:
    today = date.today()
    if day.year < FIRST_YEAR:
        raise BadInput(f"Nobody played Kismet in {day.year}.")
    if today.year >= CLOCK_SET_SINCE and day.toordinal() > today.toordinal() + 1:
        raise BadInput(f"That day is still to come: the table's computer says that today is {today}.")


def readings_of(text: str) -> Readings:
    """What it means in each order that it can be read in."""
    text = unicodedata.normalize("NFKC", text)
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(text)
        return dict.fromkeys(DateOrder, moment.astimezone(UTC) if moment.tzinfo else moment.date())
    if serial := re.fullmatch(r"(\d{5})([.,]\d+)?", text):
        return dict.fromkeys(DateOrder, DAY_ZERO + timedelta(int(serial[1])))
    text = TIME.sub(" ", text)
    numbers, words = re.findall(r"\d+", text), set(_words(text)) - set(FILLERS.split())
    if len(numbers) not in (2, 3):
        return {}
    month = None
    if words and len(numbers) == 2:
        month = next((_months()[word] for word in _words(text)[::-1] if word in _months()), None)
    if words and words - _weekdays() - (_months().keys() if month else set()):
        return {}
    if month:
        day, year = sorted(numbers, key=lambda number: len(number) > 2)
        return _whatever_the_order(year, str(month), day)
    if len(numbers) == 2:
        return {}
    one, two, three = numbers
    if len(one) > 2:
        return _whatever_the_order(one, two, three)
    ways = {DateOrder.DAY_FIRST: _day(three, two, one), DateOrder.MONTH_FIRST: _day(three, one, two)}
    if len(three) <= 2:
        ways[DateOrder.YEAR_FIRST] = _day(one, two, three)
    return {order: day for order, day in ways.items() if day}


def _whatever_the_order(year: str, month: str, day: str) -> Readings:
    found = _day(year, month, day)
    return dict.fromkeys(DateOrder, found) if found else {}


def _day(year: str, month: str, day: str) -> date | None:
    with suppress(ValueError, OverflowError):
        return date(_whole_year(int(year)) if len(year) == 2 else int(year), int(month), int(day))
    return None


def _whole_year(year: int) -> int:
    return FIRST_YEAR + (year - FIRST_YEAR) % 100


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]+", text.casefold())


@cache
def _months() -> dict[str, int]:
    return {word: month for month, name in _names("months") for word in _words(name)[:1]}


@cache
def _weekdays() -> set[str]:
    return {word for _, name in _names("days") for word in _words(name)}


def _names(field: str) -> list[tuple[int, str]]:
    return [
        name
        for language in LANGUAGES.split()
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for name in getattr(Locale.parse(language), field)[context][width].items()
    ]

"""A CSV file as rows of cells, each of which can say where it stands."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import islice
from typing import Literal, ParamSpec, TypeVar

from charset_normalizer import from_bytes
from msgspec import Struct

from kismet_table.engine.errors import BadInput
from kismet_table.scorekeeper.players import checked_name

MOST_BYTES = 10 * 2**20
MOST_ROWS = 200_000
MOST_COLUMNS = 200
SEPARATORS = ",;\t|"
OPENING = 20_000  # characters, which are enough to tell the separator
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx, .ods, .numbers and .xls begin

INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\ufeff]")  # these come along with pasted text
NUMBER = re.compile(r"[+-]?\d{1,12}([.,]\d{0,20})?(e[+-]?\d{1,2})?", re.IGNORECASE)

Unclear = Literal["dates", "encoding"]
P = ParamSpec("P")
T = TypeVar("T")


class CodePage(StrEnum):
    """What a file is in when it is not Unicode. A few names are too little text to guess it from."""

    WESTERN = "cp1252"
    MAC = "mac_roman"
    DOS = "cp850"
    CENTRAL_EUROPEAN = "cp1250"
    BALTIC = "cp1257"
    TURKISH = "cp1254"
    GREEK = "cp1253"
    CYRILLIC = "cp1251"
    HEBREW = "cp1255"
    ARABIC = "cp1256"
    JAPANESE = "cp932"
    KOREAN = "cp949"
    CHINESE = "gb18030"
    TRADITIONAL_CHINESE = "cp950"


class BadSheet(BadInput):
    """`asks` is the option that would settle it, where the file itself may be right."""

    def __init__(self, text: str, asks: Unclear | None = None) -> None:
        super().__init__(text)
        self.asks = asks


class Cell(Struct, frozen=True, order=True, gc=False):
    row: int  # from 1, as a spreadsheet counts
    column: int  # from 0
    text: str

    def checked(self, read: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """What `read` refuses is put down to this cell."""
        try:
            return read(*args, **kwargs)
        except BadInput as error:
            raise self.refused(f"cannot be used. {error}") from None

    def name(self) -> str:
        return self.checked(checked_name, self.text)

    def refused(self, why: str, asks: Unclear | None = None) -> BadSheet:
        shown = self.text if len(self.text) <= 60 else f"{self.text[:60]}…"
        shown = "".join(each if each.isprintable() else "\N{REPLACEMENT CHARACTER}" for each in shown)
        content = f"“{shown}”" if shown else "empty"
        return BadSheet(f"Cell {letters(self.column)}{self.row} ({content}) {why}", asks)


class SheetRow(Struct, frozen=True, gc=False):
    number: int
    texts: dict[int, str]  # by column, without the empty ones

    def cell(self, column: int) -> Cell:
        return Cell(self.number, column, self.texts.get(column, ""))


def letters(column: int) -> str:
    """A, B, … Z, AA."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@lru_cache(maxsize=2048)
def number_in(text: str) -> float | None:
    plain = unicodedata.normalize("NFKC", text)
    return float(plain.replace(",", ".")) if NUMBER.fullmatch(plain) else None


@lru_cache(maxsize=2048)
def is_blank(text: str) -> bool:
    """Empty, or what people write for someone who did not play."""
    is_dash = all(unicodedata.category(each) == "Pd" or each == "\N{MINUS SIGN}" for each in text)
    return is_dash or text.casefold() == "n/a"


def decoded(file: bytes, code_page: CodePage | None) -> tuple[str, bool]:
    """Its text, and whether that was in Unicode."""
    if len(file) > MOST_BYTES:
        raise BadSheet(f"That file is over the limit of {MOST_BYTES >> 20} MB. Bring it in parts.")
    if file.startswith(WORKBOOKS):
        raise BadSheet("That is a workbook or a zip. In the spreadsheet, save or export it as CSV first.")
    # Unicode, and what the user has chosen, are believed however odd the result looks.
    unicode = from_bytes(file, cp_isolation=["utf_8", "utf_16", "utf_32"], threshold=math.inf)
    page, threshold = (code_page, math.inf) if code_page else (CodePage.WESTERN, 0.2)
    found = (unicode or from_bytes(file, cp_isolation=[page], threshold=threshold)).best()
    if found is None:
        raise BadSheet(
            "That file's letters are unclear. Save it as CSV UTF-8, or say its encoding.", "encoding"
        )
    return str(found), bool(unicode)


def rows_of(text: str) -> list[SheetRow]:
    """Those with something in them."""
    # csv.Sniffer wants the same count of separators on every line, which a title above the header spoils.
    separator = max(SEPARATORS, key=lambda each: _count_numbers(text[:OPENING], each))
    rows: list[SheetRow] = []
    text = INVISIBLE.sub("", text).rstrip(f"{separator} \r\n")  # Excel may save a million empty rows
    for number, texts in enumerate(_split(f"{text}\n\n", separator), 1):
        if number - (not texts) > MOST_ROWS:
            raise BadSheet(f"That file is over the limit of {MOST_ROWS:,} rows. Bring it in parts.")
        if any(islice(texts, MOST_COLUMNS, None)):
            raise BadSheet(f"Row {number} is over the limit of {MOST_COLUMNS} columns.")
        if filled := {column: each for column, each in enumerate(map(str.strip, texts)) if each}:
            rows.append(SheetRow(number, filled))
    if texts:  # the empty line that was added has become part of a cell, with all the rows before it
        raise BadSheet(f"A cell in row {number} never ends. Is a quotation mark missing?")
    return rows


def _count_numbers(text: str, separator: str) -> tuple[int, int]:
    cells = [cell.strip() for row in _split(text, separator) for cell in row]
    return sum(number_in(cell) is not None for cell in cells), len(cells)


def _split(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error:
        raise BadSheet(
            f"A cell near line {reader.line_num} never ends. Is a quotation mark missing?"
        ) from None

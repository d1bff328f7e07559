"""Reads the rows of a damaged SQLite file page by page, by the layout in SQLite's "Database File Format".

SQLite reaches a row from its table's root, so one bad page can hide them all. This needs no root or header.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

PAGE = 4096  # SQLite's default, which the table has never changed
TABLE_LEAF = 13
FIRST_FREE_LIST = 32  # its place in the first page
WAL_HEADER, FRAME_HEADER = 32, 24
INTEGER_BYTES = (0, 1, 2, 3, 4, 6, 8)  # by serial type

Value = int | str | None


def rows_in(path: Path) -> Iterator[tuple[int, list[Value]]]:
    """The rowid and values of every row that is left, whatever its table. A text may be cut short."""
    with path.open("rb") as file:
        yield from _Pages(file, path.stat().st_size // PAGE, _committed(Path(f"{path}-wal"))).rows()


class _Pages:
    def __init__(self, file: BinaryIO, count: int, newer: dict[int, bytes]) -> None:
        self._file, self._newer = file, newer
        self._count = max([count, *newer])

    def rows(self) -> Iterator[tuple[int, list[Value]]]:
        free = self._free()
        for number in range(2, self._count + 1):
            page = self._page(number)
            if page[0] == TABLE_LEAF and number not in free:
                for cell in range(min(_number(page, 3, 2), PAGE // 2)):
                    with suppress(IndexError, ValueError):
                        yield self._row(page, _number(page, 8 + 2 * cell, 2))

    def _page(self, number: int) -> bytes:
        self._file.seek((number - 1) * PAGE)
        return (self._newer.get(number) or self._file.read(PAGE)).ljust(PAGE, b"\0")

    def _free(self) -> set[int]:
        """A page that was given up may still hold old rows."""
        free: set[int] = set()
        trunk = _number(self._page(1), FIRST_FREE_LIST)
        while 0 < trunk <= self._count and trunk not in free:
            page = self._page(trunk)
            free |= {
                trunk,
                *(_number(page, 8 + 4 * leaf) for leaf in range(min(_number(page, 4), PAGE // 4))),
            }
            trunk = _number(page, 0)
        return free

    def _row(self, page: bytes, at: int) -> tuple[int, list[Value]]:
        size, at = _varint(page, at)
        rowid, at = _varint(page, at)
        most, least = PAGE - 35, (PAGE - 12) * 32 // 255 - 23
        spilled = least + (size - least) % (PAGE - 4)
        local = size if size <= most else spilled if spilled <= most else least
        payload, following, seen = bytearray(page[at : at + local]), _number(page, at + local), set()
        while len(payload) < size and 0 < following <= self._count and following not in seen:
            seen.add(following)
            overflow = self._page(following)
            payload += overflow[4:]
            following = _number(overflow, 0)
        return rowid, list(_values(bytes(payload[:size])))


def _values(record: bytes) -> Iterator[Value]:
    """Raises ValueError at a kind of value that no table of ours has."""
    end, at = _varint(record, 0)
    start = end
    while at < end:
        kind, at = _varint(record, at)
        if kind == 0 or kind in (8, 9):
            size = 0
            yield None if kind == 0 else kind - 8
        elif kind < len(INTEGER_BYTES):
            size = INTEGER_BYTES[kind]
            yield int.from_bytes(record[start : start + size], signed=True)
        elif kind >= 13 and kind % 2:
            size = (kind - 13) // 2
            yield record[start : start + size].decode(errors="replace")
        else:
            raise ValueError(kind)
        start += size


def _committed(wal: Path) -> dict[int, bytes]:
    """The pages that the write-ahead log holds newer than the file does."""
    log = wal.read_bytes() if wal.is_file() else b""
    pages: dict[int, bytes] = {}
    under_way: dict[int, bytes] = {}
    for at in range(WAL_HEADER, len(log) - FRAME_HEADER - PAGE + 1, FRAME_HEADER + PAGE):
        number, commits, salt = struct.unpack_from(">II8s", log, at)
        if salt != log[16:24]:  # left over from before the last checkpoint
            break
        under_way[number] = log[at + FRAME_HEADER : at + FRAME_HEADER + PAGE]
        if commits:
            pages |= {number: page for number, page in under_way.items() if number <= commits}
            under_way.clear()
    return pages


def _number(page: bytes, at: int, size: int = 4) -> int:
    return int.from_bytes(page[at : at + size])


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Its value, and where the next thing begins. No number of ours needs the ninth byte."""
    value = 0
    for place in range(at, at + 8):
        value = value << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return value, place + 1
    raise ValueError(at)

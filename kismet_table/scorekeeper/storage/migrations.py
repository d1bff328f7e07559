"""Raises an older database to today's format, one step at a time.

A step must go on reading the format that it was written for, so it works on plain rows and JSON, and uses
none of today's types.
"""

import json
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec

from kismet_table.scorekeeper.players import person_called

# Format 1 saved a pending throw's doubts as sentences. The first words found in one give its code.
FORMAT_1_DOUBTS = {
    "is cocked": "cocked",
    "partly covered": "covered",
    "at the edge": "cut_off",
    "may be a die": "stray",
    "pip color does not fit": "color",
    "too dark": "dark",
    "is blurred": "blurred",
    "too small": "small",
    "Put the spares away": "too_many",
    "Bring the rest": "too_few",
    "seen, not five": "too_few",
    "only moved": "maybe_moved",
    "Not every die": "which_kept",
    "The tray saw": "tray_color",
    "was disconnected": "maybe_old",
    "extra turn": "extra_turn",
    "has moved on": "too_late",
    "could not be saved": "not_saved",
}


def _doubts_as_codes(database: sqlite3.Connection) -> None:
    def coded(record: dict[str, Any]) -> dict[str, Any]:
        if "doubts" not in record:
            return record
        codes = (
            next((code for words, code in FORMAT_1_DOUBTS.items() if words in sentence), "weak")
            for sentence in record["doubts"]
        )
        return record | {"doubts": list(dict.fromkeys(codes))}

    for game, pending in database.execute(
        "SELECT id, pending FROM games WHERE pending LIKE '%doubts%'"
    ).fetchall():
        with suppress(TypeError, ValueError):  # one damaged game must not keep the others shut
            recoded = json.dumps(json.loads(pending, object_hook=coded))
            database.execute("UPDATE games SET pending = ? WHERE id = ?", (recoded, game))


def _sealed_results(database: sqlite3.Connection) -> None:
    """A card that does not add up gets no checksum, and so is rebuilt from its log."""
    rows = database.execute(
        "SELECT results.*, started, rules FROM results JOIN games ON game = id"
        " ORDER BY game, left_early, total DESC, seat"
    ).fetchall()
    added = (
        "early INTEGER",
        "computer TEXT",
        "twin INTEGER",
        "seats INTEGER",
        "started TEXT",
        "house_rules TEXT",
    )
    for column in (*added, "checksum INTEGER", "given_away REAL"):
        database.execute(f"ALTER TABLE results ADD COLUMN {column}")
    for _, group in groupby(rows, key=lambda row: row[0]):
        cards, counted = list(group), set()
        for *card, started, rules in cards:
            with suppress(AttributeError, TypeError, ValueError):
                name, boxes, bonus, total = card[2:6]
                person = person_called(name)
                row = (*card, 0, None, int(person in counted), len(cards), started, rules)
                counted.add(person)
                if sum(json.loads(boxes).values()) + bonus == total:
                    sealed = (*row, zlib.crc32(msgspec.json.encode(row)), None)
                    database.execute(f"REPLACE INTO results VALUES ({', '.join('?' * len(sealed))})", sealed)


def _from_format_1(database: sqlite3.Connection) -> None:
    _doubts_as_codes(database)
    _sealed_results(database)
    for flag in ("demo", "deleted"):
        database.execute(f"ALTER TABLE games ADD COLUMN {flag} INTEGER NOT NULL DEFAULT 0")
    database.execute("CREATE TABLE spare_settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)")
    database.execute("INSERT INTO spare_settings SELECT * FROM settings")


# Each takes the format that it stands under to the next.
STEPS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _from_format_1}
FORMAT = len(STEPS) + 1  # kept in SQLite's user_version


def migrate(database: sqlite3.Connection, path: Path) -> None:
    """A kill at any moment leaves a whole database, in the format before a step or the one after it."""
    while (found := database.execute("PRAGMA user_version").fetchone()[0]) in STEPS:
        _keep_copy(database, path.with_name(f"{path.stem}-format-{found}{path.suffix}"))
        with database:
            database.execute("BEGIN IMMEDIATE")
            STEPS[found](database)
            database.execute(f"PRAGMA user_version = {found + 1}")


def _keep_copy(database: sqlite3.Connection, copy: Path) -> None:
    unfinished = copy.with_suffix(".part")
    unfinished.unlink(missing_ok=True)
    with closing(sqlite3.connect(unfinished)) as target:
        database.backup(target)
    unfinished.replace(copy)

"""Choices that outlive a restart, such as which camera to use."""

import json
import sqlite3
from typing import Any, TypeVar

import msgspec

from kismet_table.scorekeeper.storage.database import Database

T = TypeVar("T")


class Settings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str) -> Any:
        """None where it was never set or cannot be read: every setting has a default to fall back on."""
        with self._database.reading() as reader:
            row = reader.execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchone()
        try:
            return json.loads(row["value"]) if row else None
        except ValueError:
            return None

    def get_as(self, key: str, kind: type[T]) -> T | None:
        """None too where it is not of that kind."""
        try:
            return msgspec.convert(self.get(key), kind)
        except msgspec.ValidationError:
            return None

    def set(self, key: str, value: object) -> None:
        with self._database.writing() as writer:
            write_setting(writer, key, json.dumps(msgspec.to_builtins(value)))


def write_setting(writer: sqlite3.Connection, key: str, text: str) -> None:
    for table in ("settings", "spare_settings"):
        writer.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", (key, text))

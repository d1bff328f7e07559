"""Choices that outlive a restart, such as which camera to use."""

import json
from typing import Any, TypeVar

import msgspec

from kismet_table.scorekeeper.storage.database import Database
from kismet_table.scorekeeper.storage.records import RecordKind

KEY_SETTING = "access"

T = TypeVar("T")


class Settings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str) -> Any:
        """None where it was never set or cannot be read: every setting has a default to fall back on."""
        return value_of(self._database.get(RecordKind.SETTING, key) or b"")

    def get_as(self, key: str, kind: type[T]) -> T | None:
        """None too where it is not of that kind."""
        try:
            return msgspec.convert(self.get(key), kind)
        except msgspec.ValidationError:
            return None

    def set(self, key: str, value: object) -> None:
        with self._database.writing() as changes:
            changes[RecordKind.SETTING, key] = json.dumps(msgspec.to_builtins(value)).encode()

    def texts(self) -> dict[str, str]:
        """Each as JSON."""
        return {str(row.key): row.body.decode() for row in self._database.since(RecordKind.SETTING)}


def value_of(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None

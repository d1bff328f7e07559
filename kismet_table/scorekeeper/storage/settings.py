"""Choices that outlive a restart, such as which camera to use."""

import json

from kismet_table.scorekeeper.storage.database import Database
from kismet_table.scorekeeper.views.values import Json


class Settings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str) -> Json:
        """None where it was never set or cannot be read: every setting has a default to fall back on."""
        with self._database.reading() as reader:
            row = reader.execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchone()
        try:
            value: Json = json.loads(row["value"]) if row else None
        except ValueError:
            return None
        return value

    def set(self, key: str, value: Json) -> None:
        with self._database.writing() as writer:
            writer.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, json.dumps(value)))

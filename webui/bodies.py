"""Reading a request's JSON body. Whatever comes out has the type that was asked for."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeGuard, TypeVar

from flask import abort, request

from kismet_table.scorekeeper.errors import Malformed
from kismet_table.webui.limits import JSON_BYTES, too_large

T = TypeVar("T")

# Far above any id or version, and safely inside what SQLite and JavaScript can hold.
LARGEST_INTEGER = 2**53


def _is_text(value: object) -> TypeGuard[str]:
    return isinstance(value, str)


def _is_flag(value: object) -> TypeGuard[bool]:
    return isinstance(value, bool)


def _is_integer(value: object) -> TypeGuard[int]:
    return type(value) is int and abs(value) < LARGEST_INTEGER  # to isinstance, True is an int too


@dataclass(frozen=True, slots=True)
class Body:
    fields: Mapping[str, Any]

    def has(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def allow_only(self, *keys: str) -> None:
        """Where fields are optional, a misspelled one would pass for one that was left out."""
        for key in self.fields:
            if key not in keys:
                raise Malformed(f"There is no field called {key!r:.40}; choose from {', '.join(keys)}.")

    def raw(self, key: str) -> Any:
        return self.fields.get(key)

    def text(self, key: str) -> str:
        return self._one(key, _is_text, "text")

    def integer(self, key: str) -> int:
        return self._one(key, _is_integer, "a whole number")

    def flag(self, key: str) -> bool:
        return self._one(key, _is_flag, "true or false")

    def texts(self, key: str) -> tuple[str, ...]:
        return self._many(key, _is_text, "a list of texts")

    def integers(self, key: str) -> tuple[int, ...]:
        return self._many(key, _is_integer, "a list of whole numbers")

    def _one(self, key: str, fits: Callable[[object], TypeGuard[T]], kind: str) -> T:
        value = self.fields.get(key)
        if not fits(value):
            raise Malformed(f'"{key}" must be {kind}.')
        return value

    def _many(self, key: str, fits: Callable[[object], TypeGuard[T]], kind: str) -> tuple[T, ...]:
        values = self.fields.get(key)
        if not isinstance(values, list) or not all(map(fits, values)):
            raise Malformed(f'"{key}" must be {kind}.')
        return tuple(values)


def read_body() -> Body:
    # Checked here as well as by the guard, which allows more to a body that claims to be a picture.
    if (request.content_length or 0) > JSON_BYTES:
        abort(413, too_large(JSON_BYTES))
    try:
        fields = json.loads(request.get_data())
    except RecursionError:
        raise Malformed("The request's JSON is nested too deeply.") from None
    except ValueError:
        raise Malformed("The request is not valid JSON.") from None
    if not isinstance(fields, dict):
        raise Malformed("The request must be a JSON object.")
    return Body(fields)

"""Reading a request. Whatever comes out has the type that was asked for.

A Struct with optional fields should forbid unknown ones, or a misspelled one passes for one left out.
"""

import contextlib
from collections.abc import Iterator, Mapping
from typing import TypeVar

import msgspec
from flask import abort, request

from kismet_table.engine.game.rules import Rules
from kismet_table.scorekeeper.errors import Malformed
from kismet_table.webui.limits import JSON_BYTES, too_large

T = TypeVar("T")

# Far above any id or version, and safely inside what SQLite and JavaScript can hold.
LARGEST_INTEGER = 2**53


def json_body() -> bytes:
    # Checked here as well as by the guard, which allows more to a body that claims to be a picture.
    if (request.content_length or 0) > JSON_BYTES:
        abort(413, too_large(JSON_BYTES))
    return request.get_data()


def body_as(kind: type[T]) -> T:
    return decoded(json_body(), kind, {})


def decoded(body: bytes, kind: type[T], meanings: Mapping[str, str]) -> T:
    with _refusing(meanings):
        return msgspec.json.decode(body, type=kind)


def query_as(kind: type[T], **meanings: str) -> T:
    with _refusing(meanings):
        return msgspec.convert(request.args.to_dict(), kind, strict=False)


def rules_asked() -> Rules:
    return Rules.parse(",".join(request.args.getlist("rules")))


@contextlib.contextmanager
def _refusing(meanings: Mapping[str, str]) -> Iterator[None]:
    """`meanings` says what a field must be, where msgspec's own words would not help."""
    try:
        yield
    except msgspec.ValidationError as error:
        if (field := str(error).rpartition("`$.")[2].removesuffix("`")) in meanings:
            raise Malformed(f'"{field}" must be {meanings[field]}.') from None
        raise Malformed(f"The request is not as it should be: {error!s:.200}.") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Malformed("The request is not valid JSON.") from None

"""Reading a request. Whatever comes out has the type that was asked for.

A Struct with optional fields should forbid unknown ones, or a misspelled one passes for one left out.
"""

import contextlib
from collections.abc import Iterator, Mapping
from typing import TypeVar

import msgspec
from flask import abort, request

from kismet_table.scorekeeper.errors import Malformed
from kismet_table.webui.limits import JSON_BYTES, too_large

T = TypeVar("T")

# Far above any id or version, and safely inside what SQLite and JavaScript can hold.
LARGEST_INTEGER = 2**53


def body_as(kind: type[T]) -> T:
    # Checked here as well as by the guard, which allows more to a body that claims to be a picture.
    if (request.content_length or 0) > JSON_BYTES:
        abort(413, too_large(JSON_BYTES))
    with _refusing():
        return msgspec.json.decode(request.get_data(), type=kind)


def fields_as(kind: type[T], sent: Mapping[str, object]) -> T:
    with _refusing():
        return msgspec.convert(dict(sent.items()), kind)


@contextlib.contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        raise Malformed(f"The request is not as it should be: {error!s:.200}.") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Malformed("The request is not valid JSON.") from None

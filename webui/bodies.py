"""Reading a request's JSON body. Whatever comes out has the type that was asked for."""

import json
from collections.abc import Mapping
from typing import TypeVar

import msgspec
from flask import abort, request
from msgspec import inspect

from kismet_table.scorekeeper.errors import Malformed
from kismet_table.webui.limits import JSON_BYTES, too_large

S = TypeVar("S", bound=msgspec.Struct)

# Far above any id or version, and safely inside what SQLite and JavaScript can hold.
LARGEST_INTEGER = 2**53

WORDS: dict[type[inspect.Type], tuple[str, str]] = {
    inspect.StrType: ("text", "texts"),
    inspect.IntType: ("a whole number", "whole numbers"),
    inspect.FloatType: ("a number", "numbers"),
    inspect.BoolType: ("true or false", "true or false"),
    inspect.NoneType: ("null", "null"),
}


def body_as(kind: type[S]) -> S:
    """A kind with optional fields should forbid unknown ones, or a misspelled one passes for one left out."""
    return fields_as(kind, read_fields())


def read_fields() -> dict[str, object]:
    # Checked here as well as by the guard, which allows more to a body that claims to be a picture.
    if (request.content_length or 0) > JSON_BYTES:
        abort(413, too_large(JSON_BYTES))
    try:
        fields = json.loads(request.get_data(), parse_int=_whole_number)
    except RecursionError:
        raise Malformed("The request's JSON is nested too deeply.") from None
    except ValueError:
        raise Malformed("The request is not valid JSON.") from None
    if not isinstance(fields, dict):
        raise Malformed("The request must be a JSON object.")
    return fields


def fields_as(kind: type[S], sent: Mapping[str, object]) -> S:
    """Field by field, so that a refusal can name the field and say in plain words what belongs there."""
    known = {field.encode_name: field for field in msgspec.structs.fields(kind)}
    if kind.__struct_config__.forbid_unknown_fields and (strays := sorted(sent.keys() - known.keys())):
        raise Malformed(f"There is no field called {strays[0]!r:.40}; choose from {', '.join(known)}.")
    wanted = (field for name, field in known.items() if field.required or name in sent)
    return kind(**{field.name: _value(field, sent.get(field.encode_name)) for field in wanted})


def _value(field: msgspec.structs.FieldInfo, sent: object) -> object:
    if isinstance(sent, str) and hasattr(field.type, "parse"):  # a box may be spelled as people type it
        return field.type.parse(sent)
    try:
        return msgspec.convert(sent, field.type)
    except (msgspec.ValidationError, UnicodeError):
        wanted = _in_words(inspect.type_info(field.type))
        raise Malformed(f'"{field.encode_name}" must be {wanted}.') from None


def _in_words(kind: inspect.Type, plural: bool = False) -> str:
    match kind:
        case inspect.UnionType():
            real = (each for each in kind.types if plural or not isinstance(each, inspect.NoneType))
            return " or ".join(_in_words(each, plural) for each in real)
        case inspect.ListType() | inspect.VarTupleType():
            return f"a list of {_in_words(kind.item_type, plural=True)}"
        case inspect.TupleType():
            return f"a list of {len(kind.item_types)} {_in_words(kind.item_types[0], plural=True)}"
        case inspect.EnumType(cls=values) | inspect.LiteralType(values=values):
            return ("" if plural else "one of ") + ", ".join(
                str(getattr(each, "value", each)) for each in values
            )
    return WORDS.get(type(kind), ("an object", "objects"))[plural]


def _whole_number(digits: str) -> int | float:
    number = int(digits)
    return number if abs(number) < LARGEST_INTEGER else float(digits)

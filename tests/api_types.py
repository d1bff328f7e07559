"""Prints the state and the views as TypeScript, in the namespace `Api`, for `.ci/javascript`."""

import importlib
import json
import pkgutil

from msgspec import Struct, inspect

from kismet_table.scorekeeper import views
from kismet_table.scorekeeper.playing.taps import Tap
from kismet_table.scorekeeper.state import State

SIMPLE = {
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.DateType: "string",
    inspect.DateTimeType: "string",
    inspect.UUIDType: "string",
    inspect.NoneType: "null",
}


def typescript(kind, records):
    """`records` gains the fields of every record that is met on the way."""
    match kind:
        case inspect.UnionType():
            return " | ".join(typescript(each, records) for each in kind.types)
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case inspect.EnumType():
            return " | ".join(json.dumps(each.value) for each in kind.cls)
        case inspect.CollectionType():
            return f"Array<{typescript(kind.item_type, records)}>"
        case inspect.TupleType():
            return f"[{', '.join(typescript(each, records) for each in kind.item_types)}]"
        case inspect.NamedTupleType():
            return f"[{', '.join(typescript(each.type, records) for each in kind.fields)}]"
        case inspect.DictType():
            return f"Record<string, {typescript(kind.value_type, records)}>"
        case inspect.StructType() | inspect.DataclassType() | inspect.TypedDictType():
            if kind.cls not in records:
                records[kind.cls] = lines = []
                lines += fields_of(kind, records)
            return name_of(kind.cls, records)
    return SIMPLE.get(type(kind), "unknown")


def name_of(record, records):
    namesakes = [each for each in records if each.__name__ == record.__name__]
    return record.__name__ + "_" * namesakes.index(record)


def fields_of(kind, records):
    """As they are sent: a field with a default is there too, except in a move or where it is left out."""
    tag = getattr(kind, "tag", None)
    omits = tag or (issubclass(kind.cls, Struct) and kind.cls.__struct_config__.omit_defaults)
    if tag:
        yield f"{kind.tag_field}: {json.dumps(tag)};"
    for field in kind.fields:
        optional = "?" if omits and not field.required else ""
        yield f"{json.dumps(field.encode_name)}{optional}: {typescript(field.type, records)};"


def declared():
    yield State
    for each in pkgutil.walk_packages(views.__path__, f"{views.__name__}."):
        for value in vars(importlib.import_module(each.name)).values():
            if isinstance(value, type) and issubclass(value, Struct) and value is not Struct:
                yield value


def main():
    records = {}
    for kind in inspect.multi_type_info(list(declared())):
        typescript(kind, records)
    print("declare namespace Api {")
    print("  type Playing = State & { game: GameView };")
    print(f"  type Move = {typescript(inspect.type_info(Tap), records)};")
    for record, lines in records.items():
        print(f"  interface {name_of(record, records)} {{", *lines, "}")
    print("}")


if __name__ == "__main__":
    main()

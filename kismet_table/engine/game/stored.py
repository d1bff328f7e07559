"""The JSON form of a log's entries. Saved games hold it, so no field may change its name or meaning."""

from typing import Any, assert_never

from kismet_table.engine.errors import BadInput
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.moves import (
    Correct,
    Edit,
    Entry,
    GiveTurn,
    Leave,
    Rename,
    Roll,
    Score,
    Seat,
    SetRollCount,
    Start,
    TakeBack,
    Undo,
    Zero,
)
from kismet_table.engine.game.rules import Rules
from kismet_table.engine.game.throw import Source

LOG_FORMAT = 1  # written in each log's first entry


def to_json(entry: Entry) -> dict[str, Any]:
    match entry:
        case Start(seats, rules, first):
            players = [{"id": seat.player, "name": seat.name} for seat in seats]
            return {
                "type": "start",
                "format": LOG_FORMAT,
                "players": players,
                "rules": rules.ids,
                "first": first,
            }
        case Roll(faces, kept, source, runners_up):
            return {
                "type": "roll",
                "faces": list(faces),
                "kept": None if kept is None else list(kept),
                "source": source.value,
                "runners_up": list(runners_up),
            }
        case Correct(faces):
            return {"type": "correct", "faces": list(faces)}
        case SetRollCount(count):
            return {"type": "set_roll_count", "count": count}
        case TakeBack():
            return {"type": "take_back"}
        case Score(box, points, zeroed, again):
            zeros = [{"player": zero.player, "box": zero.box.value} for zero in zeroed]
            return {"type": "score", "box": box.value, "points": points, "zeroed": zeros, "again": again}
        case Edit(player, box, points):
            return {"type": "edit", "player": player, "box": box.value, "points": points}
        case Rename(player, name):
            return {"type": "rename", "player": player, "name": name}
        case Leave(player):
            return {"type": "leave", "player": player}
        case GiveTurn(player):
            return {"type": "give_turn", "player": player}
        case Undo():
            return {"type": "undo"}
        case _:
            assert_never(entry)


def from_json(data: object) -> Entry:
    """Raises BadInput for anything that `to_json` could not have written."""
    try:
        return _entry(data)
    except (TypeError, ValueError):
        raise BadInput(f"A saved move cannot be read: {data!r:.80}.") from None


def _entry(data: object) -> Entry:
    match data:
        case {"type": "start", "format": int(found)} if found > LOG_FORMAT:
            raise BadInput("This game was saved by a newer Kismet Table; update to open it.")
        case {
            "type": "start",
            "format": 1,
            "players": list(players),
            "rules": list(rules),
            "first": int(first),
        }:
            return Start(tuple(map(_seat, players)), Rules.parse(map(str, rules)), first)
        case {
            "type": "roll",
            "faces": list(faces),
            "kept": None | list() as kept,
            "source": str(by),
            "runners_up": list(next_),
        }:
            return Roll(tuple(faces), None if kept is None else tuple(kept), Source(by), tuple(next_))
        case {"type": "correct", "faces": list(faces)}:
            return Correct(tuple(faces))
        case {"type": "set_roll_count", "count": int(count)}:
            return SetRollCount(count)
        case {"type": "take_back"}:
            return TakeBack()
        case {
            "type": "score",
            "box": str(box),
            "points": int(points),
            "zeroed": list(zeros),
            "again": bool(again),
        }:
            return Score(Box(box), points, tuple(map(_zero, zeros)), again)
        case {"type": "edit", "player": int(player), "box": str(box), "points": int(points)}:
            return Edit(player, Box(box), points)
        case {"type": "rename", "player": int(player), "name": str(name)}:
            return Rename(player, name)
        case {"type": "leave", "player": int(player)}:
            return Leave(player)
        case {"type": "give_turn", "player": int(player)}:
            return GiveTurn(player)
        case {"type": "undo"}:
            return Undo()
    raise ValueError(data)


def _seat(data: object) -> Seat:
    match data:
        case {"id": int(player), "name": str(name)}:
            return Seat(player, name)
    raise ValueError(data)


def _zero(data: object) -> Zero:
    match data:
        case {"player": int(player), "box": str(box)}:
            return Zero(player, Box(box))
    raise ValueError(data)

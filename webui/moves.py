"""The moves that a request may name, and the fields of each."""

import random
from collections.abc import Callable

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import Faces, check_roll
from kismet_table.engine.game.moves import Edit, GiveTurn, Leave, Rename, Undo
from kismet_table.scorekeeper.errors import Malformed
from kismet_table.scorekeeper.players import checked_name
from kismet_table.scorekeeper.playing import taps
from kismet_table.webui.bodies import Body

FAIR_DICE = random.SystemRandom()

MOVES: dict[str, Callable[[Body], taps.Tap]] = {
    "roll": lambda body: taps.TapIn(_faces(body)),
    "throw": lambda body: taps.ThrowVirtual(FAIR_DICE),
    "score": lambda body: taps.FillBox(_box(body)),
    "undo": lambda body: Undo(),
    "correct": lambda body: taps.CorrectDie(body.integer("die"), body.integer("face")),
    "count": lambda body: taps.Recount(body.integer("roll")),
    "pass_on": lambda body: taps.PassOn(_optional(body, "question")),
    "answer": lambda body: taps.Answer(body.integer("question"), _faces(body)),
    "dismiss": lambda body: taps.Dismiss(body.integer("question")),
    "discard": lambda body: taps.Discard(_optional(body, "throw")),
    "edit": lambda body: Edit(body.integer("player"), _box(body), body.integer("points")),
    "rename": lambda body: Rename(body.integer("player"), checked_name(body.text("name"))),
    "leave": lambda body: Leave(body.integer("player")),
    "give_turn": lambda body: GiveTurn(body.integer("player")),
}


def parse_move(body: Body) -> taps.Tap:
    parse = MOVES.get(body.text("type"))
    if parse is None:
        raise Malformed(f'"type" must be one of {", ".join(MOVES)}.')
    return parse(body)


def _faces(body: Body) -> Faces:
    faces = body.integers("faces")
    check_roll(faces)
    return faces


def _box(body: Body) -> Box:
    return Box.parse(body.text("box"))


def _optional(body: Body, key: str) -> int | None:
    body.allow_only("version", "type", key)
    return body.integer(key) if body.has(key) else None

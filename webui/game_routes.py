"""The routes of the game on the table."""

from collections import deque
from functools import reduce
from operator import or_
from typing import Any, get_args

from flask import Blueprint, Response, request
from msgspec import Struct, defstruct, structs

from kismet_table.engine.game.moves import Strength
from kismet_table.engine.game.rules import Rules
from kismet_table.scorekeeper.errors import Malformed, NotFound
from kismet_table.scorekeeper.players import Hints, checked_name
from kismet_table.scorekeeper.playing.taps import Tap
from kismet_table.scorekeeper.table import Table
from kismet_table.scorekeeper.views.people import setup_view
from kismet_table.scorekeeper.views.rules import guide_view
from kismet_table.webui.answers import json_of, state_of
from kismet_table.webui.bodies import body_as, decoded, json_body, rules_asked

MOVES: dict[str, type[Tap]] = {kind.__struct_config__.tag: kind for kind in get_args(Tap)}
# Each with a last field for the version that it names, which is no part of the move and is never saved.
SENT_MOVES = {
    defstruct(kind.__name__, [("version", int)], bases=(kind,), kw_only=True, tag=tag): kind
    for tag, kind in MOVES.items()
}
SENT_MOVE: Any = reduce(or_, SENT_MOVES)
RECEIPTS_KEPT, LONGEST_RECEIPT = 200, 64


class NewGame(Struct, forbid_unknown_fields=True):
    players: list[str]
    rules: list[str] | None = None
    hints: list[Hints] | None = None
    computers: list[Strength | None] | None = None
    virtual: bool | None = None
    version: int | None = None

    def __post_init__(self) -> None:
        for name, each in (("hints", self.hints), ("computers", self.computers)):
            if each is not None and len(each) != len(self.players):
                raise Malformed(f'"{name}" must have one entry for each player.')


class HoldChoice(Struct):
    version: int
    dice: tuple[int, ...]


class HintsChoice(Struct):
    player: int
    hints: Hints


def parse_move(body: bytes) -> tuple[int, Tap]:
    """With the version that it names."""
    sent = decoded(body, SENT_MOVE, {"type": f"one of {', '.join(MOVES)}"})
    *fields, version = structs.astuple(sent)
    return version, SENT_MOVES[type(sent)](*fields)


def game_routes(table: Table) -> Blueprint:
    routes = Blueprint("game", __name__, url_prefix="/api")
    receipts: deque[str] = deque(maxlen=RECEIPTS_KEPT)

    @routes.after_app_request
    def keep_receipt(answer: Response) -> Response:
        """So that a device whose answer got lost can ask whether its request was carried out."""
        if answer.status_code < 300 and (receipt := request.headers.get("Receipt")):
            receipts.append(receipt[:LONGEST_RECEIPT])
        return answer

    @routes.get("/receipts/<receipt>")
    def was_done(receipt: str) -> Response:
        if receipt not in list(receipts):  # a copy, since another request may be adding to them
            raise NotFound("No such request was carried out.")
        return state_of(table)

    @routes.get("/table")
    def state() -> Response:
        if request.args.get("since", type=int) == table.live.state.revision:
            return Response(status=204)
        return state_of(table)

    @routes.get("/setup")
    def setup() -> Response:
        return json_of(setup_view(table.store))

    @routes.get("/guide")
    def guide() -> Response:
        return json_of(guide_view(rules_asked()))

    @routes.post("/games")
    def start() -> Response:
        game = body_as(NewGame)
        table.start(
            [checked_name(name) for name in game.players],
            Rules.parse(game.rules or ()),
            hints=game.hints,
            computers=game.computers or (),
            virtual=bool(game.virtual),
            version=game.version,
        )
        return state_of(table, 201)

    @routes.post("/moves")
    def move() -> Response:
        table.move(*parse_move(json_body()))
        return state_of(table)

    @routes.post("/hold")
    def hold() -> Response:
        held = body_as(HoldChoice)
        table.hold(held.version, held.dice)
        return state_of(table)

    @routes.post("/hints")
    def choose_hints() -> Response:
        choice = body_as(HintsChoice)
        table.set_hints(choice.player, choice.hints)
        return state_of(table)

    @routes.delete("/notices/<key>")
    def dismiss_notice(key: str) -> Response:
        table.notify(key, None)
        return state_of(table)

    return routes

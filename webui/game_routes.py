"""The routes of the game on the table."""

from flask import Blueprint, Response, request

from kismet_table.engine.game.moves import MAX_PLAYERS
from kismet_table.engine.game.rules import Rules
from kismet_table.scorekeeper.errors import Malformed
from kismet_table.scorekeeper.players import LONGEST_NAME, Hints, checked_name
from kismet_table.scorekeeper.table import Table
from kismet_table.scorekeeper.views.rules import HOUSE_RULES
from kismet_table.scorekeeper.views.values import View
from kismet_table.webui.answers import state_of
from kismet_table.webui.bodies import read_body
from kismet_table.webui.moves import parse_move


def game_routes(table: Table) -> Blueprint:
    routes = Blueprint("game", __name__, url_prefix="/api")

    @routes.get("/table")
    def state() -> Response:
        if request.args.get("since", type=int) == table.bulletin.snapshot.revision:
            return Response(status=204)
        return state_of(table)

    @routes.get("/setup")
    def setup() -> View:
        players = table.store.history.recent_players()
        return {
            "players": [{"name": name, "hints": hints} for name, hints in players.items()],
            "rules": HOUSE_RULES,
            "limits": {"players": MAX_PLAYERS, "name": LONGEST_NAME},
        }

    @routes.post("/games")
    def start() -> Response:
        body = read_body()
        body.allow_only("players", "rules", "hints", "virtual", "version")
        names = [checked_name(name) for name in body.texts("players")]
        hints = [Hints.parse(text) for text in body.texts("hints")] if body.has("hints") else None
        if hints is not None and len(hints) != len(names):
            raise Malformed('"hints" must have one entry for each player.')
        table.start(
            names,
            Rules.parse(body.texts("rules") if body.has("rules") else ()),
            hints=hints,
            virtual=body.has("virtual") and body.flag("virtual"),
            version=body.integer("version") if body.has("version") else None,
        )
        return state_of(table, 201)

    @routes.post("/moves")
    def move() -> Response:
        body = read_body()
        table.move(body.integer("version"), parse_move(body))
        return state_of(table)

    @routes.post("/hold")
    def hold() -> Response:
        body = read_body()
        table.hold(body.integer("version"), body.integers("dice"))
        return state_of(table)

    @routes.post("/hints")
    def choose_hints() -> Response:
        body = read_body()
        table.set_hints(body.integer("player"), Hints.parse(body.text("hints")))
        return state_of(table)

    @routes.delete("/notices/<key>")
    def dismiss_notice(key: str) -> Response:
        table.withdraw(key)
        return state_of(table)

    return routes

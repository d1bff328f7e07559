"""The routes of the coach that stand apart from the state: a game's review, and the odds."""

from dataclasses import asdict

from flask import Blueprint, request

from engine.review import review
from engine.rules import Rules
from scorekeeper.errors import Conflict
from scorekeeper.table import Table
from scorekeeper.values import View
from scorekeeper.views.rules import odds_view
from webui.history_routes import GAME


def coach_routes(table: Table) -> Blueprint:
    routes = Blueprint("coach", __name__, url_prefix="/api")

    @routes.get(f"{GAME}/review")
    def game_review(game_id: int) -> tuple[View, int]:
        log = table.store.load(game_id).play.log
        if not log.game.over:
            raise Conflict("A game is reviewed once it is over.")
        solution = table.coach.solution(log.game.rules)
        if solution is None:
            return {"solving": {"progress": table.coach.progress(log.game.rules)}}, 202
        return asdict(review(solution, log, table.store.history.solo_best(game_id, log.game))), 200

    @routes.get("/odds")
    def odds() -> View:
        names = request.args.get("rules", "").split(",")
        return {"odds": odds_view(Rules.parse(filter(None, names)))}

    return routes

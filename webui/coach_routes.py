"""The routes of the coach that stand apart from the state: a game's review, and the odds."""

from flask import Blueprint, request

from engine.review import review
from engine.rules import Rules
from scorekeeper.errors import Conflict
from scorekeeper.table import Table
from scorekeeper.values import View
from scorekeeper.views.review import review_view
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
        best = table.store.history.solo_best(game_id, log.game)
        return review_view(review(solution, log, best)), 200

    @routes.get("/odds")
    def odds() -> View:
        return {"odds": odds_view(Rules.parse(",".join(request.args.getlist("rules"))))}

    return routes

"""The routes of the coach that stand apart from the state: a game's review, and the odds."""

from flask import Blueprint, request

from kismet_table.engine.coach.review import review
from kismet_table.engine.game.rules import Rules
from kismet_table.scorekeeper.errors import Conflict
from kismet_table.scorekeeper.table import Table
from kismet_table.scorekeeper.views.review import review_view
from kismet_table.scorekeeper.views.rules import odds_view
from kismet_table.scorekeeper.views.values import View
from kismet_table.webui.history_routes import GAME


def coach_routes(table: Table) -> Blueprint:
    routes = Blueprint("coach", __name__, url_prefix="/api")

    @routes.get(f"{GAME}/review")
    def game_review(game_id: int) -> tuple[View, int]:
        log = table.store.load(game_id).play.log
        if not log.game.over:
            raise Conflict("A game is reviewed once it is over.")
        solution = table.solver.solution(log.game.rules)
        if solution is None:
            return {"solving": {"progress": table.solver.progress(log.game.rules)}}, 202
        best = table.store.history.solo_best(game_id, log.game)
        return review_view(review(solution, log, best)), 200

    @routes.get("/odds")
    def odds() -> View:
        return {"odds": odds_view(Rules.parse(",".join(request.args.getlist("rules"))))}

    return routes

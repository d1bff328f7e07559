"""The routes of the coach that stand apart from the state."""

import re
from collections.abc import Callable

import msgspec
from flask import Blueprint, Response, request

from kismet_table.engine.coach.advice import put_into_words
from kismet_table.engine.coach.review import review
from kismet_table.engine.coach.wording import Goal
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.rules import Rules
from kismet_table.engine.solver.ranking import Position, rank
from kismet_table.engine.solver.solution import Solution, Solving
from kismet_table.scorekeeper.computers import Computers
from kismet_table.scorekeeper.errors import Conflict, Malformed
from kismet_table.scorekeeper.players import checked_name
from kismet_table.scorekeeper.table import Table
from kismet_table.scorekeeper.views.progress import progress_view
from kismet_table.scorekeeper.views.rules import odds_view
from kismet_table.webui.answers import json_of, state_of
from kismet_table.webui.bodies import body_as, rules_asked
from kismet_table.webui.keeping_routes import GAME


class CoachSettings(msgspec.Struct, frozen=True):
    shows_chances: bool


def coach_routes(table: Table) -> Blueprint:
    routes = Blueprint("coach", __name__, url_prefix="/api")

    def once_solved(rules: Rules, answer: Callable[[Solution], object]) -> Response:
        found = table.solver.solution(rules)
        return json_of({"solving": found}, 202) if isinstance(found, Solving) else json_of(answer(found))

    @routes.get(f"{GAME}/review")
    def game_review(game_id: int) -> Response:
        saved = table.store.load(game_id)
        if not saved.play.game.over:
            raise Conflict("A game is reviewed once it is over.")
        return once_solved(
            saved.play.game.rules, lambda solution: review(solution, saved.play.log, saved.best)
        )

    @routes.get("/advice")
    def advice() -> Response:
        card = Card.parse(request.args.get("card", ""), rules_asked())
        faces, roll = request.args.get("faces", ""), request.args.get("roll", "1")
        if not re.fullmatch("[1-6]{5} [1-3]", f"{faces} {roll}"):
            raise Malformed('Give five "faces", such as 55236, and a "roll" of 1, 2 or 3.')
        position = Position(card, tuple(map(int, faces)), int(roll))
        return once_solved(
            card.rules, lambda solution: put_into_words(solution, rank(solution, position), Goal())
        )

    @routes.get("/progress")
    def progress() -> Response:
        return json_of(progress_view(table.store, table.solver, checked_name(request.args.get("name", ""))))

    @routes.post("/coach")
    def choose_settings() -> Response:
        table.publisher.show_chances(body_as(CoachSettings).shows_chances)
        return state_of(table)

    @routes.get("/odds")
    def odds() -> Response:
        return json_of({"odds": odds_view(rules_asked())})

    return routes


def computer_routes(table: Table, computers: Computers) -> Blueprint:
    routes = Blueprint("computers", __name__, url_prefix="/api")

    @routes.post("/hurry")
    def hurry() -> Response:
        computers.hurry()
        return state_of(table)

    return routes

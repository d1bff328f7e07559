"""What routes answer with: the state, or one sentence that says what was wrong."""

from flask import Response, jsonify
from werkzeug.exceptions import HTTPException

from engine.errors import IllegalMove, KismetError
from scorekeeper.errors import Conflict, NotFound, NotSaved, UnusableDatabase
from scorekeeper.table import Table

STATUSES: dict[type[KismetError], int] = {
    NotFound: 404,
    IllegalMove: 409,
    Conflict: 409,
    UnusableDatabase: 500,
    NotSaved: 507,
}


def state_of(table: Table, status: int = 200) -> Response:
    return Response(table.board.snapshot.text, status, mimetype="application/json")


def refusal(error: KismetError) -> tuple[Response, int]:
    status = next((code for kind, code in STATUSES.items() if isinstance(error, kind)), 400)
    return jsonify(error=str(error)), status


def http_refusal(error: HTTPException) -> Response:
    """Keeps the headers that werkzeug adds, such as Allow and Retry-After."""
    answer = jsonify(error=error.description)
    answer.status_code = error.code or 500
    answer.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return answer

"""What routes answer with: the state, or one sentence that says what was wrong."""

import msgspec
from flask import Response, jsonify
from werkzeug.exceptions import HTTPException

from kismet_table.engine.errors import IllegalMove, KismetError
from kismet_table.scorekeeper.errors import Conflict, NotFound, NotSaved, UnusableDatabase
from kismet_table.scorekeeper.table import Table

STATUSES: dict[type[KismetError], int] = {
    NotFound: 404,
    IllegalMove: 409,
    Conflict: 409,
    UnusableDatabase: 500,
    NotSaved: 507,
}

# In place of werkzeug's own, which talk of URLs and overloaded servers.
SENTENCES = {
    404: "The table has nothing at that address.",
    405: "That address does not take this method.",
    500: "The table ran into a fault of its own; the terminal that runs it has the details.",
}


def state_of(table: Table, status: int = 200) -> Response:
    return Response(table.live.text, status, mimetype="application/json")


def json_of(answer: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(answer), status, mimetype="application/json")


def refusal(error: KismetError) -> tuple[Response, int]:
    status = next((code for kind, code in STATUSES.items() if isinstance(error, kind)), 400)
    return jsonify(error=str(error)), status


def http_refusal(error: HTTPException) -> Response:
    """Keeps the headers that werkzeug adds, such as Allow and Retry-After."""
    status = error.code or 500
    answer = jsonify(error=SENTENCES.get(status, error.description))
    answer.status_code = status
    answer.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return answer

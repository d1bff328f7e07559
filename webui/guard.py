"""Only the family gets in. Every request passes here first, whatever its route."""

import math

from flask import Flask, Response, abort, request
from flask.typing import ResponseReturnValue

from kismet_table.webui import limits
from kismet_table.webui.family_key import FamilyKey
from kismet_table.webui.joining import (
    COOKIE,
    JOIN_ENDPOINT,
    Addresses,
    join_routes,
    remember,
    turn_away,
    welcome,
)
from kismet_table.webui.peers import from_laptop

CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob: data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": CONTENT_POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",  # another site cannot show the camera in an <img>
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cache-Control": "no-store",
}


def guard(app: Flask, key: FamilyKey, addresses: Addresses) -> None:
    rate = limits.Allowance(limits.REQUESTS_AT_ONCE, 1 / limits.REQUESTS_A_SECOND)
    app.register_blueprint(join_routes(key, addresses))

    def check() -> ResponseReturnValue | None:
        laptop = from_laptop()
        if _from_another_site():
            abort(403, "The table does not answer requests from another site's page.")
        if not laptop and (wait := rate.spend(request.remote_addr or "")):
            abort(429, "This device is asking too often: wait a moment.", retry_after=math.ceil(wait))
        if request.path == "/" and request.method == "GET" and key.opens(request.args.get("key")):
            return welcome(key)
        joined = laptop or key.opens(request.cookies.get(COOKIE))
        if not joined and request.endpoint != JOIN_ENDPOINT:
            return turn_away()
        _limit_body(pictures_allowed=joined)
        return None

    app.before_request_funcs.setdefault(None, []).insert(0, check)

    @app.after_request
    def finish(response: Response) -> Response:
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        if request.path == "/" and key.opens(request.cookies.get(COOKIE)):
            remember(key, response)  # browsers cap a cookie's life, so each visit renews it
        return response


def _from_another_site() -> bool:
    if origin := request.headers.get("Origin"):
        return origin.lower() != f"http://{request.headers.get('Host', '')}".lower()
    # An <img> or <script> sends no Origin. A link from elsewhere may open the page, and nothing more.
    foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    return foreign and not (request.path == "/" and request.headers.get("Sec-Fetch-Dest") == "document")


def _limit_body(pictures_allowed: bool) -> None:
    is_picture = request.mimetype.startswith("image/") or request.mimetype == "application/octet-stream"
    limit = limits.PICTURE_BYTES if is_picture and pictures_allowed else limits.JSON_BYTES
    request.max_content_length = limit
    if (request.content_length or 0) > limit:
        abort(413, limits.too_large(limit))

"""Only the family gets in. Every request passes here first, whatever its route."""

import math

from flask import Flask, Response, abort, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import Headers
from werkzeug.http import parse_cookie, parse_options_header

from kismet_table.webui import limits
from kismet_table.webui.addresses import Addresses, from_laptop, is_laptop, is_loopback
from kismet_table.webui.family_key import FamilyKey
from kismet_table.webui.home_screen import ICON_ENDPOINT, home_screen_routes
from kismet_table.webui.joining import (
    COOKIE,
    FILMING_PAGE,
    JOIN_ENDPOINT,
    JOIN_FORM,
    PAGES,
    join_routes,
    remember,
    turn_away,
)

# A page learns whether this device knows the table's .local name by loading the icon from there.
CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' blob: data: *.local:*; media-src 'self' blob: data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
FRAMES = "/api/camera/frames"
FILE_TYPES = ("application/octet-stream", "application/zip", "text/csv")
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
    app.register_blueprint(home_screen_routes(key))

    def scanned() -> bool:
        return request.path in PAGES and request.method == "GET" and key.opens(request.args.get("key"))

    def check() -> ResponseReturnValue | None:
        laptop, device = from_laptop(), request.remote_addr or ""
        addresses.visited |= not is_loopback(device)
        public = request.endpoint == ICON_ENDPOINT  # a home screen fetches it with no cookie
        if _from_another_site() and not public:
            abort(403, "The table does not answer requests from another site's page.")
        if not laptop and (wait := rate.spend(device)):
            abort(429, "This device is asking too often: wait a moment.", retry_after=math.ceil(wait))
        # The filming page keeps the key in its address until it films: it may yet move to another browser.
        if scanned() and request.path != FILMING_PAGE:
            return redirect(request.path, 303)
        joined = is_family(key, device, request.headers)
        if not (joined or scanned() or public or request.endpoint == JOIN_ENDPOINT):
            return turn_away()
        limit = request.max_content_length = body_limit(request.path, request.headers, joined=joined)
        if (request.content_length or 0) > limit:
            abort(413, limits.too_large(limit))
        return None

    app.before_request_funcs.setdefault(None, []).insert(0, check)

    @app.after_request
    def finish(response: Response) -> Response:
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        if scanned() or (request.path in PAGES and key.opens(request.cookies.get(COOKIE))):
            remember(key, response)  # browsers cap a cookie's life, so each visit renews it
        return response


def _from_another_site() -> bool:
    if origin := request.headers.get("Origin"):
        host = request.headers.get("Host", "").lower()
        return origin.lower() not in (f"http://{host}", f"https://{host}")
    # An <img> or <script> sends no Origin. A link from elsewhere may open a page, and nothing more.
    foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    return foreign and not (request.path in PAGES and request.headers.get("Sec-Fetch-Dest") == "document")


def is_family(key: FamilyKey, peer: str, headers: Headers) -> bool:
    scheme, _, token = headers.get("Authorization", "").partition(" ")
    offered = (
        parse_cookie(headers.get("Cookie")).get(COOKIE),
        token.strip() if scheme.lower() == "bearer" else "",
    )
    return is_laptop(peer, headers) or any(map(key.opens, offered))


def body_limit(path: str, headers: Headers, *, joined: bool) -> int:
    if not joined:
        return limits.FORM_BYTES if path == JOIN_FORM else 0
    if path == FRAMES:
        return limits.FRAME_BYTES
    kind = parse_options_header(headers.get("Content-Type"))[0].lower()
    return limits.PICTURE_BYTES if kind.startswith("image/") or kind in FILE_TYPES else limits.JSON_BYTES

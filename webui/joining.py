"""How a device joins the table: by the key in the QR code, or by typing the short code."""

import math
import secrets
from collections.abc import Callable
from datetime import timedelta

import segno
from flask import Blueprint, jsonify, make_response, redirect, render_template, request
from werkzeug import Response

from kismet_table.webui.family_key import FamilyKey
from kismet_table.webui.limits import Allowance
from kismet_table.webui.peers import from_laptop, require_laptop

Addresses = Callable[[], list[str]]  # asked anew each time, since a laptop changes networks

COOKIE = "kismet_table_key"
COOKIE_LIFE = timedelta(days=400)  # the most that browsers grant
JOIN_ENDPOINT = "joining.join"
TRIES_PER_DEVICE, SECONDS_PER_TRY = 5, 60
# One guesser can take many addresses, so all devices share a second allowance. Scanning needs neither.
TRIES_IN_ALL, SECONDS_PER_TRY_IN_ALL = 20, 180
EVERYONE = "everyone"


def join_routes(key: FamilyKey, addresses: Addresses) -> Blueprint:
    routes = Blueprint("joining", __name__)
    own_tries = Allowance(TRIES_PER_DEVICE, SECONDS_PER_TRY)
    all_tries = Allowance(TRIES_IN_ALL, SECONDS_PER_TRY_IN_ALL)

    @routes.post("/join")
    def join() -> Response:
        device = request.remote_addr or ""
        if wait := own_tries.spend(device) or all_tries.spend(EVERYONE):
            minutes = math.ceil(wait / 60)
            when = "a minute" if minutes == 1 else f"{minutes} minutes"
            return _join_page(429, f"Too many tries. Try again in {when}, or scan the QR code.")
        if not key.matches_code(request.form.get("code", "")):
            return _join_page(401, "That is not the code. Check it and try again.")
        own_tries.refund(device)
        all_tries.refund(EVERYONE)
        return welcome(key)

    @routes.get("/api/invitation")
    def invitation() -> dict[str, object]:
        address = next(iter(addresses()), None)
        url = address and key.link(address)
        qr = url and segno.make_qr(url).svg_data_uri(scale=6, light="white")
        return {
            "address": address,
            "url": url,
            "qr": qr,
            "key": key.secret,
            "code": key.code,
            "laptop": from_laptop(),
        }

    @routes.delete("/api/invitation")
    def reset() -> dict[str, object]:
        require_laptop("reset the key")
        key.reset()
        return invitation()

    return routes


def welcome(key: FamilyKey) -> Response:
    """The redirect takes the key out of the address bar."""
    return remember(key, redirect("/", 303))


def remember(key: FamilyKey, response: Response) -> Response:
    # Lax, because a scanned link arrives from the camera app. Not Secure: a home network is plain http.
    response.set_cookie(COOKIE, key.secret, max_age=COOKIE_LIFE, httponly=True, samesite="Lax")
    return response


def turn_away() -> Response:
    if request.path.startswith("/api/"):
        return make_response(
            jsonify(error="This device has not joined: scan the QR code or type the code."), 401
        )
    stale = "key" in request.args
    return _join_page(
        401, "That QR code is out of date. Scan the new one, or type the code." if stale else None
    )


def _join_page(status: int, problem: str | None) -> Response:
    """It carries its own style, since not even a style sheet is served without the key."""
    nonce = secrets.token_urlsafe()
    response = make_response(render_template("join.html", problem=problem, nonce=nonce), status)
    response.headers["Content-Security-Policy"] = (
        f"default-src 'none'; style-src 'nonce-{nonce}'; img-src data:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
    return response

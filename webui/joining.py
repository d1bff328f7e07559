"""How a device joins the table: by the key in the QR code, or by typing the short code."""

import functools
import math
import secrets
from datetime import timedelta

import segno
from flask import Blueprint, jsonify, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from kismet_table.webui.addresses import Addresses, from_laptop, require_laptop
from kismet_table.webui.family_key import FamilyKey
from kismet_table.webui.limits import Allowance

COOKIE = "kismet_table_key"
COOKIE_LIFE = timedelta(days=400)  # the most that browsers grant
JOIN_FORM, JOIN_ENDPOINT = "/join", "joining.join"
FILMING_PAGE = "/camera"
PAGES = ("/", FILMING_PAGE, "/tv")  # where a link or a QR code may lead
TRIES_PER_DEVICE, SECONDS_PER_TRY = 5, 60
# One guesser can take many addresses, so all devices share a second allowance. Scanning needs neither.
TRIES_IN_ALL, SECONDS_PER_TRY_IN_ALL = 20, 180
EVERYONE = "everyone"


def join_routes(key: FamilyKey, addresses: Addresses) -> Blueprint:
    routes = Blueprint("joining", __name__)
    own_tries = Allowance(TRIES_PER_DEVICE, SECONDS_PER_TRY)
    all_tries = Allowance(TRIES_IN_ALL, SECONDS_PER_TRY_IN_ALL)

    @routes.get(JOIN_FORM)
    def joined_already() -> Response:
        return redirect(_wanted_page(), 303)

    @routes.post(JOIN_FORM)
    def join() -> Response:
        device = request.remote_addr or ""
        if wait := own_tries.spend(device) or all_tries.spend(EVERYONE):
            return _try_again(429, math.ceil(wait / 60))
        if not key.matches_code(request.form.get("code", "")):
            return _try_again(401, 0)
        own_tries.refund(device)
        all_tries.refund(EVERYONE)
        return remember(key, redirect(_wanted_page(), 303))

    @routes.get("/api/invitation")
    def invitation() -> dict[str, object]:
        network = addresses.network()
        address = next(iter(network), None)
        url = address and key.link(address)
        camera = address and addresses.secure_port and key.link(address, FILMING_PAGE)
        return {
            "address": address,
            "others": network[1:],
            "named": addresses.local_name and addresses.plain(addresses.local_name),
            "url": url,
            "qr": url and _qr(url),
            "camera": {"url": camera, "qr": _qr(camera)} if camera else None,
            "key": key.secret,
            "code": key.code,
            "laptop": from_laptop(),
            "firewall": addresses.firewall_hint(),
        }

    @routes.delete("/api/invitation")
    def reset() -> dict[str, object]:
        require_laptop("reset the key")
        key.reset()
        return invitation()

    return routes


def remember(key: FamilyKey, response: Response) -> Response:
    # Lax, because a scanned link arrives from the camera app. Not Secure, so that it serves both ports.
    response.set_cookie(COOKIE, key.secret, max_age=COOKIE_LIFE, httponly=True, samesite="Lax")
    return response


def turn_away() -> Response:
    if request.path.startswith("/api/"):
        refusal = jsonify(error="This device has not joined: scan the QR code or type the code.")
        return make_response(refusal, 401, {"WWW-Authenticate": "Bearer"})
    if "key" in request.args:
        return _join_page(401, "That QR code is out of date. Scan the new one, or type the code.")
    minutes = request.args.get("wait", type=int)
    return _join_page(401, None if minutes is None else _why_not(minutes))


def _try_again(status: int, minutes: int) -> Response:
    """A browser is sent on to the form, so that going back or reloading never posts the code again."""
    if "text/html" in request.headers.get("Accept", ""):
        return redirect(url_for(".joined_already", wait=minutes, to=_wanted_page()), 303)
    return _join_page(status, _why_not(minutes))


def _why_not(minutes: int) -> str:
    if minutes <= 0:
        return "That is not the code. Check it and try again."
    when = "a minute" if minutes == 1 else f"{minutes} minutes"
    return f"Too many tries. Try again in {when}, or scan the QR code."


def _wanted_page() -> str:
    return next((page for page in (request.path, request.args.get("to")) if page in PAGES), "/")


def _join_page(status: int, problem: str | None) -> Response:
    """It carries its own style, since not even a style sheet is served without the key."""
    nonce = secrets.token_urlsafe()
    page = render_template("join.html", problem=problem, nonce=nonce, to=_wanted_page())
    response = make_response(page, status)
    response.headers["Content-Security-Policy"] = (
        f"default-src 'none'; style-src 'nonce-{nonce}'; img-src data:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
    return response


@functools.lru_cache(maxsize=2)  # a screen that shows one asks twice a second whether it still holds
def _qr(url: str) -> str:
    return segno.make_qr(url).svg_data_uri(scale=6, light="white")

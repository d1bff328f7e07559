"""A browser as the camera: the page that films, the page before it, and the frames that it sends."""

import math
import re

from flask import Blueprint, Response, abort, jsonify, make_response, render_template, request
from msgspec import Struct

from kismet_table.scorekeeper.errors import Malformed
from kismet_table.scorekeeper.stations.camera.station import CameraStation
from kismet_table.scorekeeper.views.camera import CameraStatus, PicturedDie
from kismet_table.vision.cameras.phone import AnotherPhone, Phone
from kismet_table.webui import limits
from kismet_table.webui.addresses import Addresses, asked_host, from_laptop
from kismet_table.webui.answers import json_of
from kismet_table.webui.family_key import FamilyKey
from kismet_table.webui.guard import CONTENT_POLICY, FRAMES
from kismet_table.webui.joining import FILMING_PAGE

SENDER = re.compile(r"[\w-]{0,64}")
HOST = re.compile(r"[\w.:-]+")
NOT_CHOSEN = 'The table is not using a phone as its camera. Tap Start on the phone, or choose "phone".'
WORKS = "It works. Leave the phone as it is, and tap Done on the other screen."
# Tried in this order, since every browser claims to be Safari too.
BROWSERS = (("firefox", r"Firefox|FxiOS"), ("chrome", r"Chrome|CriOS|EdgiOS|Android"), ("safari", r"Apple"))


class FrameAnswer(Struct):
    """What the table makes of the phone's picture, as of the last frame that it has looked at."""

    state: str
    message: str
    warnings: tuple[str, ...]
    dice: tuple[PicturedDie, ...]


def phone_routes(station: CameraStation, key: FamilyKey, addresses: Addresses) -> Blueprint:
    routes = Blueprint("phone", __name__)
    rate = limits.Allowance(limits.FRAMES_AT_ONCE, 1 / limits.FRAMES_A_SECOND)

    @routes.get(FILMING_PAGE)
    def page() -> Response:
        if request.is_secure or from_laptop():  # a browser takes loopback for secure
            return make_response(render_template("camera.html"))
        return _before_the_warning(key, addresses)

    @routes.post(FRAMES)
    def frame() -> Response | tuple[Response, int]:
        if wait := rate.spend(request.remote_addr or ""):
            abort(429, f"Send at most {limits.FRAMES_A_SECOND} frames a second.", retry_after=math.ceil(wait))
        filmed, sender = _time(), _sender()
        if not isinstance(phone := station.source, Phone):
            return jsonify(error=NOT_CHOSEN, reason="not_chosen"), 409
        try:
            phone.receive(request.get_data(), filmed, sender, take_over=request.args.get("take") == "1")
        except AnotherPhone as error:
            return jsonify(error=str(error), reason="another_phone"), 409
        camera = station.table.live.state.camera
        return json_of(FrameAnswer(camera.state, _message(camera), camera.warnings, station.dice_in_view()))

    @routes.delete(FRAMES)
    def pause() -> Response:
        if isinstance(phone := station.source, Phone):
            phone.pause(_sender(), _time())
        return Response(status=204)

    return routes


def _message(camera: CameraStatus) -> str:
    """Whoever places the phone is looking at it, and not at the screen with the check."""
    if camera.calibration is None:
        return camera.message
    return WORKS if camera.calibration.works else camera.calibration.check.text


def _time() -> float:
    seconds = request.args.get("time", math.nan, type=float)
    if not math.isfinite(seconds):
        raise Malformed('"time" must be a number of seconds, by any steady clock of the sender.')
    return seconds


def _sender() -> str:
    sender = request.args.get("phone", "")
    if not SENDER.fullmatch(sender):
        raise Malformed('"phone" must be at most 64 letters and digits.')
    return sender


def _before_the_warning(key: FamilyKey, addresses: Addresses) -> Response:
    """Shows the way past the browser's warning while we still can: the warning is the browser's own page."""
    host, with_card = asked_host(request.headers), "card" in request.args
    secure = addresses.secure(host) if HOST.fullmatch(host) else None
    onward = secure and (f"{key.link(secure)}#film" if with_card else key.link(secure, FILMING_PAGE))
    agent = request.user_agent.string
    browser = next((name for name, sign in BROWSERS if re.search(sign, agent)), "chrome")
    page = render_template("warning.html", secure=secure, onward=onward, host=host, browser=browser)
    # The page tries the secure port's icon, which loads only in a browser that is past the warning already.
    policy = CONTENT_POLICY.replace("img-src", f"img-src {secure}") if secure and ":" not in host else None
    return make_response(page, {"Content-Security-Policy": policy or CONTENT_POLICY})

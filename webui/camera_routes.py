"""The camera: choosing and calibrating it, its pictures, the demo's Roll, and the tablet's photo."""

from typing import Literal

from flask import Blueprint, Response, request
from msgspec import Struct

from kismet_table.calibration.profile import Area
from kismet_table.scorekeeper.errors import Malformed, NotFound
from kismet_table.scorekeeper.stations.camera.station import CameraStation
from kismet_table.webui.addresses import from_laptop, require_laptop
from kismet_table.webui.answers import state_of
from kismet_table.webui.bodies import body_as, query_as
from kismet_table.webui.gate import request_began


class CameraNamed(Struct):
    source: str


class PhotoOptions(Struct):
    version: int | None = None


class Calibrate(Struct):
    action: Literal["start", "area", "finish", "cancel", "forget"]
    area: tuple[float, float, float, float] | None = None


def camera_routes(station: CameraStation) -> Blueprint:
    routes = Blueprint("camera", __name__)

    @routes.post("/api/camera")
    def choose() -> Response:
        source = body_as(CameraNamed).source
        if not station.offers(source):
            require_laptop("name a camera, an address or a file that is not in the list")
        station.choose(source)
        return state_of(station.table)

    @routes.delete("/api/camera/named")
    def forget() -> Response:
        station.forget(body_as(CameraNamed).source)
        return state_of(station.table)

    @routes.delete("/api/camera/guide")
    def skip_guide() -> Response:
        station.skip_guide()
        return state_of(station.table)

    @routes.post("/api/camera/search")
    def search() -> Response:
        station.search()
        return state_of(station.table)

    @routes.post("/api/camera/roll")
    def roll() -> Response:
        station.roll_demo()
        return state_of(station.table)

    @routes.post("/api/camera/photo")
    def photo() -> Response:
        version = query_as(PhotoOptions, version="a whole number").version
        station.take_photo(request.get_data(), version, began=request_began())
        return state_of(station.table)

    @routes.post("/api/calibration")
    def calibrate() -> Response:
        body = body_as(Calibrate)
        with station.calibrator() as calibrator:
            match body.action:
                case "start":
                    calibrator.start()
                case "area" if body.area:
                    calibrator.set_area(Area(*body.area))
                case "finish":
                    calibrator.finish()
                case "cancel":
                    station.cancel_check()
                case "forget":
                    calibrator.forget()
                case _:
                    raise Malformed('"area" must be four numbers: left, top, right and bottom.')
        return state_of(station.table)

    @routes.get("/api/camera/live.jpg")
    def live() -> Response:
        return _picture(station.live_jpeg(on_laptop=from_laptop()))

    @routes.get("/api/camera/roll.jpg")
    def last_roll() -> Response:
        page = station.album.page(request.args.get("id", type=int))
        return _picture(page.whole if page else None, 'No roll is pictured under that "id".')

    @routes.get("/api/camera/rolls/<int:number>.jpg")
    def earlier_roll(number: int) -> Response:
        page = station.album.page(number)
        return _picture(page.close_up if page else None, "Only the rolls of the game in play are pictured.")

    @routes.get("/api/camera/thumbnails/<number>.jpg")
    def thumbnail(number: str) -> Response:
        require_laptop("see the cameras that nobody has chosen")
        return _picture(station.cameras.thumbnail(number), "No such camera is listed.")

    @routes.after_app_request
    def note_open_page(response: Response) -> Response:
        if request.path in ("/api/table", "/api/events") and response.status_code < 400:
            station.page_is_open()
        return response

    return routes


def _picture(jpeg: bytes | None, otherwise: str = "") -> Response:
    if jpeg is None:
        raise NotFound(otherwise)
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "no-store"})

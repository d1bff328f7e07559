"""The pages that show the game, and what they agree on beside it: who sounds, and a slip that may stand."""

from typing import Annotated

from flask import Blueprint, Response, render_template
from msgspec import Meta, Struct

from kismet_table.scorekeeper.speaker import Speaker
from kismet_table.scorekeeper.table import Table
from kismet_table.webui.answers import state_of
from kismet_table.webui.bodies import body_as


class SoundOffer(Struct, forbid_unknown_fields=True):
    device: Annotated[str, Meta(min_length=1, max_length=32)]
    able: bool = True
    tapped: bool = False
    muted: bool | None = None


def page_routes() -> Blueprint:
    routes = Blueprint("pages", __name__)

    @routes.get("/")
    @routes.get("/tv")
    def page() -> str:
        return render_template("index.html")

    return routes


def room_routes(table: Table) -> Blueprint:
    routes = Blueprint("room", __name__, url_prefix="/api")
    speaker = Speaker(table.live, table.settings)

    @routes.post("/sound")
    def offer_sound() -> Response:
        offer = body_as(SoundOffer)
        speaker.offer(offer.device, able=offer.able, tapped=offer.tapped, muted=offer.muted)
        return state_of(table)

    @routes.delete("/slip")
    def excuse_slip() -> Response:
        table.publisher.excuse_slip()
        return state_of(table)

    return routes

"""What a tablet needs to put the page on its home screen: a manifest, and the icon as a PNG."""

import functools
import io
import json

from flask import Blueprint, Response
from PIL import Image, ImageDraw

from kismet_table.webui.family_key import FamilyKey

ICON_ENDPOINT = "home_screen.icon"
SIDES = (180, 192, 512)  # pixels: the first for iOS, the others for Android
FELT, IVORY = "#14503f", "#fffaf0"
PIPS = (("#1d1b19", -1), ("#cf1f2e", 0), ("#0c8a4a", 1))
DRAWN_SIDE = 1000


def home_screen_routes(key: FamilyKey) -> Blueprint:
    routes = Blueprint("home_screen", __name__)

    @routes.get("/manifest.webmanifest")
    def manifest() -> Response:
        icons = [
            {"src": f"/icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png", "purpose": "any maskable"}
            for n in SIDES
        ]
        fields = {
            "id": "/",
            "name": "Kismet Table",
            "short_name": "Kismet",
            "start_url": key.link(""),  # iOS may give the icon a cookie jar of its own
            "scope": "/",
            "display": "minimal-ui",  # with no Back button, a download or a printout is a dead end
            "background_color": FELT,
            "theme_color": FELT,
            "icons": icons,
        }
        return Response(json.dumps(fields), mimetype="application/manifest+json")

    @routes.get(f"/icon-<any({', '.join(repr(str(side)) for side in SIDES)}):side>.png")
    def icon(side: str) -> Response:
        headers = {"Cross-Origin-Resource-Policy": "cross-origin"}
        return Response(icon_png(int(side)), mimetype="image/png", headers=headers)

    return routes


@functools.cache
def icon_png(side: int) -> bytes:
    """The die of icon.svg, on felt that fills the square: each system cuts its own shape from it."""
    picture = Image.new("RGB", (DRAWN_SIDE, DRAWN_SIDE), FELT)
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((210, 210, 790, 790), radius=125, fill=IVORY)
    for color, step in PIPS:
        pen.circle((500 + 140 * step, 500 - 140 * step), radius=66, fill=color)
    png = io.BytesIO()
    picture.rotate(10, fillcolor=FELT).resize((side, side), Image.Resampling.LANCZOS).save(png, "PNG")
    return png.getvalue()

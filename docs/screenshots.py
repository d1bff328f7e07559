"""Takes the manual's screenshots: `.venv/bin/python -m docs.screenshots`. It needs Chromium."""

import io
import random
import tempfile
from datetime import date, timedelta
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.browsing import find_chromium, launch
from benchmarks.games import plain_solution, played_game
from docs.animate import OPENING, PLAYERS
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.moves import Roll
from kismet_table.engine.game.throw import Source
from kismet_table.webui.ports import listen
from tests.browser.laptop import running_laptop
from tests.browser.tablet import LANDSCAPE, Tablet

FOLDER = Path(__file__).with_name("pictures")
COLORS = 128
PAPER_GAMES = 24
SEED, SLIPS, HALFWAY = 2, 0.1, 80  # of the whole game: its dice, its share of mistakes, and a move
SMALL_TV = 1280, 720


def shoot(tablet, name, selector=None):
    """Of the screen down to the foot of the last element that `selector` finds, or else of all of it."""
    tablet.page.wait_for_timeout(600)
    picture = Image.open(io.BytesIO(tablet.page.screenshot())).convert("RGB")
    if selector:
        foot = max(
            each.bounding_box()["y"] + each.bounding_box()["height"] for each in tablet.find(selector).all()
        )
        picture = picture.crop((0, 0, picture.width, min(picture.height, round(foot) + 8)))
    picture = picture.quantize(COLORS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    picture.save(FOLDER / f"{name}.png", optimize=True)


def setting_up(laptop, tablet):
    tablet.sees("Keep the score on a tablet")
    shoot(tablet, "start", ".panel")
    laptop.post("/api/camera", source="demo")
    tablet.visit("camera/check")
    tablet.find(".area").wait_for()
    tablet.tap("Roll")
    tablet.sees("It works.")
    shoot(tablet, "check", ".panel")
    tablet.tap("Cancel")
    laptop.post("/api/camera", source="none")


def playing(laptop, tablet):
    laptop.start(*PLAYERS)
    for box, points in OPENING:
        laptop.move("write", box=box, points=points)
    tablet.visit("table")
    laptop.roll("55236")
    tablet.sees("Keep the")
    shoot(tablet, "keypad", ".stage")
    tablet.tap("Why?")
    tablet.find(".sheet").screenshot(path=FOLDER / "why.png")
    tablet.tap("Close")
    laptop.throw("55514", kept="55", doubt=Doubt.COCKED)
    tablet.sees("Not a throw")
    shoot(tablet, "question", ".stage")
    tablet.tap("Not a throw", "Fix a die")
    tablet.find(".sheet").screenshot(path=FOLDER / "fix.png")
    tablet.tap("Close")
    laptop.app.test_client().delete(f"/api/games/{laptop.game['id']}")


def a_whole_game(laptop, tablet):
    def keen(options, chance):
        return options[chance.random() < SLIPS and len(options) > 1]

    laptop.start(*PLAYERS)
    for number, entry in enumerate(played_game(plain_solution(), len(PLAYERS), SEED, keen).entries[1:]):
        if isinstance(entry, Roll):
            laptop.throw("".join(map(str, entry.faces)), "".join(map(str, entry.kept)), source=Source.TRAY)
        else:
            laptop.move("score", box=entry.box)
        if number == HALFWAY:
            tablet.resize(SMALL_TV)
            tablet.join(laptop, host="127.0.0.1", page="/tv")
            shoot(tablet, "tv")
    tablet.resize(LANDSCAPE)
    tablet.join(laptop, host="127.0.0.1").visit(f"review/{laptop.game['id']}")
    tablet.sees("Luckiest roll")
    shoot(tablet, "review")
    laptop.app.test_client().delete(f"/api/games/{laptop.game['id']}")


def looking_back(laptop, tablet):
    chance = random.Random(3)
    for week in range(PAPER_GAMES, 0, -1):
        players = [{"name": name, "total": round(chance.gauss(285, 45))} for name in PLAYERS]
        laptop.post("/api/games/paper", date=str(date.today() - timedelta(weeks=week)), players=players)
    tablet.visit("home")
    tablet.tap("All time")
    tablet.sees(f"{PAPER_GAMES} games")
    shoot(tablet, "standings")


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        listen("127.0.0.1", 0) as listener,
        running_laptop(Path(home), listener, None) as laptop,
        sync_playwright() as playwright,
    ):
        tablet = Tablet(launch(playwright, find_chromium())).join(laptop, host="127.0.0.1")
        for scene in (setting_up, playing, a_whole_game, looking_back):
            scene(laptop, tablet)


if __name__ == "__main__":
    main()

"""Makes the README's animation from the demo: `.venv/bin/python -m docs.animate`. It needs Chromium."""

import io
import tempfile
import time
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.browsing import find_chromium, launch
from benchmarks.serving import served

SCREEN, SHOWN = {"width": 1024, "height": 768}, (800, 600)
TURNS = 2
READING_MS = 1700
COLORS = 160
PLAYERS = ["Grandma", "Mia", "Rob"]
OPENING = [  # written before the film starts, so that the card is not bare
    ("sixes", 24), ("flush", 35), ("straight", 30), ("full_house", 37), ("fours", 12), ("fives", 15),
    ("treys", 9), ("three_of_a_kind", 23), ("four_of_a_kind", 47), ("yarborough", 22),
]  # fmt: skip


def film(page, table):
    """Pictures of the page, each with the milliseconds for which it stays."""

    def shot(milliseconds):
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        return picture.resize(SHOWN, Image.Resampling.LANCZOS), milliseconds

    for _ in range(TURNS):
        for roll in (1, 2, 3):
            yield shot(900)
            page.locator(".roll").click()
            deadline = time.monotonic() + 10
            while table.state()["game"]["roll"] < roll and time.monotonic() < deadline:
                yield shot(130)
            best = table.until(lambda state: state["advice"])["advice"]["options"][0]
            page.wait_for_timeout(700)
            yield shot(READING_MS)
            if "box" in best:
                table.move("score", box=best["box"])
                page.wait_for_timeout(700)
                break
            if (hold := page.locator(".answers .primary")).count():
                hold.click()
                page.wait_for_timeout(500)
    yield shot(READING_MS)


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        served(Path(home), "--camera", "demo") as table,
        sync_playwright() as playwright,
    ):
        table.finish_solving()
        table.call("/api/games", {"players": PLAYERS})
        table.until(lambda state: state["camera"]["state"] == "waiting")
        table.call("/api/camera/roll", {})  # which makes it the demo's game
        table.until(lambda state: state["game"]["roll"])
        for box, points in OPENING:
            table.move("write", box=box, points=points)
        page = launch(playwright, find_chromium()).new_page(viewport=SCREEN, reduced_motion="reduce")
        page.goto(f"http://127.0.0.1:{table.port}/")
        page.locator(".roll").wait_for()
        pictures, durations = zip(*film(page, table), strict=True)
    # One palette for all, so that a frame holds only what changed.
    sheet = Image.new("RGB", (SHOWN[0], SHOWN[1] * len(pictures)))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (0, place * SHOWN[1]))
    palette = sheet.quantize(COLORS, Image.Quantize.FASTOCTREE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    first.save(
        Path(__file__).parent / "pictures/play.gif",
        save_all=True,
        append_images=rest,
        duration=durations,
        loop=0,
    )


if __name__ == "__main__":
    main()

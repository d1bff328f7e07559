"""The family's screens with 500 and 5,000 games, and importing 1,000 and 10,000.

The games are seeded, of four players, and on paper but for the latest 120, so that a progress chart is full.
Chromium opens each screen over loopback, and times it on its own clock from the tap to the content.
"""

import io
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from functools import partial
from itertools import cycle
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.browsing import HOST, find_chromium, launch
from benchmarks.history import FAMILY, PLAYERS, played_logs
from benchmarks.serving import Served, served
from kismet_table.scorekeeper.storage.archive import pack
from kismet_table.scorekeeper.storage.saved import StoredGame

PLAYED = 120
RUNS = 5
OPEN = """([address, content, waiting]) => new Promise((resolve) => {
    const started = performance.now();
    new MutationObserver((changes, observer) => {
        if (!document.querySelector(content)) return;
        if (waiting && document.body.textContent.includes(waiting)) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now() - started));
    }).observe(document.body, { childList: true, characterData: true, subtree: true });
    location.hash = address;
})"""


def sheet(games: int) -> bytes:
    """With a row for each person and game, and dates as Germany writes them."""
    rng, rows = random.Random(games), ["Date;Game;Player;Total"]
    for game in range(games):
        day = date(1985, 1, 1) + timedelta(game)
        rows += (f"{day:%d.%m.%Y};1;{name};{rng.randint(150, 450)}" for name in rng.sample(FAMILY, PLAYERS))
    return "\r\n".join(rows).encode()


def backup() -> bytes:
    logs, first = cycle(played_logs()), datetime(2020, 1, 1, tzinfo=UTC)
    games = (StoredGame((first + timedelta(day)).isoformat(), moves=next(logs)) for day in range(PLAYED))
    pack(file := io.BytesIO(), games, (), {}, (), "")
    return file.getvalue()


def sending(table: Served, path: str, file: bytes) -> float:
    started = time.perf_counter()
    status, answer = table.call(path, file, **{"Content-Type": "application/octet-stream"})
    assert status == 200, answer
    return time.perf_counter() - started


def opening(page: Page, address: str, content: str, waiting: str = "") -> float:
    """In milliseconds."""
    page.evaluate(OPEN, ["#import", "input[type=file]", ""])
    return float(page.evaluate(OPEN, [address, content, waiting]))


def time_screens(table: Served, page: Page) -> None:
    def report(name: str, milliseconds: Callable[[], float]) -> None:
        runs = [milliseconds() for _ in range(RUNS)]
        print(f"  {name}: {runs[0]:.0f} ms at first, and then {statistics.median(runs[1:]):.0f} ms")

    page.goto(f"http://{HOST}:{table.port}/?key={table.key}")
    page.locator(".card").wait_for()
    latest = next(game["id"] for game in table.call("/api/games")[1]["games"] if game["over"])
    report("The home, for all time", partial(opening, page, "#home", ".league"))
    report("Past games", partial(opening, page, "#history", ".games"))
    report("An ending", partial(opening, page, f"#card/{latest}", ".memories"))
    report("A person's page", partial(opening, page, "#person/Ann", ".portrait"))
    report("With the first of its points given away", partial(opening, page, "#person/Bo", ".bar"))
    report(
        "With all of them, not worked out ahead", partial(opening, page, "#person/Cy", ".bar", "Looking back")
    )
    report("A review", partial(opening, page, f"#review/{latest}", ".terms"))


def main() -> None:
    program, played = find_chromium() or sys.exit("This benchmark needs Chromium on the PATH."), backup()
    for games in (1_000, 10_000):
        with tempfile.TemporaryDirectory() as home, served(Path(home)) as table:
            table.finish_solving()
            paths = ("/api/import/preview", "/api/import", "/api/import")
            preview, first, again = (sending(table, path, sheet(games)) for path in paths)
            print(f"Importing {games:,} games: {first:.1f} s (preview {preview:.1f}, again {again:.1f})")
    for games in (500, 5_000):
        with (
            tempfile.TemporaryDirectory() as home,
            served(Path(home)) as table,
            sync_playwright() as browsers,
        ):
            table.finish_solving()
            sending(table, "/api/import", sheet(games - PLAYED))
            sending(table, "/api/restore", played)
            print(f"With {games:,} games (target: 300 ms):")
            time_screens(table, launch(browsers, program).new_page(viewport={"width": 1024, "height": 768}))


if __name__ == "__main__":
    main()

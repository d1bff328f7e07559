"""How soon a move made on one device shows on another.

A real server runs on loopback, and two Chromium pages join it as tablets do. On the first, four players tap
in rolls and score them, with advice and chances being worked out. Each move is timed, on the browser's own
clock, from the end of its answer on the first page until the second page's card has changed. The pauses
between moves are random, so that they fall anywhere between two polls. A home's Wi-Fi adds one round trip.
"""

import random
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.browsing import HOST, find_chromium, launch
from benchmarks.serving import Served, served, spread

TURNS = 40
PAUSE_MS = (150, 450)

NOTE_THE_ANSWER = """() => {
    window.noted = new Promise((resolve) => new PerformanceObserver((list, observer) => {
        const move = list.getEntries().find(({ name }) => name.endsWith("/api/moves"));
        if (!move) return;
        observer.disconnect();
        resolve(performance.timeOrigin + move.responseEnd);
    }).observe({ type: "resource" }));
}"""
NOTE_THE_CHANGE = """() => {
    const card = document.querySelector(".card");
    const previews = () => card.querySelectorAll(".preview").length;
    const before = previews();
    window.noted = new Promise((resolve) => new MutationObserver((changes, observer) => {
        if (previews() === before) return;
        observer.disconnect();
        resolve(performance.timeOrigin + performance.now());
    }).observe(card, { childList: true, subtree: true }));
}"""


def join(browser: Browser, table: Served) -> Page:
    page = browser.new_context(viewport={"width": 1024, "height": 768}).new_page()
    page.goto(f"http://{HOST}:{table.port}/?key={table.key}")
    page.locator(".card").wait_for()
    return page


def score(page: Page, table: Served) -> None:
    game = table.state()["game"]
    box = max(game["card"], key=lambda box: game["previews"].get(box["id"], -1))
    name = f"Score {game['previews'][box['id']]} in {box['label']}"
    page.locator(f'[aria-label="{name}"], [aria-label="{name}, suggested"]').press("Enter")
    if box["id"] in game["confirm"]:
        page.locator(".sheet .primary").press("Enter")


def lag(mover: Page, onlooker: Page, move: Callable[[], None]) -> float:
    """In seconds. It is zero where the onlooker heard of the move before the mover did."""
    mover.evaluate(NOTE_THE_ANSWER)
    onlooker.evaluate(NOTE_THE_CHANGE)
    move()
    return max(0.0, float(onlooker.evaluate("noted") - mover.evaluate("noted")) / 1000)


def time_moves(table: Served, mover: Page, onlooker: Page) -> list[float]:
    chance, seconds = random.Random(1), []
    for _ in range(TURNS):
        roll = partial(mover.keyboard.type, "".join(chance.choices("123456", k=5)))
        for move in (roll, partial(score, mover, table)):
            mover.wait_for_timeout(chance.uniform(*PAUSE_MS))
            seconds.append(lag(mover, onlooker, move))
    return seconds


def main() -> None:
    program = find_chromium() or sys.exit("This benchmark needs Chromium on the PATH.")
    with tempfile.TemporaryDirectory() as home, served(Path(home)) as table, sync_playwright() as playwright:
        table.finish_solving()
        table.call("/api/games", {"players": ["Ann", "Bo", "Cy", "Di"]})
        browser = launch(playwright, program)
        seconds = time_moves(table, join(browser, table), join(browser, table))
    print(f"{len(seconds)} moves show on a second device in a {spread(seconds)} (target: 300 ms)")


if __name__ == "__main__":
    main()

"""A phone as the camera: its frames a second, its bandwidth, and how soon a throw becomes a roll.

Chromium is the phone. It films a drawn 720p table with sensor noise, and sends over HTTPS on loopback to a
real table. "Slow Wi-Fi" is Chromium's own throttle. Browser and table share this computer, so run it idle.
"""

import random
import statistics
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from playwright.sync_api import CDPSession, Page, sync_playwright

from benchmarks.browsing import HOST, find_chromium
from benchmarks.handset import FakeLens, launch_with, pass_the_warning
from benchmarks.serving import Served, served, spread
from kismet_table.engine.game.dice import DICE, FACES, ascending
from kismet_table.vision.cameras.camera import Shot
from kismet_table.vision.render.surfaces import felt
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import View
from training.play import lens as optics
from training.play.film import Film
from training.play.stage import TrueThrow

VIEW = View(1280, 720, edge=76, tilt=0.15)
RATE = 20  # of the clip, in frames a second
NOISE = 4.0  # levels of 255
THROWS = 10
NETWORKS = {"Loopback": (0, -1.0), "Slow Wi-Fi": (40, 3e6 / 8)}  # milliseconds, and bytes a second
NOTE_FRAMES = """
    window.sent = [];
    const { open, send } = XMLHttpRequest.prototype;
    XMLHttpRequest.prototype.open = function (method, address) {
        this.filmed = new URL(address, location).searchParams.get("time");
        open.call(this, method, address);
    };
    XMLHttpRequest.prototype.send = function (jpeg) {
        // The page's clock jumps by hundreds of seconds to mark a break.
        this.onload = () => sent.push([jpeg.length, (performance.now() / 1000 - this.filmed + 1000) % 100]);
        send.call(this, jpeg);
    };
"""


@dataclass
class Traffic:
    seconds: float
    sizes: list[int]
    delays: list[float]

    def __str__(self) -> str:
        rate, size = len(self.sizes) / self.seconds, statistics.mean(self.sizes)
        return f"{rate:.1f} frames a second of {size / 1000:.0f} KB, {8 * rate * size / 1e6:.1f} Mbit/s"


def traffic_during(shots: list[Shot], lens: FakeLens, page: Page) -> Traffic:
    page.evaluate("sent.length = 0")
    began = time.monotonic()
    lens.play(shots)
    sizes, delays = zip(*page.evaluate("sent"), strict=True)
    return Traffic(time.monotonic() - began, list(sizes), list(delays))


def page_work(devtools: CDPSession) -> float:
    """The CPU-seconds of the page's own thread."""
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))


def looped(shots: list[Shot], seconds: float) -> list[Shot]:
    return [Shot(n / RATE, shots[n % len(shots)].frame) for n in range(round(seconds * RATE))]


def filmed_throw(seed: int) -> tuple[list[Shot], TrueThrow]:
    """Each differs, since dice that come back to the same places and faces look only moved."""
    film = Film(seed, Tabletop(VIEW, felt(np.random.default_rng(1), VIEW)), optics.Lens(RATE, NOISE))
    faces = random.Random(seed).choices(FACES, k=DICE)
    film.throw(faces, rest=1.5)
    film.pick_up(faces)
    return list(film.shots()), film.throws[0]


def roll_delay(table: Served, lens: FakeLens, shots: list[Shot], throw: TrueThrow) -> float | None:
    """Seconds from the dice at rest until they are the roll, or None if they do not become it unasked."""
    table.call("/api/games", {"players": ["Ann"]})
    playing, began, delay = threading.Thread(target=lens.play, args=(shots,)), time.monotonic(), None
    playing.start()
    while playing.is_alive():
        if delay is None and ascending(table.state()["game"]["faces"]) == throw.faces:
            delay = time.monotonic() - began - throw.rest
        time.sleep(0.02)
    return delay


def main() -> None:
    shots, throw = filmed_throw(0)
    rest = throw.rest
    moving, still = looped(shots[round(RATE * (rest - 0.6)) : round(RATE * rest)], 8), looped(shots[:7], 8)
    with (
        tempfile.TemporaryDirectory() as home,
        served(Path(home), "--secure-port", "0") as table,
        sync_playwright() as playwright,
    ):
        table.finish_solving()
        lens = FakeLens(Path(home), shots[0].frame, RATE)
        browser = launch_with(lens, playwright.chromium, find_chromium())
        page = browser.new_context(viewport={"width": 640, "height": 360}, permissions=["camera"]).new_page()
        page.add_init_script(NOTE_FRAMES)
        page.goto(f"http://{HOST}:{table.port}/camera?key={table.key}")
        pass_the_warning(page)
        page.get_by_role("button", name="Start").click()
        table.until(lambda state: state["camera"]["state"] == "waiting")
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        for network, (latency, speed) in NETWORKS.items():
            limits = {"latency": latency, "uploadThroughput": speed, "downloadThroughput": speed}
            devtools.send("Network.emulateNetworkConditions", {"offline": False, **limits})
            worked = page_work(devtools)
            busy = traffic_during(moving, lens, page)
            each = (page_work(devtools) - worked) / len(busy.sizes)
            lens.play(still[: 4 * RATE])
            print(f"{network}, while dice move: {busy}, {1000 * each:.0f} ms of the page's CPU each")
            print(f"{network}, while nothing moves: {traffic_during(still, lens, page)}")
            print(f"{network}, from filming a frame to the table's answer: {spread(busy.delays)}")
            delays = (roll_delay(table, lens, *filmed_throw(seed)) for seed in range(1, THROWS + 1))
            rolls = [delay for delay in delays if delay is not None]
            late = f", a median {statistics.median(rolls):.2f} s after they came to rest" if rolls else ""
            print(f"{network}: {len(rolls)} of {THROWS} throws became the right roll{late}")
        browser.close()


if __name__ == "__main__":
    main()

"""A whole game in WebKitGTK, run by `.ci/webkit`. Playwright cannot drive it, so this speaks WebDriver."""

import contextlib
import http.client
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

from PIL import ImageGrab

from benchmarks.browsing import HOST
from benchmarks.serving import PATIENCE, served
from kismet_table.webui.ports import listen
from tests.browser.laptop import GOOD_GAME
from tests.browser.tablet import CUT_OFF, DOUBLE_TAP_SECONDS, LANDSCAPE, PHONE
from tests.solved import SOLVED_FOLDER, solved
from tests.waiting import eventually

SCREENS = ("card/1", "review/1", "turns/1", "history", "people", "help", "settings", "camera", "tray", "new")
NOTE_FAULTS = """
    window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => faults.push(`blocked ${event.blockedURI}`));
"""


class Refused(Exception):
    pass


class WebKit:
    def __init__(self, port, shots):
        self._port, self._shots, self._session = port, shots, "/session"
        program = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
        wanted = {"webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]}}
        self._session += "/" + self.tell("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def tell(self, command, method="POST", **body):
        with contextlib.closing(
            http.client.HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)
        ) as link:
            link.request(method, self._session + command, json.dumps(body) if method == "POST" else None)
            answer = link.getresponse()
            value = json.load(answer)["value"]
        if answer.status != 200:
            raise Refused(value)
        return value

    def run(self, script, *arguments):
        return self.tell("/execute/sync", script=script, args=arguments)

    def open(self, address):
        self.tell("/url", url=address)
        self.run(NOTE_FAULTS)

    def resize(self, size):
        self.tell("/window/rect", x=0, y=0, width=size[0], height=size[1])

    def use(self, path, action="click", **body):
        """Waits for an element to be there and within reach, since a redraw may replace it."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                (element,) = self.tell("/element", using="xpath", value=path).values()
                return self.tell(f"/element/{element}/{action}", **body)
            except Refused as refusal:
                if time.monotonic() > deadline:
                    raise Refused(path) from refusal
                time.sleep(0.2)

    def tap(self, name):
        time.sleep(DOUBLE_TAP_SECONDS)
        self.use(f'//*[self::button or self::a][starts-with(@aria-label, "{name}") or .="{name}"]')

    def texts(self, selector):
        time.sleep(0.1)  # or waiting would keep the page too busy to draw
        return self.run(
            "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)", selector
        )

    def sees(self, selector, text=""):
        eventually(lambda: any(text in each for each in self.texts(selector)))

    def look(self, name):
        time.sleep(1)  # for what the screen fetches, and for its animations
        if self._shots:
            self._shots.mkdir(exist_ok=True)
            # Of the whole screen, because the driver's own screenshots may hang.
            ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).save(self._shots / f"{name.replace('/', '-')}.png")
        faults = self.run("return faults") + self.run(f"return ({CUT_OFF})('body')") + self.texts(".splash")
        assert not faults, (name, faults)
        print(f"{name}: no script error, and no word cut off", flush=True)


@contextlib.contextmanager
def webkit(scratch, shots):
    with listen("127.0.0.1", 0) as free:
        port = free.getsockname()[1]
    (scratch / "hosts").write_text(f"127.0.0.1 {HOST} localhost\n")
    settings = {
        "LD_PRELOAD": "libnss_wrapper.so",
        "NSS_WRAPPER_HOSTS": str(scratch / "hosts"),
        "no_proxy": "*",
    }
    command = ["WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(command, env=os.environ | settings, stderr=subprocess.DEVNULL) as driver:
        try:
            eventually(lambda: is_open(port))
            browser = WebKit(port, shots)
            try:
                yield browser
            except BaseException:
                with contextlib.suppress(AssertionError):
                    browser.look("failure")
                raise
            finally:
                browser.tell("", "DELETE")
        finally:
            driver.terminate()


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def score(browser, table, box):
    game = table.state()["game"]
    label = next(each["label"] for each in game["card"] if each["id"] == box)
    name = f"Score {game['previews'][box]} in {label}"
    time.sleep(DOUBLE_TAP_SECONDS)
    browser.use(f'//*[@aria-label="{name}" or @aria-label="{name}, suggested"]')
    if box in game["confirm"]:
        browser.tap(f"Yes, fill {label}")
    eventually(lambda: not browser.texts(".preview"))


def play(browser, table):
    """Ann's dice go through the demo's camera, and Bo types his in or writes a box."""
    for name in ("Ann", "Bo"):
        browser.use('//input[@placeholder="Type a name"]', "value", text=name)
        browser.tap("Add")
        browser.sees(".seat", name)
    browser.look("seating")
    browser.tap("Start the game")
    for turn, (digits, box) in enumerate(GOOD_GAME):
        browser.sees("h1", "Ann")
        browser.sees(".lamp.is-waiting")
        time.sleep(DOUBLE_TAP_SECONDS)
        browser.use('//button[contains(@class, " roll")]')
        browser.sees(".preview, .question")
        if browser.texts(".question"):
            browser.use('//*[contains(@class, "choice") and contains(@class, "primary")]')
            browser.sees(".preview")
        if turn == 1:
            browser.sees(".advice")
            browser.sees(".view image")
            look_in_both_sizes(browser, "turn")
        previews = table.state()["game"]["previews"]
        score(browser, table, max(previews, key=previews.get))

        browser.sees("h1", "Bo")
        time.sleep(DOUBLE_TAP_SECONDS)
        if box == "straight":
            browser.tap("Write in Straight")
            time.sleep(DOUBLE_TAP_SECONDS)
            browser.use('//*[@class="numbers"]/button[.="30"]')
        else:
            browser.use("//body", "value", text=digits)
            browser.sees(".preview")
            score(browser, table, box)
    totals = [player["total"] for player in table.state()["game"]["players"]]
    assert totals[1] == 438
    browser.sees(".result", str(max(totals)))
    assert browser.texts(".standing .total") == [str(total) for total in totals]
    look_in_both_sizes(browser, "result")


def look_in_both_sizes(browser, name):
    for device, size in (("phone", PHONE), ("tablet", LANDSCAPE)):
        browser.resize(size)
        browser.look(f"{name}-{device}")


def main(scratch, shots=None):
    solved()
    shutil.copytree(SOLVED_FOLDER, scratch / "solved")
    seeded = (sys.executable, "-m", "tests.seeded")
    with served(scratch, "--demo", command=seeded) as table, webkit(scratch, shots) as browser:
        browser.resize(LANDSCAPE)
        browser.open(f"http://{HOST}:{table.port}/?key={table.key}")
        assert not browser.run("return isSecureContext")
        play(browser, table)
        for screen in SCREENS:
            browser.run("location.hash = arguments[0]", screen)
            look_in_both_sizes(browser, screen)

        browser.open(f"http://{HOST}:{table.port}/tv")
        browser.sees(".tv")
        browser.look("tv")

        browser.open(f"http://127.0.0.1:{table.port}/")
        for name in ("Menu", "Stop the table", "Stop it"):
            browser.tap(name)
        browser.sees(".sheet", "The table has stopped")
        assert table.process.wait(PATIENCE) == 0
        browser.look("stopped")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

"""Plays a drawn film to a filming page in step with it, so that a busy machine drops no frame of a throw.

The page's clock is held, and moves on by one frame once the table has taken the frame before.
"""

import time

import cv2

from kismet_table.vision.cameras import phone
from tests.waiting import PATIENCE
from training.play.film import Film

STEPPED_CLOCK = """{
    const real = performance.now.bind(performance), { send } = XMLHttpRequest.prototype;
    const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const canvas = new OffscreenCanvas(160, 90).getContext("2d", { willReadFrequently: true });
    let held = null, lag = 0, underWay = 0, shown = null;
    const look = () => {
        canvas.drawImage(document.querySelector("video"), 0, 0, 160, 90);
        return canvas.getImageData(0, 0, 160, 90).data.reduce((sum, value) => (31 * sum + value) | 0);
    };
    performance.now = () => held ?? real() - lag;
    XMLHttpRequest.prototype.send = function (body) {
        underWay += 1;
        this.addEventListener("loadend", () => (underWay -= 1));
        send.call(this, body);
    };
    window.clock = {
        hold: () => ([held, shown] = [performance.now(), look()]),
        release: () => ([lag, held] = [real() - held, null]),
        skip: (ms) => (lag -= ms),
        async step(ms, changed) {
            for (let tries = 0; changed && look() === shown && tries < 500; tries += 1) await pause(20);
            [held, shown] = [held + ms, look()];
            await pause(65);  // one of the page's ticks
            while (underWay) await pause(5);
        },
    };
}"""
PLAINLY_CHANGED = 2000  # levels of 255, summed over a frame


def keep_pace(monkeypatch):
    """The table answers a frame only once it has taken it, and never gives a slow phone up for lost."""
    receive = phone.Phone.receive

    def receive_and_wait(self, *frame, **asking):
        receive(self, *frame, **asking)
        deadline = time.monotonic() + 3  # as long as the page waits
        while self._newest and time.monotonic() < deadline:
            time.sleep(0.005)

    monkeypatch.setattr(phone.Phone, "receive", receive_and_wait)
    monkeypatch.setattr(phone, "LOST_AFTER", PATIENCE / 2)


class Clip:
    def __init__(self, lens, page):
        self.film, self._lens, self._page, self._played = Film(1), lens, page, 1

    def play(self):
        """As far as the film has been scripted."""
        frames = [shot.frame for shot in self.film.shots()]
        self._page.evaluate("clock.hold()")
        for before, frame in zip(frames[self._played - 1 :], frames[self._played :], strict=False):
            self._lens.show(frame)
            changed = cv2.norm(before, frame, cv2.NORM_L1) > PLAINLY_CHANGED
            self._page.evaluate("(step) => clock.step(...step)", [1000 / self.film.lens.rate, changed])
        self._page.evaluate("clock.release()")
        self._played = len(frames)

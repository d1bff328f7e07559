"""Chromium as a phone whose camera sees what we show it, for the benchmarks and the tests."""

import time
from collections.abc import Iterable
from pathlib import Path

import cv2
from playwright.sync_api import Browser, BrowserType, Page

from benchmarks.browsing import FRUGAL, HOST, QUIET
from kismet_table.vision.cameras.camera import Shot
from kismet_table.vision.pictures import Frame


class FakeLens:
    """Chromium's fake camera plays a file in a loop, and reads it anew each time round.

    This file holds one frame, so overwriting it plays a clip, which can stop for as long as a player thinks.
    """

    def __init__(self, folder: Path, first: Frame, rate: int = 30) -> None:
        height, width = first.shape[:2]
        self.file = folder / "lens.y4m"
        self._head = f"YUV4MPEG2 W{width} H{height} F{rate}:1 Ip A1:1 C420mpeg2\nFRAME\n".encode()
        self.file.write_bytes(self._head)
        self.show(first)

    def show(self, frame: Frame) -> None:
        with self.file.open("r+b") as file:
            file.write(self._head + cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420).tobytes())

    def play(self, shots: Iterable[Shot]) -> None:
        zero = None
        for shot in shots:
            zero = time.monotonic() - shot.time if zero is None else zero
            time.sleep(max(0.0, zero + shot.time - time.monotonic()))
            self.show(shot.frame)


def launch_with(lens: FakeLens, chromium: BrowserType, program: str | None) -> Browser:
    camera = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={lens.file}"]
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP *.local 127.0.0.1", *camera, *QUIET, *FRUGAL]
    return chromium.launch(executable_path=program, args=flags)


def pass_the_warning(page: Page) -> None:
    """From the page that pictures the way, through Chromium's real warning."""
    page.get_by_role("link", name="Go on to the warning").click()
    page.get_by_role("button", name="Advanced").click()
    page.get_by_role("link", name=f"Proceed to {HOST} (unsafe)").click()
    page.wait_for_url(f"https://{HOST}:*/**")

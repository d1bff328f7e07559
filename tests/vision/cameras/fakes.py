"""Webcams that misbehave as real ones are reported to."""

import threading
import time
from types import SimpleNamespace

import cv2
import numpy as np

from kismet_table.vision.cameras import link, webcam


def view_of(seed):
    return cv2.resize(np.random.default_rng(seed).integers(0, 255, (9, 16, 3), np.uint8), (160, 90))


class Device:
    def __init__(self, model="USB Camera", picture=None, gives_frames=True, rate=30):
        self.model, self.gives_frames, self.rate = model, gives_frames, rate
        self.picture = view_of(0) if picture is None else picture
        self.plugged = True
        self.open = False
        self.settings = {}


class FakeCapture:
    def __init__(self, device):
        self.device = device
        if device:
            device.open = True

    def isOpened(self):  # noqa: N802
        return self.device is not None

    def set(self, key, value):
        self.device.settings[key] = value

    def get(self, key):
        return self.device.rate if key == cv2.CAP_PROP_FPS else 0

    def read(self):
        time.sleep(0.002)  # a real read blocks until the next frame
        working = self.device.plugged and self.device.gives_frames
        return (True, self.device.picture.copy()) if working else (False, None)

    def release(self):
        if self.device:
            self.device.open = False


class Computer:
    """Stands in for the system's cameras."""

    def __init__(self, monkeypatch, folder, platform="linux"):
        self.devices, self.openings, self.folder = {}, [], folder
        real = cv2.VideoCapture

        def capture(source, *arguments):
            if not isinstance(source, int):
                return real(source, *arguments)
            self.openings.append((source, *arguments, threading.current_thread()))
            return FakeCapture(self.devices.get(source))

        monkeypatch.setattr(cv2, "VideoCapture", capture)
        monkeypatch.setattr(webcam, "LINUX_DEVICES", folder)
        monkeypatch.setattr(webcam, "sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr(link, "RETRY_AFTER", 0.0)

    def plug(self, index, device):
        self.devices[index], device.plugged = device, True
        (self.folder / f"video{index}").mkdir(parents=True, exist_ok=True)
        (self.folder / f"video{index}" / "name").write_text(f"{device.model}\n")
        return device

    def unplug(self, index):
        (self.folder / f"video{index}" / "name").unlink()
        device = self.devices.pop(index)
        device.plugged = False
        return device

"""Webcams that misbehave as real ones are reported to."""

import ctypes
import threading
import time
from types import SimpleNamespace

import cv2
import numpy as np

from kismet_table.vision.cameras import looking, webcam
from kismet_table.vision.cameras.camera import CameraSource


def view_of(seed):
    return cv2.resize(np.random.default_rng(seed).integers(0, 255, (9, 16, 3), np.uint8), (160, 90))


def jpeg_of(frame):
    return cv2.imencode(".jpg", frame)[1].tobytes()


def looks_like(frame, view):
    return frame.shape == view.shape and np.abs(frame.astype(int) - view).mean() < 10


class Device:
    def __init__(self, model="USB Camera", picture=None, gives_frames=True):
        self.model, self.gives_frames = model, gives_frames
        self.picture = view_of(0) if picture is None else picture
        self.plugged = True
        self.open = False
        self.settings = {}


class FakeCapture:
    def __init__(self, device, back_end):
        self.device, self.back_end = device, back_end
        if device:
            device.open = True

    def isOpened(self):  # noqa: N802
        return self.device is not None

    def set(self, key, value):
        if self.back_end == cv2.CAP_DSHOW:  # it reopens the device, in the default format
            self.device.settings.pop(cv2.CAP_PROP_FOURCC, None)
        self.device.settings[key] = value

    def read(self):
        time.sleep(0.002)  # a real read blocks until the next frame
        working = self.device and self.device.plugged and self.device.gives_frames
        return (True, self.device.picture.copy()) if working else (False, None)

    def release(self):
        if self.device:
            self.device.open = False


class Computer:
    """Stands in for the system's cameras."""

    def __init__(self, monkeypatch, folder, platform="linux", tells_names=True):
        self.devices, self.openings, self.folder = {}, [], folder
        self.allowed = True
        self.heard_of = {}  # macOS lists only the cameras that its run loop has heard of
        real = cv2.VideoCapture

        def capture(source, *arguments):
            if not isinstance(source, int):
                return real(source, *arguments)
            self.openings.append((source, *arguments, threading.current_thread()))
            return FakeCapture(self.devices.get(source) if self.allowed else None, *arguments)

        def run_loop(*_):
            self.heard_of = dict(self.devices)

        def listing(back_end):
            known = self.heard_of if platform == "darwin" else self.devices
            return [SimpleNamespace(cam_idx=n, cam_name=each.model) for n, each in known.items()]

        macos = SimpleNamespace(**vars(ctypes))
        macos.CDLL = lambda _: SimpleNamespace(CFRunLoopRunInMode=run_loop)
        macos.c_void_p = SimpleNamespace(in_dll=lambda *_: None)
        monkeypatch.setattr(webcam, "ctypes", macos)
        monkeypatch.setattr(cv2, "VideoCapture", capture)
        monkeypatch.setattr(webcam, "LINUX_DEVICES", folder)
        monkeypatch.setattr(cv2.videoio_registry, "enumerateDevices", tells_names and listing, raising=False)
        for module in (webcam, looking):
            monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr(CameraSource, "retry_after", 0.0)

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

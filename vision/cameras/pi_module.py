"""A Raspberry Pi's camera module. It gives OpenCV no frames, so we read what the Pi's own program films."""

import functools
import os
import shutil
import subprocess
from subprocess import DEVNULL, PIPE

from kismet_table.vision.cameras.camera import Camera, CameraError, CameraSource
from kismet_table.vision.cameras.jpegs import JpegCapture
from kismet_table.vision.cameras.live import FRAME_RATE, HEIGHT, WIDTH, LiveCamera

PROGRAMS = ("rpicam-vid", "libcamera-vid")  # the second is its name before Raspberry Pi OS 12
OPTIONS = (
    f"--codec mjpeg --quality 85 --width {WIDTH} --height {HEIGHT} --framerate {FRAME_RATE} "
    "--timeout 0 --nopreview --flush --output -"
)


class PiModule(CameraSource):
    text = "pi"
    name = "Raspberry Pi camera"

    def open(self) -> Camera:
        program = next(filter(None, map(shutil.which, PROGRAMS)), None)
        if program is None:
            raise CameraError(
                "A Raspberry Pi's camera module needs the program rpicam-vid: "
                "run `sudo apt install rpicam-apps`."
            )
        try:
            process = subprocess.Popen(
                [program, *OPTIONS.split()], stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL
            )
        except OSError as error:
            raise CameraError(f"{program} will not start: {error.strerror}.") from None
        return _Filming(process)


class _Filming(LiveCamera):
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout
        self._process = process
        capture = JpegCapture(functools.partial(os.read, process.stdout.fileno()), process.stdout.close)
        super().__init__(
            lambda: capture,
            silent="The camera module gives no picture. Check its ribbon, and that no other program uses it.",
            lost="The camera module has stopped. Check its ribbon.",
        )

    def close(self) -> None:
        self._process.kill()  # first, because a program that hangs would keep the thread in its read
        self._process.wait()
        super().close()

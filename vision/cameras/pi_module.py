"""A Raspberry Pi's camera module. It gives OpenCV no frames, so we read what the Pi's own program films."""

import functools
import os
import shutil
import subprocess
from subprocess import DEVNULL, PIPE

from kismet_table.vision.cameras import webcam
from kismet_table.vision.cameras.camera import Camera, CameraError, CameraSource
from kismet_table.vision.cameras.jpegs import JpegCapture
from kismet_table.vision.cameras.live import FRAME_RATE, HEIGHT, WIDTH, LiveCamera

PROGRAM = "rpicam-vid"
OPTIONS = (
    f"--codec mjpeg --quality 85 --width {WIDTH} --height {HEIGHT} --framerate {FRAME_RATE} "
    "--timeout 0 --nopreview --flush --output -"
)
# For 720p, Camera Module 3 would read only the middle of its sensor. This mode would slow the older ones.
MODULE_3, WHOLE_VIEW = "imx708", ("--mode", "2304:1296")


class PiModule(CameraSource):
    text = "pi"
    name = "Raspberry Pi camera"

    def open(self) -> Camera:
        program = shutil.which(PROGRAM)
        if program is None:
            raise CameraError(
                "A Raspberry Pi's camera module needs the program rpicam-vid: "
                "run `sudo apt install rpicam-apps`."
            )
        view = WHOLE_VIEW if _is_module_3() else ()
        try:
            process = subprocess.Popen(
                [program, *view, *OPTIONS.split()], stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL
            )
        except OSError as error:
            raise CameraError(f"{program} will not start: {error.strerror}.") from None
        return _Filming(process)


def _is_module_3() -> bool:
    return any(MODULE_3 in name.read_text() for name in webcam.LINUX_DEVICES.glob("v4l-subdev*/name"))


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

"""Opens videos and streams. OpenCV's wheels for Intel Macs and for Windows on Arm may come without FFmpeg."""

from collections.abc import Sequence

import cv2

MISSING = "the OpenCV that was built for this computer has no FFmpeg"


def has_ffmpeg() -> bool:
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)


def capture_of(source: str, options: Sequence[int] = ()) -> cv2.VideoCapture:
    """Without FFmpeg, the system's own decoder may still know the format."""
    if has_ffmpeg():
        return cv2.VideoCapture(source, cv2.CAP_FFMPEG, options)
    return cv2.VideoCapture(source)

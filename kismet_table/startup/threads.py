"""How many threads NumPy and OpenCV may use."""

import os
import sys

VARIABLES = ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM")


def keep_libraries_to_one_thread() -> None:
    """Our arrays are small, so more threads only spin between them. Call it before either loads."""
    for variable in VARIABLES:
        os.environ.setdefault(variable, "1")


def remind_opencv() -> None:
    """Call it after imports. On Windows, OpenCV reads its variable only when told to use its default."""
    if cv2 := sys.modules.get("cv2"):
        cv2.setNumThreads(-1)

"""How many threads NumPy and OpenCV may use."""

import os

VARIABLES = ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM")


def keep_libraries_to_one_thread() -> None:
    """Our arrays are small, so more threads only spin between them. Call it before either loads."""
    for variable in VARIABLES:
        os.environ.setdefault(variable, "1")

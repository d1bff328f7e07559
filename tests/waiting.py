import time

import pytest

PATIENCE = 60  # seconds; only a failing test waits this long


def eventually(condition):
    """The first true value of `condition()`, for what happens in another thread or process."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"still false after {PATIENCE} s")
        time.sleep(0.01)
    return value

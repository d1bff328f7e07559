"""Importing is most of the time that a command takes to start."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def quick_imports() -> Iterator[None]:
    """What an import makes lives as long as the process, so the garbage collector need never search it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()

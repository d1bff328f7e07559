"""The manners of a process that is left running: one to a folder, and quick to stop."""

import contextlib
import os
import signal
import socket
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import filelock

from kismet_table.engine.errors import KismetError
from kismet_table.home import LOCK_FILE

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
GRACE = 1.5  # seconds
LAST_ANSWER = 0.3  # seconds for a page to hear that its request to stop was taken


class AlreadyRunning(KismetError):
    """Another process has the folder."""


@contextlib.contextmanager
def only_copy(folder: Path) -> Iterator[None]:
    """The system drops the lock however the process ends, so a crash never leaves the folder locked."""
    lock = filelock.FileLock(folder / LOCK_FILE, timeout=0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise AlreadyRunning(
            f"Kismet Table is already running on {folder}: use that one, or stop it first."
        ) from None
    except OSError as error:
        raise KismetError(
            f"Games cannot be saved in {folder} ({error.strerror}): "
            "put that right, or name another folder in KISMET_TABLE_HOME."
        ) from None
    try:
        yield
    finally:
        lock.release()


def stop_soon() -> None:
    """As Ctrl-C would, from any thread."""
    threading.Timer(LAST_ANSWER, signal.raise_signal, [signal.SIGTERM]).start()


def stop_on_ctrl_c(stopping: threading.Event) -> None:
    """Sets the event on Ctrl-C, and ends the process if it has not ended by itself soon after.

    Python runs a signal handler only between the main thread's statements, and that thread may be
    twenty seconds deep in opening a camera. The wakeup socket hears of the signal at once.
    """
    hearing, telling = socket.socketpair()
    telling.setblocking(False)
    signal.set_wakeup_fd(telling.detach())
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: None)

    def watch() -> None:
        while hearing.recv(1)[0] not in STOP_SIGNALS:
            pass
        stopping.set()
        time.sleep(GRACE)
        os._exit(0)  # every answered move is on disk, and the system releases the camera and the ports

    threading.Thread(target=watch, name="Ctrl-C", daemon=True).start()

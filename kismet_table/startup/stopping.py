"""Stopping the table quickly, whatever its threads are doing."""

import os
import signal
import socket
import threading
import time

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
GRACE = 1.5  # seconds
LAST_ANSWER = 0.3  # seconds for a page to hear that its request to stop was taken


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

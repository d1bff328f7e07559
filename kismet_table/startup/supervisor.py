"""Keeps the table's threads alive: one that fails is shown on the page and started again."""

import logging
import threading
import time
from collections.abc import Callable

log = logging.getLogger(__name__)

Work = Callable[[threading.Event], None]  # runs until the event is set, and lets go of what it opened

FIRST_PAUSE = 0.5  # seconds before a restart; doubles while the work keeps failing
LONGEST_PAUSE = 30.0


class Supervisor:
    def __init__(self, report: Callable[[str, str], None], first_pause: float = FIRST_PAUSE) -> None:
        """`report` is given a notice's key and its text."""
        self.stopping = threading.Event()
        self._report = report
        self._first_pause = first_pause
        self._threads: list[threading.Thread] = []

    def start(self, name: str, work: Work) -> None:
        """Runs the work in a new thread. The name is one that a player would use, such as "tray"."""
        # A daemon, so that a driver stuck in a read cannot keep the process alive after Ctrl-C.
        thread = threading.Thread(target=self.run, args=(name, work), name=name, daemon=True)
        self._threads.append(thread)
        thread.start()

    def run(self, name: str, work: Work) -> None:
        """Runs the work in this thread, again after each failure, until it returns or the table stops."""
        pause = self._first_pause
        while not self.stopping.is_set():
            started = time.monotonic()
            try:
                work(self.stopping)
                return
            except Exception as error:
                log.exception("The %s failed", name)
                cause = str(error).partition("\n")[0].rstrip(".") or type(error).__name__
                self._report(f"{name}-failed", f"The {name} failed ({cause}) and was restarted.")
            if time.monotonic() - started > LONGEST_PAUSE:
                pause = self._first_pause
            self.stopping.wait(pause)
            pause = min(2 * pause, LONGEST_PAUSE)

    def stop(self, patience: float = 1.0) -> None:
        """Asks all work to end, and waits for it no longer than `patience` seconds in all."""
        self.stopping.set()
        deadline = time.monotonic() + patience
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))

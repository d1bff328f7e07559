"""Manners on a computer that somebody sits at: showing the page, and not dozing off in mid-game."""

import contextlib
import os
import sys
import threading
import time
import webbrowser
from collections.abc import Callable

from kismet_table.scorekeeper.table import Table
from kismet_table.startup.housekeeping import Chore

LEFT_AFTER = 45 * 60.0  # seconds; a game with no move for this long is no reason to drain the battery


def has_desktop() -> bool:
    return sys.platform in ("win32", "darwin") or _any_set("DISPLAY", "WAYLAND_DISPLAY")


def somebody_is_here() -> bool:
    """Started by hand at this computer's own screen: not over ssh, nor by a script or a service."""
    remote = _any_set("SSH_CONNECTION", "SSH_TTY")
    return has_desktop() and not remote and bool(sys.stdout and sys.stdout.isatty())


def open_browser(url: str) -> None:
    # In a thread, because some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=(url,), name="browser", daemon=True).start()


def stay_awake(table: Table, clock: Callable[[], float] = time.monotonic) -> Chore:
    """The players touch only the tablet, so the laptop takes itself for idle."""
    version, moved = None, clock()

    def game_is_on() -> bool:
        nonlocal version, moved
        if (latest := table.live.state.version) != version:
            version, moved = latest, clock()
        return table.playing and clock() - moved < LEFT_AFTER

    while has_desktop():
        yield
        if game_is_on():
            with _awake():
                while game_is_on():
                    yield


def _awake() -> contextlib.AbstractContextManager[object]:
    from wakepy import keep  # here, because a Pi in a cupboard never needs it

    # With Modern Standby, Windows sleeps as soon as its screen goes off. Elsewhere the screen may.
    return keep.presenting(on_fail="pass") if sys.platform == "win32" else keep.running(on_fail="pass")


def _any_set(*variables: str) -> bool:
    return any(map(os.environ.get, variables))

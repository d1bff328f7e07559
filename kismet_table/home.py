"""Where saved games, camera profiles and solved tables live. Whoever writes there creates the folder."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import filelock
import platformdirs

from kismet_table.engine.files import write_whole

HOME_VARIABLE = "KISMET_TABLE_HOME"
OUTSIDE_APP_DATA = "Kismet Table saved games"  # in the user's own folder, where the program may lie too
LOCK_FILE = "table.lock"


def home() -> Path:
    usual = platformdirs.user_data_path("kismet-table", appauthor=False)
    chosen = Path(os.environ.get(HOME_VARIABLE) or usual).expanduser()
    # An icon names the folder that was in use when it was made.
    return _kept_from_the_store(usual) if chosen == usual and sys.platform == "win32" else chosen


def _kept_from_the_store(usual: Path) -> Path:
    """What the Microsoft Store's Python writes to AppData goes with that Python, so it writes elsewhere.

    Any Python that comes after it finds the games there too.
    """
    safe = Path.home() / OUTSIDE_APP_DATA
    if safe.is_dir():
        return safe
    if "windowsapps" not in sys.base_prefix.casefold():
        return usual
    if not usual.exists():
        return safe
    # While a table is running on them or the disk is full, they stay where they are.
    with suppress(OSError), filelock.FileLock(usual / LOCK_FILE, timeout=0):
        # Not moved, since only this Python's view of AppData shows all of the folder.
        _copy_whole(usual, safe)
    if not safe.is_dir():
        return usual
    shutil.rmtree(usual, ignore_errors=True)
    return safe


def _copy_whole(folder: Path, to: Path) -> None:
    draft = to.with_suffix(".part")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        draft.mkdir()
        for file in folder.rglob("*"):
            if file.is_file() and file.name != LOCK_FILE:
                write_whole(draft / file.relative_to(folder), file.read_bytes())
        draft.rename(to)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def database_file() -> Path:
    return home() / "games.sqlite3"


def profiles_folder() -> Path:
    return home() / "profiles"


def solved_folder() -> Path:
    return home() / "solved"


def certificate_file() -> Path:
    return home() / "certificate.pem"


def icon_flags_file() -> Path:
    """The flags that the icon gives to `serve`."""
    return home() / "icon-flags.json"

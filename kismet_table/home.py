"""Where saved games, camera profiles and solved tables live. Whoever writes there creates the folder."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import filelock
import platformdirs

HOME_VARIABLE = "KISMET_TABLE_HOME"
OUTSIDE_APP_DATA = "Kismet Table"  # in the user's own folder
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
    draft = safe.with_suffix(".part")
    # While a table is running on them or the disk is full, they stay where they are.
    with suppress(OSError), filelock.FileLock(usual / LOCK_FILE, timeout=0):
        # Copied, since only this Python's view of AppData shows all of the folder.
        shutil.rmtree(draft, ignore_errors=True)
        shutil.copytree(usual, draft, ignore=shutil.ignore_patterns(LOCK_FILE))
        draft.rename(safe)
    shutil.rmtree(usual if safe.is_dir() else draft, ignore_errors=True)
    return safe if safe.is_dir() else usual


def database_file() -> Path:
    return home() / "games.sqlite3"


def profiles_folder() -> Path:
    return home() / "profiles"


def solved_folder() -> Path:
    return home() / "solved"


def certificate_file() -> Path:
    return home() / "certificate.pem"

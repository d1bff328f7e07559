"""Where saved games, camera profiles and solved tables live. Whoever writes there creates the folder."""

import os
from pathlib import Path

import platformdirs

HOME_VARIABLE = "KISMET_TABLE_HOME"


def home() -> Path:
    if chosen := os.environ.get(HOME_VARIABLE):
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("kismet-table", appauthor=False)


def database_file() -> Path:
    return home() / "games.sqlite3"


def profiles_folder() -> Path:
    return home() / "profiles"


def solved_folder() -> Path:
    return home() / "solved"


def certificate_file() -> Path:
    return home() / "certificate.pem"

"""The table as a service of the user's own systemd, which needs no root and starts with the computer."""

import getpass
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from kismet_table import home
from kismet_table.engine.errors import KismetError
from kismet_table.engine.files import write_whole

NAME = "kismet-table.service"
UNIT = """\
[Unit]
Description=Kismet Table

[Service]
ExecStart={command}
Environment={environment}
# The banner holds the family's key, so it stays out of the journal.
StandardOutput=null
StandardError=journal
Restart=on-failure
RestartSec=10

[Install]
WantedBy=default.target
"""


def unit_file() -> Path:
    return platformdirs.user_config_path("systemd") / "user" / NAME


def unit(program: Sequence[str], flags: Sequence[str]) -> str:
    """`program` runs `kismet-table`, and `flags` are those of `serve`."""
    arguments = [*program[1:], "serve", "--no-browser", *flags]
    words = [program[0], *(word.replace("$", "$$") for word in arguments)]
    environment = f"{home.HOME_VARIABLE}={home.home().absolute()}"
    return UNIT.format(command=" ".join(map(_quoted, words)), environment=_quoted(environment))


def is_active() -> bool:
    return _run("systemctl", "--user", "is-active", NAME).returncode == 0


def add_service(text: str) -> None:
    """Replaces an earlier one, and starts it."""
    _systemctl("daemon-reload")  # first, so that nothing is written where there is no systemd to answer
    write_whole(unit_file(), text.encode())  # for its owner alone: a flag may hold a password
    _systemctl("daemon-reload")
    _systemctl("enable", NAME)
    _systemctl("restart", NAME)


def start_at_boot() -> str | None:
    """A user's services wait for a login, unless the user lingers. Returns anything left to do."""
    if _run("loginctl", "--no-ask-password", "enable-linger").returncode == 0:
        return None
    return f"To have it start before you log in, run  sudo loginctl enable-linger {getpass.getuser()}"


def remove_service() -> bool:
    """Whether there was one."""
    if not unit_file().exists():
        return False
    _systemctl("disable", "--now", NAME)
    unit_file().unlink()
    _systemctl("daemon-reload")
    return True


def _quoted(word: str) -> str:
    return '"{}"'.format(word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%"))


def _systemctl(*arguments: str) -> None:
    if (done := _run("systemctl", "--user", *arguments)).returncode:
        raise KismetError(
            f"`systemctl --user {' '.join(arguments)}` failed ({done.stderr.strip().rstrip('.')}). "
            "Run this from your own login, and not through sudo or su."
        )


def _run(*command: str) -> subprocess.CompletedProcess[str]:
    if not shutil.which(command[0]):
        raise KismetError("A service needs Linux with systemd. Here, use `kismet-table icon add`.")
    return subprocess.run(command, capture_output=True, text=True, errors="replace", stdin=subprocess.DEVNULL)

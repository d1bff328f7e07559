"""Only one table runs on a data folder, and other commands can find it."""

import contextlib
import http.client
import json
import time
import webbrowser
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
import filelock

from kismet_table import home
from kismet_table.engine.errors import KismetError

ADDRESS_FILE = "table.address"  # not the lock's own file, which Windows lets nobody else read
LOOPBACK = ("127.0.0.1", "::1")
PATIENCE = 10.0  # seconds


class AlreadyRunning(KismetError):
    """Another process has the folder."""


@contextlib.contextmanager
def only_copy(folder: Path) -> Iterator[None]:
    """The system drops the lock however the process ends, so a crash never leaves the folder locked."""
    lock = filelock.FileLock(folder / home.LOCK_FILE, timeout=0)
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


@contextlib.contextmanager
def found_at(address: str) -> Iterator[None]:
    """For the holder of the lock. The address has no key in it."""
    file = home.home() / ADDRESS_FILE
    with contextlib.suppress(OSError):  # a full disk is no reason not to play
        file.write_text(address, encoding="utf-8")
    try:
        yield
    finally:
        with contextlib.suppress(OSError):
            file.unlink()


def address() -> str | None:
    """None if no table runs. A crash leaves the address behind, but not the lock."""
    with contextlib.suppress(OSError, ValueError):
        left = (home.home() / ADDRESS_FILE).read_text(encoding="utf-8")
        try:
            with filelock.FileLock(home.home() / home.LOCK_FILE, timeout=0):
                return None
        except filelock.Timeout:
            return left or None
    return None


def awaited_address(patience: float) -> str | None:
    deadline = time.monotonic() + patience
    while not (found := address()) and time.monotonic() < deadline:
        time.sleep(0.25)
    return found


def ask(address: str, route: str) -> Any:
    """The route's JSON. None if there is no answer, or the table is not on loopback and so wants a key."""
    where = urlsplit(address)
    if where.hostname not in LOOPBACK:
        return None
    with (
        contextlib.suppress(OSError, ValueError, http.client.HTTPException),
        contextlib.closing(http.client.HTTPConnection(where.netloc, timeout=PATIENCE)) as connection,
    ):
        connection.request("GET", route)
        answer = connection.getresponse()
        return json.load(answer) if answer.status == 200 else None
    return None


def show_page() -> bool:
    """Whether there was a running table to show."""
    if found := address():
        click.echo(f"Kismet Table is already running at  {found}")
        click.echo("To start it with other flags, first choose Menu > Stop the table.")
        webbrowser.open(found)
    return found is not None

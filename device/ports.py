"""This computer's serial ports: listing them, opening one, and saying why it would not open."""

import contextlib
import errno
import os
import re
import socket
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import serial
from serial.tools import list_ports

from kismet_table.engine.errors import KismetError

# Start probing after 5 quiet seconds, and give up after three probes 2 s apart. Not every system has each.
KEEPALIVE = {"TCP_KEEPIDLE": 5, "TCP_KEEPALIVE": 5, "TCP_KEEPINTVL": 2, "TCP_KEEPCNT": 3}
PSEUDO_TERMINAL = re.compile(r"/dev/(pts/|ttys)\d+")


class PortUnavailable(KismetError):
    pass


@dataclass(frozen=True, slots=True)
class Port:
    name: str
    label: str
    usb: tuple[int, int, str | None] | None  # vendor, product and serial number, which outlast the name


def listed_ports() -> list[Port]:
    return [
        Port(
            name=found.device,
            label=found.device if found.description == "n/a" else found.description,
            usb=None
            if found.vid is None or found.pid is None
            else (found.vid, found.pid, found.serial_number),
        )
        for found in sorted(list_ports.comports(), key=lambda found: found.device)
    ]


def open_port(name: str, baud: int, dtr_rts: bool = True) -> serial.SerialBase:
    """Reads from it never wait. It is locked, because two readers would each get half of every line.

    A Leonardo or a Pico prints nothing until DTR is raised, but DTR and RTS hold an ESP32-CAM in reset.
    """
    if _is_terminal_window(name):
        raise PortUnavailable(f"{name} is a terminal window and not a tray: choose another port.")
    try:
        port = serial.serial_for_url(name, baudrate=baud, timeout=0, exclusive=True, do_not_open=True)
        port.dtr = port.rts = dtr_rts
        port.open()
    except Exception as error:  # pyserial's URL handlers and drivers let all sorts through
        raise PortUnavailable(_explain(name, baud, error)) from error
    _notice_silent_loss(port)
    return port


def why_forbidden(name: str) -> str:
    if sys.platform == "linux":
        return (
            f"No permission to open {name}: join the dialout group with "
            "`sudo usermod -aG dialout $USER`, then log in again."
        )
    return f"No permission to open {name}: let your user read and write it."


def _is_terminal_window(name: str) -> bool:
    """The next window opened takes the name of a simulator that has quit, and we would read its keyboard."""
    try:
        path = str(Path(name).resolve(strict=True))
        if not PSEUDO_TERMINAL.fullmatch(path):
            return False
        users = subprocess.run(["ps", "-o", "pid=", "-t", path.removeprefix("/dev/")], capture_output=True)
    except (OSError, RuntimeError):  # no such file, a loop of links, or no ps
        return False
    return bool(users.stdout.strip())


def _notice_silent_loss(port: serial.SerialBase) -> None:
    """A network tray that loses power says no goodbye, and we never write, so only keepalive finds out."""
    connection = getattr(port, "_socket", None)
    if isinstance(connection, socket.socket):
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for option, value in KEEPALIVE.items():
            with contextlib.suppress(AttributeError, OSError):  # it may lack the name, or refuse the option
                connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), value)


def _explain(name: str, baud: int, error: Exception) -> str:
    code, text = getattr(error, "errno", None), str(error)  # on Windows, the cause is only in the text
    if "://" in name:
        if isinstance(error, ValueError):
            return f"{name} is not a tray's address: write it as socket://HOST:PORT or rfc2217://HOST:PORT."
        return f"Nothing answers at {name}: check the address, and that the tray is switched on."
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
        return f"Another program is using {name}: close it, such as the Arduino serial monitor."
    if code in (errno.EACCES, errno.EPERM):
        return why_forbidden(name)
    if code in (errno.ENOENT, errno.ENXIO, errno.ENODEV) or "FileNotFoundError" in text:
        return f"There is no port {name}: plug the tray in, or choose another port."
    if "baud" in text.lower():
        return f"{name} cannot run at {baud} baud: choose the rate that the board uses."
    cause = f" ({os.strerror(code)})" if code else ""
    return f"{name} does not work as a serial port{cause}: choose another port."

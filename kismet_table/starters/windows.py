"""Windows' shortcuts, made by its own shell. WScript.Shell would spoil a name outside the code page."""

import ctypes
import subprocess
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Any

PROGRAMS, DESKTOP = 0x02, 0x10  # the shell's numbers for those folders
LONGEST_PATH = 260

SHELL_LINK = uuid.UUID("00021401-0000-0000-c000-000000000046").bytes_le
I_SHELL_LINK_W = uuid.UUID("000214f9-0000-0000-c000-000000000046").bytes_le
I_PERSIST_FILE = uuid.UUID("0000010b-0000-0000-c000-000000000046").bytes_le
IN_PROCESS = 1
# Each method's place in its interface.
QUERY_INTERFACE, RELEASE, SAVE = 0, 2, 6
SET_DESCRIPTION, SET_ARGUMENTS, SET_ICON_LOCATION, SET_PATH = 7, 11, 17, 20

win32: Any = ctypes  # its Windows half, which mypy does not see elsewhere


def folder(number: int) -> Path:
    """Asked of the shell, because OneDrive moves the desktop."""
    path = ctypes.create_unicode_buffer(LONGEST_PATH)
    win32.oledll.shell32.SHGetFolderPathW(None, number, None, 0, path)
    return Path(path.value)


def write_shortcut(file: Path, command: Sequence[str], picture: Path, purpose: str) -> None:
    """`command` starts with Python, and the shortcut takes its twin that opens no console."""
    python = Path(command[0])
    windowless = python.with_name("pythonw.exe")
    link, saver = ctypes.c_void_p(), ctypes.c_void_p()
    win32.oledll.ole32.CoInitialize(None)
    win32.oledll.ole32.CoCreateInstance(SHELL_LINK, None, IN_PROCESS, I_SHELL_LINK_W, ctypes.byref(link))
    try:
        _call(link, SET_PATH, str(windowless if windowless.exists() else python))
        _call(link, SET_ARGUMENTS, subprocess.list2cmdline(command[1:]))
        _call(link, SET_DESCRIPTION, purpose)
        _call(link, SET_ICON_LOCATION, str(picture), 0)
        _call(link, QUERY_INTERFACE, I_PERSIST_FILE, ctypes.byref(saver))
        _call(saver, SAVE, str(file), True)
    finally:
        for interface in filter(None, (saver, link)):
            _call(interface, RELEASE)


def _call(interface: ctypes.c_void_p, place: int, *arguments: object) -> None:
    """A failure is an OSError."""
    methods = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
    kinds = [ctypes.c_void_p] * (1 + len(arguments))  # which takes text, bytes and small numbers too
    win32.WINFUNCTYPE(win32.HRESULT, *kinds)(methods[place])(interface, *arguments)

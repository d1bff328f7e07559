"""Windows' shortcuts, made by its own shell. WScript.Shell would spoil a name outside the code page."""

import subprocess
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

PROGRAMS, DESKTOP = 0x02, 0x10  # the shell's numbers for those folders
SHELL, COM = "win32com.shell.shell", "pythoncom"  # of pywin32, which is installed only on Windows


def folder(number: int) -> Path:
    """Asked of the shell, because OneDrive moves the desktop."""
    return Path(import_module(SHELL).SHGetFolderPath(0, number, None, 0))


def write_shortcut(file: Path, command: Sequence[str], picture: Path, purpose: str) -> None:
    """`command` starts with Python, and the shortcut takes its twin that opens no console."""
    shell, com = import_module(SHELL), import_module(COM)
    python = Path(command[0])
    windowless = python.with_name("pythonw.exe")
    link = com.CoCreateInstance(shell.CLSID_ShellLink, None, com.CLSCTX_INPROC_SERVER, shell.IID_IShellLink)
    link.SetPath(str(windowless if windowless.exists() else python))
    link.SetArguments(subprocess.list2cmdline(command[1:]))
    link.SetDescription(purpose)
    link.SetIconLocation(str(picture), 0)
    link.QueryInterface(com.IID_IPersistFile).Save(str(file), True)

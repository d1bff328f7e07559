#!/usr/bin/env python3
"""Runs Kismet Table from a checkout, installing it into .venv on first use.

    python3 run.py ARGS     the same as `kismet-table ARGS`
    python3 run.py test     the tests; further arguments go to pytest

On Windows, write `py -3` for `python3`: a bare `py` may follow the first line to the Store's stub.

This file uses the standard library alone, and imports little because every command passes through it.
It keeps to syntax that an old Python can parse, so that an old Python gets a sentence.
"""

import os
import sys

OLDEST_PYTHON = (3, 11)
WINDOWS = sys.platform == "win32"
ROOT = os.path.dirname(os.path.realpath(__file__))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, "Scripts", "python.exe") if WINDOWS else os.path.join(VENV, "bin", "python")
# A receipt says what a finished install was made from. While one is under way, it says this.
UNFINISHED = b"unfinished"
# Compiling OpenCV takes hours, and then usually fails. Esprima, for the tests, is plain Python with no wheel.
WHEELS_ONLY = ("--only-binary", ":all:", "--no-binary", "esprima")


def contents(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except FileNotFoundError:
        return b""


def write(path: str, data: bytes) -> None:
    with open(path, "wb") as file:
        file.write(data)


def failure(*command: str) -> "str | None":
    """What it printed if it failed, and None if it did not."""
    from subprocess import DEVNULL, PIPE, STDOUT, run

    done = run(command, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, errors="replace")
    return (done.stdout.strip() or "It gave no reason.") if done.returncode else None


def make_venv() -> None:
    """A .venv whose Python runs is kept, with whatever else has been installed in it. Uv's have no pip."""
    if not os.path.exists(PYTHON) or failure(PYTHON, "-c", ""):
        failed = failure(sys.executable, "-m", "venv", "--clear", VENV)
    else:
        failed = failure(PYTHON, "-m", "pip", "--version") and failure(PYTHON, "-m", "ensurepip")
    if failed:
        sys.exit(f"Cannot set up {VENV}: check that the folder is writable and python3-venv is installed.")


def ensure_installed(with_tests: bool) -> None:
    receipt = os.path.join(VENV, "receipt-tests" if with_tests else "receipt")
    # The install points at this folder, so moving the folder calls for a new one too.
    wanted = os.fsencode(ROOT) + b"\n" + contents(os.path.join(ROOT, "pyproject.toml"))

    def is_installed() -> bool:
        return contents(receipt) == wanted and os.path.exists(PYTHON)

    if is_installed():
        return
    with open(__file__, "rb") as turn:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(turn, fcntl.LOCK_EX)  # a second terminal waits here for the first one's install
        if not is_installed():
            install(receipt, with_tests)
            write(os.path.join(VENV, "receipt"), wanted)
            write(receipt, wanted)


def install(receipt: str, with_tests: bool) -> None:
    what = "Kismet Table and its test tools" if with_tests else "Kismet Table"
    print(f"Installing {what} into {VENV}. This happens once, and takes a minute.", file=sys.stderr)
    make_venv()
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *WHEELS_ONLY]
    if contents(receipt) == UNFINISHED:
        pip.append("--ignore-installed")  # pip would take a half-unpacked package for a whole one
    write(receipt, UNFINISHED)
    if said := failure(*pip, "--editable", ROOT + "[test]" if with_tests else ROOT):
        sys.exit(f"{said}\n\n{explain(said)}")
    # pip compiles the packages that it copies, but not this one, which it only points at.
    # compileall follows no link, so what kismet_table/ links to is compiled once, where it stands.
    packages = [os.path.join(ROOT, name) for name in os.listdir(ROOT)]
    packages = [folder for folder in packages if os.path.exists(os.path.join(folder, "__init__.py"))]
    failure(PYTHON, "-m", "compileall", "-q", *packages)


def explain(pip_said: str) -> str:
    """With no internet pip finds no wheel either, but then it has tried again first."""
    import platform
    import re

    lacking = re.search(r"No matching distribution found for ([\w.-]+)|ResolutionImpossible", pip_said)
    if not lacking or re.search("Retrying|Could not fetch|SSL", pip_said):
        return "The install did not finish: check the internet connection and the disk, then run this again."
    system = f"macOS {platform.mac_ver()[0]}" if sys.platform == "darwin" else platform.system()
    bits = 64 if sys.maxsize > 2**32 else 32
    return (
        f"There is no ready-made {lacking[1] or 'set of packages'} for {bits}-bit Python "
        f"{platform.python_version()} on {system} ({platform.machine()}). See README.md. "
        "If you change to another Python, delete .venv, then run this again."
    )


def become(*command: str) -> None:
    if not WINDOWS:
        os.execv(command[0], command)
    # Windows has no exec that keeps the console. Ctrl-C reaches the child directly.
    import signal
    import subprocess

    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(child.wait())


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Kismet Table needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["test"]
    try:
        ensure_installed(with_tests=testing)
    except KeyboardInterrupt:
        sys.exit("The install was interrupted: run this again to finish it.")
    except OSError as error:
        sys.exit(f"Cannot install into {VENV}: {error.strerror}.")
    if testing:
        os.chdir(ROOT)
        become(PYTHON, "-m", "pytest", *arguments[1:])
    else:
        become(PYTHON, "-P", "-m", "kismet_table", *arguments)  # -P: the current folder shadows no package


if __name__ == "__main__":
    main(sys.argv[1:])

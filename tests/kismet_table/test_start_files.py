"""The files to double-click, each run by its own system's shell beside a stand-in for run.py."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent
WINDOWS = sys.platform == "win32"
PYTHON = Path(sys.executable).parent

only_on_windows = pytest.mark.skipif(not WINDOWS, reason="needs cmd.exe")


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "Ann's games (1)").mkdir()
    shutil.copy(ROOT / ("Start on Windows.bat" if WINDOWS else "Start on a Mac.command"), folder)
    (folder / "run.py").write_text("import sys; print('ran', *sys.argv[1:])")
    return folder


@pytest.fixture
def too_old(tmp_path):
    """A folder for the PATH, whose Pythons all fail."""
    (tools := tmp_path / "tools").mkdir()
    if WINDOWS:
        (tools / "py.bat").write_text("@exit /b 1")
    else:
        (tools / "dirname").symlink_to(shutil.which("dirname"))
        (tools / "python3").write_text("#!/bin/sh\nexit 1")
        (tools / "python3").chmod(0o755)
    return tools


def double_click(folder, *path):
    env = {**os.environ, "PATH": os.pathsep.join(map(str, path))}
    (file,) = folder.glob("Start on *")
    done = subprocess.run([file], env=env, input="\n", capture_output=True, text=True)
    return done.returncode, done.stdout.strip()


def test_it_passes_over_an_old_python_and_starts_the_table_with_its_page(folder, too_old):
    assert double_click(folder, too_old, PYTHON) == (0, "ran --browser")


@pytest.mark.parametrize("has_an_old_one", [False, True])
def test_with_no_python_it_says_how_to_get_one(folder, too_old, has_an_old_one):
    status, said = double_click(folder, too_old if has_an_old_one else folder)
    assert (status, "python.org/downloads" in said) == (1, True)


@only_on_windows
def test_the_window_stays_open_on_what_went_wrong(folder):
    (folder / "run.py").write_text("print('The disk is full.'); raise SystemExit(3)")
    status, said = double_click(folder, PYTHON)
    cause, waiting = said.splitlines()  # in the system's own language
    assert (status, cause, bool(waiting)) == (1, "The disk is full.", True)


@only_on_windows
def test_started_from_inside_a_zip_it_says_to_extract_it(folder):
    (folder / "run.py").unlink()
    status, said = double_click(folder, PYTHON)
    assert (status, "Extract All" in said) == (1, True)

"""An icon that starts the table, among the system's programs and on the desktop."""

import io
import json
import os
import plistlib
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import platformdirs
from PIL import Image, ImageDraw

from kismet_table import home
from kismet_table.engine.files import write_whole
from kismet_table.startup import windows
from kismet_table.webui.home_screen import icon_png

NAME = "Kismet Table"
PURPOSE = "Play Kismet with real dice"
SCRIPT = "start.command"  # in the data folder: what a Mac's Terminal runs
SIDE = 512  # pixels


def add_icon(program: Sequence[str], flags: Sequence[str], system: str = sys.platform) -> list[Path]:
    """Replaces an earlier one. `program` runs `kismet-table`, and `flags` are those of `serve`."""
    remove_icon(system)
    listed, on_desktop = places(system)
    listed.parent.mkdir(parents=True, exist_ok=True)
    start = [*program, "icon", "start", str(home.home().absolute())]
    # A camera's address may hold its password, and an icon is there for anybody to read.
    write_whole(home.icon_flags_file(), json.dumps(list(flags)).encode())
    if system == "darwin":
        _write_app(listed, [*program, "serve", "--browser", *flags])
    elif system == "win32":
        windows.write_shortcut(listed, start, _save_picture(home.home() / "icon.ico"), PURPOSE)
    else:
        _write_desktop_entry(listed, start, _save_picture(home.home() / "icon.png"))
    try:
        if system == "darwin":
            on_desktop.symlink_to(listed)
        else:
            shutil.copy(listed, on_desktop)
    except (FileNotFoundError, PermissionError):  # there is no desktop, or we may not use it
        return [listed]
    return [listed, on_desktop]


def remove_icon(system: str = sys.platform) -> list[Path]:
    found = [place for place in places(system) if os.path.lexists(place)]
    for place in found:
        if place.is_dir() and not place.is_symlink():
            shutil.rmtree(place)
        else:
            place.unlink()
    for name in ("icon.ico", "icon.png", home.icon_flags_file().name, SCRIPT):
        (home.home() / name).unlink(missing_ok=True)
    return found


def places(system: str) -> tuple[Path, Path]:
    """Among the programs, and on the desktop."""
    if system == "win32":
        name = f"{NAME}.lnk"
        return windows.folder(windows.PROGRAMS) / name, windows.folder(windows.DESKTOP) / name
    if system == "darwin":
        return Path.home() / "Applications" / f"{NAME}.app", Path.home() / "Desktop" / f"{NAME}.app"
    name = "kismet-table.desktop"
    return platformdirs.user_data_path("applications") / name, platformdirs.user_desktop_path() / name


def _write_desktop_entry(file: Path, command: Sequence[str], picture: Path) -> None:
    # The format unescapes twice: once for any value, and again within a command's quotes.
    words = ('"{}"'.format(re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%")) for word in command)
    fields = {
        "Type": "Application",
        "Name": NAME,
        "Comment": PURPOSE,
        "Exec": " ".join(words),
        "Icon": str(picture),
        "Categories": "Game;BoardGame;",
        "Terminal": "false",
    }
    lines = "".join(f"{key}={value}\n" for key, value in fields.items()).replace("\\", "\\\\")
    _write_program(file, f"[Desktop Entry]\n{lines}")


def _write_app(app: Path, command: Sequence[str]) -> None:
    """It hands the work to Terminal, which macOS will ask about the camera, and which opens at each click."""
    about = {
        "CFBundleName": NAME,
        "CFBundleIdentifier": "local.kismet-table",
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": "open",
        "CFBundleIconFile": "icon.icns",
        "LSArchitecturePriority": ["arm64", "x86_64"],  # or a script is taken to need Rosetta
    }
    contents = app / "Contents"
    _save_picture(contents / "Resources" / "icon.icns")
    (contents / "Info.plist").write_bytes(plistlib.dumps(about))
    script = home.home().absolute() / SCRIPT
    start = shlex.join(["env", f"{home.HOME_VARIABLE}={script.parent}", *command])
    write_whole(script, os.fsencode(f"#!/bin/sh\nexec {start}\n"))
    script.chmod(0o700)
    in_terminal = shlex.join(["open", "-a", "Terminal", str(script)])
    _write_program(contents / "MacOS" / "open", f"#!/bin/sh\nexec {in_terminal}\n")


def _write_program(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8", newline="\n")
    file.chmod(0o755)


def _save_picture(file: Path) -> Path:
    """The home screen's icon, with the round corners that a tablet would cut for itself."""
    picture, shape = Image.open(io.BytesIO(icon_png(SIDE))), Image.new("L", (SIDE, SIDE))
    ImageDraw.Draw(shape).rounded_rectangle((24, 24, SIDE - 24, SIDE - 24), radius=100, fill=255)
    picture.putalpha(shape)
    file.parent.mkdir(parents=True, exist_ok=True)
    picture.save(file)
    return file.absolute()

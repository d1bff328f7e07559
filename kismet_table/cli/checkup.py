"""What `doctor` looks at. It changes nothing, prints no key, and connects only to loopback."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from kismet_table import home
from kismet_table.device.ports import listed_ports, why_forbidden
from kismet_table.engine.errors import KismetError
from kismet_table.scorekeeper.storage.salvage import Condition, condition_of
from kismet_table.startup import running
from kismet_table.vision.cameras import demo, looking, video, webcam
from kismet_table.vision.cameras.camera import CameraError
from kismet_table.vision.reader import Reader
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.surfaces import felt
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.webui.addresses import Addresses
from kismet_table.webui.ports import DEFAULT_PORT, DEFAULT_SECURE_PORT, listen

LITTLE_ROOM = 50_000_000  # bytes
TEST_THROW = (6, 2, 3, 5, 1)
REINSTALL = "Install Kismet Table again. In a checkout, delete .venv and run `python3 run.py`."

Verdict = Literal["ok", "note", "fault"]  # with a note the game goes on, perhaps in another way


@dataclass(frozen=True, slots=True)
class Diagnosis:
    verdict: Verdict
    found: str
    advice: str | None = None


def check_up() -> Iterator[tuple[str, Diagnosis]]:
    """Each finding, with its subject. One check's failure does not cost the others."""
    table = running.address()
    for subject, findings in {
        "data folder": _data_folder(),
        "model": _model(),
        "cameras": _cameras(table),
        "serial ports": _serial_ports(),
        "network ports": _network_ports(table),
        "addresses": _addresses(table),
    }.items():
        try:
            for finding in findings:
                yield subject, finding
        except Exception as error:
            cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
            yield subject, Diagnosis("fault", f"The check itself failed: {cause}.", REINSTALL)


def _data_folder() -> Iterator[Diagnosis]:
    folder = home.home().absolute()
    nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        remedy = f"Put that right, or name another folder in {home.HOME_VARIABLE}."
        yield Diagnosis("fault", f"Games cannot be saved in {folder} ({error.strerror}).", remedy)
        return
    if (free := shutil.disk_usage(nearest).free) < LITTLE_ROOM:
        yield Diagnosis(
            "fault", f"Only {free // 1_000_000} MB are free for {folder}.", "Make room on that disk."
        )
    else:
        yield Diagnosis("ok", f"Games can be saved in {folder}, with {free / 1e9:.1f} GB free.")
    yield from _saved_games()


def _saved_games() -> Iterator[Diagnosis]:
    try:
        condition = condition_of(home.database_file())
    except KismetError as error:
        yield Diagnosis("fault", "The saved games cannot be opened.", str(error))
        return
    match condition:
        case Condition.WHOLE:
            yield Diagnosis("ok", "Both copies of the saved games are whole.")
        case Condition.OLDER:
            yield Diagnosis(
                "note", "An earlier release saved the games.", "Start the table, which will take them over."
            )
        case Condition.DAMAGED:
            remedy = "Start the table: it keeps that file aside, and makes it again from the other copy."
            yield Diagnosis("fault", "A file of saved games is damaged or gone.", remedy)


def _model() -> Iterator[Diagnosis]:
    cubes = [
        Cube(face, 2.2 * (place - 2), place % 2 - 0.5, place / 3) for place, face in enumerate(TEST_THROW)
    ]
    frame = Tabletop(demo.VIEW, felt(np.random.default_rng(1), demo.VIEW)).draw(cubes)
    try:
        faces = tuple(die.face for die in Reader().read(frame).dice)
    except Exception:  # OpenCV has many ways to refuse a damaged file
        yield Diagnosis("fault", "The reader's model is missing or damaged.", REINSTALL)
        return
    if faces == TEST_THROW:
        yield Diagnosis("ok", "The reader got a simulated throw right.")
    else:
        yield Diagnosis("fault", "The reader got a simulated throw wrong.", REINSTALL)


def _cameras(table: str | None) -> Iterator[Diagnosis]:
    if table:
        yield _camera_of(table)
    else:
        yield from _own_cameras()
    if not video.has_ffmpeg():
        found = f"rtsp:// streams and some videos will not play: {video.NO_FFMPEG}."
        yield Diagnosis("note", found, "Use a phone, a webcam or an MJPEG stream.")


def _camera_of(table: str) -> Diagnosis:
    """A second program that opened it would take it from the game."""
    remedy = "Choose one under Menu > Camera, or stop the table and run this again to try them all."
    if not (state := running.ask(table, "/api/table")):
        return Diagnosis("note", "No camera was tried, because the table is running.", remedy)
    found = f"The running table says: {state['camera']['message']}"
    return (
        Diagnosis("note", found, remedy)
        if state["camera"]["state"] in ("off", "lost")
        else Diagnosis("ok", found)
    )


def _own_cameras() -> Iterator[Diagnosis]:
    working, troubles = set(), {}
    for source in looking.plugged_in():
        try:
            height, width = looking.glance(source).shape[:2]
        except CameraError as error:
            # Where the system lists no names, most of the numbers that we try have no camera.
            if not isinstance(source, webcam.Webcam) or source.model:
                troubles[source.name] = str(error)
        else:
            working.add(source.name)
            yield Diagnosis(
                "ok", f"{source.name} gives {width} by {height} pictures (--camera {source.text})."
            )
    for name in sorted(troubles.keys() - working):  # Linux lists a mute twin of each camera
        yield Diagnosis("fault", f"{name} gives no picture.", troubles[name])
    if not (working or troubles):
        remedy = f"Film with a phone (--camera phone), or use a webcam. {webcam.why_not_open()}"
        yield Diagnosis("note", "No camera was found.", remedy)


def _serial_ports() -> Iterator[Diagnosis]:
    """None is opened, because that would reset its board."""
    ports = [port for port in listed_ports() if port.usb]
    for port in ports:
        if sys.platform == "win32" or os.access(port.name, os.R_OK | os.W_OK):
            yield Diagnosis("ok", f"{port.label} could be a tray (--tray {port.name}).")
        else:
            yield Diagnosis("note", f"{port.label} cannot be used as a tray.", why_forbidden(port.name))
    if not ports:
        yield Diagnosis("ok", "No USB serial port was found. Only a dice tray needs one.")


def _network_ports(table: str | None) -> Iterator[Diagnosis]:
    if table:
        yield Diagnosis("ok", f"The table is running at {table}")
        return
    for port, use in ((DEFAULT_PORT, "the page"), (DEFAULT_SECURE_PORT, "a phone's camera")):
        try:
            listen("127.0.0.1", port).close()
        except KismetError:
            remedy = (
                "The table will take the next free one. Close that program if a tablet's icon expects this."
            )
            yield Diagnosis("note", f"Port {port}, for {use}, is in use by another program.", remedy)
        else:
            yield Diagnosis("ok", f"Port {port}, for {use}, is free.")


def _addresses(table: str | None) -> Iterator[Diagnosis]:
    if table and (invitation := running.ask(table, "/api/invitation")):
        network = [
            each for each in (invitation["address"], *invitation["others"], invitation["named"]) if each
        ]
        hint = invitation["firewall"]
    else:
        addresses = Addresses("0.0.0.0", DEFAULT_PORT, DEFAULT_SECURE_PORT)
        network, hint = [table] if table else addresses.network(), addresses.how_to_get_through()
    if not network:
        remedy = "Connect this computer to the home Wi-Fi, and start the table without --host."
        yield Diagnosis("note", "No tablet can reach the table: it is on no network.", remedy)
        return
    others = f" (or else {', '.join(network[1:])})" if network[1:] else ""
    yield Diagnosis("ok", f"A tablet should open {network[0]}{others}", hint)

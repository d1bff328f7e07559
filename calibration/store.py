"""Profiles on disk: one small JSON file for each camera."""

import contextlib
import hashlib
import json
import re
from dataclasses import astuple
from pathlib import Path
from typing import Annotated

import msgspec

from kismet_table.calibration.ink import KISMET_COLORS, Ink
from kismet_table.calibration.profile import Area, BadArea, Profile
from kismet_table.engine.errors import KismetError
from kismet_table.engine.files import first_free, write_whole
from kismet_table.engine.game.dice import Color

FORMAT = 1


class UnusableProfile(KismetError):
    """A profile cannot be read or written. The reader works without one."""


class NewerProfile(UnusableProfile):
    """A later release wrote it, so it is left as it is."""


Measure = Annotated[float, msgspec.Meta(ge=0, le=1e6)]


class _Versioned(msgspec.Struct):
    format: int


class _Saved(_Versioned):
    """A profile as its file holds it: the area as left, top, right and bottom, each ink as an `Ink`."""

    area: tuple[Measure, Measure, Measure, Measure]
    die_size: Measure | None
    brightness: Measure | None
    aspect: Measure | None
    inks: dict[Color, tuple[Measure, Measure, Measure]]

    def __post_init__(self) -> None:
        if self.inks and set(self.inks) != set(KISMET_COLORS):
            raise ValueError("Expected black, red and green, or no ink at all - at `$.inks`")


class ProfileStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def path(self, camera: str) -> Path:
        """Readable, safe on every file system, and different for every camera's name."""
        words = "-".join(re.findall("[a-z0-9]+", camera.lower()))[:40] or "camera"
        digest = hashlib.sha256(camera.encode(errors="replace")).hexdigest()[:8]
        return self._folder / f"{words}-{digest}.json"

    def load(self, camera: str) -> Profile | None:
        path = self.path(camera)
        try:
            return _decoded(path.read_bytes(), path)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise UnusableProfile(f"The calibration {path.name} cannot be read: {error.strerror}.") from error
        except (ValueError, RecursionError, msgspec.ValidationError, BadArea) as error:
            news = f"The calibration {path.name} is damaged{_set_aside(path)}."
            raise UnusableProfile(f"{news} {_cause(error)}") from error

    def save(self, camera: str, profile: Profile) -> None:
        path = self._replaceable(camera)
        try:
            write_whole(path, _encoded(profile))
        except OSError as error:
            raise UnusableProfile(f"The calibration could not be saved: {error.strerror}.") from error

    def rename(self, former: str | None, camera: str) -> None:
        """A camera that is now known by its model takes along the profile that it had under its number."""
        if former and not self.path(camera).exists():
            with contextlib.suppress(OSError):
                self.path(former).rename(self.path(camera))

    def forget(self, camera: str) -> None:
        try:
            self._replaceable(camera).unlink(missing_ok=True)
        except OSError as error:
            raise UnusableProfile(f"The calibration could not be deleted: {error.strerror}.") from error

    def _replaceable(self, camera: str) -> Path:
        """The camera's file, once a damaged one is out of the way. A newer one raises."""
        try:
            self.load(camera)
        except NewerProfile:
            raise
        except UnusableProfile:
            pass
        return self.path(camera)


def _set_aside(path: Path) -> str:
    """Returns the end of the sentence that reports it."""
    try:
        aside = path.rename(first_free(path.parent, f"{path.stem}.damaged-{{}}"))
    except OSError:
        return ", and is not being used"
    return f", and was set aside as {aside.name}"


def _cause(error: Exception) -> str:
    match error:
        case json.JSONDecodeError():
            return f"It is not valid JSON at line {error.lineno}."
        case BadArea():
            return str(error)
        case msgspec.ValidationError():
            return f"{error}.".replace("`$.", "`").replace(" - at", " at")
        case _:
            return "It is not laid out as a calibration."


def _encoded(profile: Profile) -> bytes:
    inks = {color: astuple(ink) for color, ink in profile.inks.items()}
    saved = _Saved(FORMAT, astuple(profile.area), profile.die_size, profile.brightness, profile.aspect, inks)
    return json.dumps(msgspec.to_builtins(saved, enc_hook=float), indent=2).encode()


def _decoded(content: bytes, path: Path) -> Profile:
    fields = json.loads(content)  # unlike msgspec, it takes the encodings that Notepad saves in
    if msgspec.convert(fields, _Versioned).format > FORMAT:
        raise NewerProfile(f"The calibration {path.name} is from a newer Kismet Table. Upgrade to use it.")
    saved = msgspec.convert(fields, _Saved)
    inks = {color: Ink(*ink) for color, ink in saved.inks.items()}
    return Profile(
        Area(*saved.area), saved.die_size or None, inks, saved.brightness or None, saved.aspect or None
    )

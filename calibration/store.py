"""Profiles on disk: one small JSON file for each camera."""

import hashlib
import itertools
import json
import math
import os
import re
from dataclasses import astuple
from pathlib import Path
from typing import Any

from kismet_table.calibration.ink import Ink
from kismet_table.calibration.practice import INKS
from kismet_table.calibration.profile import Area, BadArea, Profile
from kismet_table.engine.errors import KismetError

FORMAT = 1


class UnusableProfile(KismetError):
    """A profile cannot be read or written. The reader works without one."""


class NewerProfile(UnusableProfile):
    """A later release wrote it, so it is left as it is."""


class _NotANumber(ValueError):
    pass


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
            return _from_json(json.loads(path.read_bytes()), path)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise UnusableProfile(f"The calibration {path.name} cannot be read: {error.strerror}.") from error
        except (ValueError, TypeError, LookupError, RecursionError, OverflowError, BadArea) as error:
            news = f"The calibration {path.name} is damaged{_set_aside(path)}."
            raise UnusableProfile(f"{news} {_cause(error)}") from error

    def save(self, camera: str, profile: Profile) -> None:
        path = self._replaceable(camera)
        draft = path.with_suffix(".draft")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with draft.open("w", encoding="utf-8") as file:
                json.dump(_to_json(profile), file, indent=2)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except OSError as error:
            raise UnusableProfile(f"The calibration could not be saved: {error.strerror}.") from error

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
    names = (path.with_suffix(f".damaged-{number}") for number in itertools.count(1))
    try:
        aside = path.rename(next(name for name in names if not name.exists()))
    except OSError:
        return ", and is not being used"
    return f", and was set aside as {aside.name}"


def _cause(error: Exception) -> str:
    match error:
        case json.JSONDecodeError():
            return f"It is not valid JSON at line {error.lineno}."
        case KeyError():
            return f"It lacks {error}."
        case BadArea() | _NotANumber():
            return str(error)
        case _:
            return "It is not laid out as a calibration."


def _to_json(profile: Profile) -> dict[str, object]:
    return {
        "format": FORMAT,
        "area": astuple(profile.area),
        "die_size": profile.die_size,
        "brightness": profile.brightness,
        "aspect": profile.aspect,
        "inks": {color.value: astuple(ink) for color, ink in profile.inks.items()},
    }


def _from_json(fields: Any, path: Path) -> Profile:
    if _number(fields["format"]) > FORMAT:
        raise NewerProfile(f"The calibration {path.name} is from a newer Kismet Table. Upgrade to use it.")
    left, top, right, bottom = map(_number, fields["area"])
    inks = (
        {color: Ink(*map(_number, fields["inks"][color.value])) for color in INKS} if fields["inks"] else {}
    )
    size, brightness, aspect = (_measure(fields[key]) for key in ("die_size", "brightness", "aspect"))
    return Profile(Area(left, top, right, bottom), size, inks, brightness, aspect)


def _number(value: Any) -> float:
    if type(value) not in (int, float) or not math.isfinite(value) or value < 0:
        raise _NotANumber(f"It has {json.dumps(value):.20} where a number of 0 or more belongs.")
    return float(value)


def _measure(value: Any) -> float | None:
    return None if value is None else _number(value) or None

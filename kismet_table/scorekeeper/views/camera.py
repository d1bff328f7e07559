"""The camera's part of the state."""

from typing import Literal

from msgspec import Struct

from kismet_table.calibration.placement import Placement
from kismet_table.engine.game.dice import Faces
from kismet_table.scorekeeper.views.questions import Choice

CameraState = Literal["off", "opening", "waiting", "moving", "reading", "unsure", "lost"]


class PicturedDie(Struct, frozen=True):
    """Its place and size are shares of the picture."""

    face: int
    x: float
    y: float
    size: float
    kept: bool
    sure: bool


class PictureView(Struct, frozen=True):
    id: int
    source: str
    dice: tuple[PicturedDie, ...]


class CameraChoice(Struct, frozen=True):
    source: str
    name: str
    thumbnail: str | None = None


class CameraChoices(Struct, frozen=True):
    searching: bool
    cameras: tuple[CameraChoice, ...]


class Check(Struct, frozen=True):
    id: Placement
    text: str


class Calibration(Struct, frozen=True):
    area: tuple[float, ...]
    throws: int
    advice: tuple[str, ...]
    check: Check
    confirmed: Faces | None  # the latest throw, or in a game the dice in view, if all five were read surely
    works: bool  # confirmed, and there is nothing to mend
    changed: bool  # there is something to save


class CameraStatus(Struct, frozen=True):
    state: CameraState = "off"
    message: str = "No camera is in use."
    lying: Choice | None = None  # five dice in plain view that the page does not show
    caution: str | None = None  # why the dice may not be those to score, so that a box should ask first
    source: str | None = None
    name: str | None = None
    demo: bool = False
    private: bool = False  # nobody chose it, so its picture stays on the table's own computer
    seen_dice: bool = False
    warnings: tuple[str, ...] = ()
    calibrated: bool = False
    suggest_calibration: bool = False
    calibration: Calibration | None = None
    picture: PictureView | None = None
    choices: CameraChoices | None = None
    named: tuple[CameraChoice, ...] = ()  # the streams and videos that were given by name
    guide: bool = False  # nothing has been set up yet, and nobody has skipped that
    recording: bool = False

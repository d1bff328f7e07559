"""Whether the camera and the lamp stand well, judged from one picture of the dice."""

from collections.abc import Collection, Sequence
from enum import StrEnum, auto

import numpy as np

from kismet_table.calibration.ink import Pixels
from kismet_table.calibration.profile import Area
from kismet_table.calibration.samples import Sample, typical_brightness, typical_size
from kismet_table.engine.game.dice import DICE
from kismet_table.engine.game.doubts import Doubt

DIM_DICE = 0.3
DIM_TABLE = 0.15  # its brightest parts, where no die can be seen at all
BURNT_OUT = 250  # of 255, in every primary
MOST_BURNT_OUT = 0.02  # of the play area, besides the dice themselves
SMALL_DIE = 32  # pixels
FEWEST_ACROSS = 5  # dice side by side across the picture's shorter side


class Placement(StrEnum):
    TOO_DARK = auto()
    TOO_LOW = auto()
    TOO_FAR = auto()
    TOO_CLOSE = auto()
    BLURRED = auto()
    GLARE = auto()
    TOO_FEW = auto()
    TOO_MANY = auto()
    READY = auto()


ADVICE = {
    Placement.TOO_DARK: "Too dark: add a lamp, or move one closer.",
    Placement.TOO_LOW: "Too low: raise the camera, so that it looks down on the dice.",
    Placement.TOO_FAR: "Too far: the dice look small, so move the camera closer.",
    Placement.TOO_CLOSE: "Too close: move the camera back, so that a throw has room.",
    Placement.BLURRED: "Blurred: wipe the lens, or move the camera back a little.",
    Placement.GLARE: "Glare: move the lamp to one side, or lay a cloth on the table.",
    Placement.TOO_FEW: "Put your five dice in view.",
    Placement.TOO_MANY: "More than five dice are in view: put the spares away, or mark a play area.",
    Placement.READY: "Ready. Pick the dice up and throw all five.",
}


def faults(
    frame: Pixels, area: Area, dice: Sequence[Sample], doubts: Collection[Doubt] = ()
) -> list[Placement]:
    """The one to mend first comes first. `doubts` are the reader's, about this picture."""
    height, width = frame.shape[:2]
    inside = frame[area.window(width, height)]
    table = inside[::4, ::4]
    edge = typical_size(dice) * width if dice else 0.0
    dark = typical_brightness(dice) < DIM_DICE if dice else np.percentile(table, 99) < DIM_TABLE * 255
    # White dice may burn out and still be read. A die shows up to twice its top face.
    burnt_dice = sum(255 * die.brightness >= BURNT_OUT for die in dice)
    dice_share = 2 * burnt_dice * edge**2 / (inside.shape[0] * inside.shape[1])
    glaring = np.mean(table.min(axis=2) >= BURNT_OUT) > MOST_BURNT_OUT + dice_share
    findings = {
        Placement.TOO_DARK: dark or Doubt.DARK in doubts,
        Placement.TOO_LOW: Doubt.LOW_VIEW in doubts,
        Placement.TOO_FAR: 0 < edge < SMALL_DIE or Doubt.SMALL in doubts,
        Placement.TOO_CLOSE: edge * FEWEST_ACROSS > min(height, width),
        # With no dice in view, a bright patch or a soft one may be a window or a wall.
        Placement.BLURRED: dice and Doubt.BLURRED in doubts,
        Placement.GLARE: dice and (glaring or Doubt.GLARE in doubts),
    }
    return [fault for fault, applies in findings.items() if applies]


def verdict(found: Sequence[Placement], dice: int) -> Placement:
    """The one thing to say, given the faults that were found and the number of dice in view."""
    by_count = Placement.TOO_FEW if dice < DICE else Placement.TOO_MANY if dice > DICE else Placement.READY
    return found[0] if found else by_count

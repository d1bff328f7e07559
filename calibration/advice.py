"""Plain advice on where the camera and the lamp stand."""

from collections.abc import Sequence

import numpy as np

from kismet_table.calibration.ink import Pixels
from kismet_table.calibration.profile import Area
from kismet_table.calibration.samples import Sample, typical_brightness, typical_size

TOO_DARK = "Too dark: add a lamp, or move one closer."
GLARE = "Glare: move the lamp to one side, or lay a cloth on the table."
TOO_FAR = "The dice look small: move the camera closer."
TOO_CLOSE = "The dice fill the picture: move the camera back, so that a throw has room."

DIM_DICE = 0.3
DIM_TABLE = 0.15  # its brightest parts, where no die can be seen at all
BURNT_OUT = 250  # of 255, in every primary
MOST_BURNT_OUT = 0.02  # of the play area, besides the dice themselves
SMALL_DIE = 32  # pixels
FEWEST_ACROSS = 5  # dice side by side across the picture's shorter side


def advise(frame: Pixels, area: Area, samples: Sequence[Sample]) -> list[str]:
    height, width = frame.shape[:2]
    inside = frame[area.window(width, height)]
    table = inside[::4, ::4]
    edge = typical_size(samples) * width if samples else 0.0
    dark = typical_brightness(samples) < DIM_DICE if samples else np.percentile(table, 99) < DIM_TABLE * 255
    # White dice may burn out and still be read. A die shows up to twice its top face.
    burnt_dice = sum(255 * sample.brightness >= BURNT_OUT for sample in samples)
    dice_share = 2 * burnt_dice * edge**2 / (inside.shape[0] * inside.shape[1])
    findings = {
        TOO_DARK: dark,
        GLARE: np.mean(table.min(axis=2) >= BURNT_OUT) > MOST_BURNT_OUT + dice_share,
        TOO_FAR: 0 < edge < SMALL_DIE,
        TOO_CLOSE: edge * FEWEST_ACROSS > min(height, width),
    }
    return [sentence for sentence, applies in findings.items() if applies]

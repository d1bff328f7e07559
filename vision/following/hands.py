"""Sorts what has come over the table into hands and rolling dice."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from kismet_table.vision.following.scene import Scene
from kismet_table.vision.following.sighting import Cells, grown
from kismet_table.vision.reading import DetectedDie

RESTING_HAND = 0.25  # seconds

HALF_A_HAND = 2.5  # die edges

# Areas, in squared die edges.
SPECK = 0.3
FINGERS = 1.5
PALM = 4
LARGEST_HEAP = 19  # five dice and their shadows


def hands_and_rolling(scene: Scene, die_size: float, dice: Sequence[DetectedDie]) -> tuple[Cells, Cells]:
    """A hand is on an arm, which comes in from the picture's edge, or else it is larger than any dice."""
    edge, on_dice, by_dice = die_size / scene.grid.cell, _around(scene, dice, 0.6), _around(scene, dice, 1.1)
    things = scene.foreign & ~on_dice
    if not things.any():
        return things, things
    # A tray that was set down askew, or clutter after a knock, is foreign too, but has only shifted.
    alive = things & ~by_dice & (scene.novel | (scene.still_for < RESTING_HAND))
    things &= grown(_closed(alive, round(HALF_A_HAND * edge)), round(edge / 2))
    solid = things | _pale_skin(scene, things & ~by_dice, edge)
    labels = _labels(grown(solid, 1))
    sizes = _areas(labels, solid, edge)
    is_hand = sizes > LARGEST_HEAP
    at_edge = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    is_hand[at_edge] |= sizes[at_edge] > FINGERS
    outline = is_hand[labels] & solid
    # Smooth skin of the table's hue shows only as another shade, which alone might be a shadow.
    skin = _closed(outline, round(HALF_A_HAND * edge)) & scene.reshaded
    hands = _closed(outline, round(edge / 2)) | skin
    # A resting die's sides and its shadow change with the light.
    loose = scene.moving & things & ~by_dice & ~grown(hands, round(edge / 2))
    return hands, loose & (sizes > SPECK)[labels]


def is_swinging(scene: Scene, hands: Cells, die_size: float) -> bool:
    """A hand moves fast. Unread dice by the picture's edge pass for a hand too, but are nowhere smooth."""
    face, skin = (die_size / scene.grid.cell) ** 2, hands & scene.novel & ~grown(scene.detailed, 1)
    return bool(np.count_nonzero(scene.moving & hands) > 2 * face and np.count_nonzero(skin) > face)


def _pale_skin(scene: Scene, things: Cells, edge: float) -> Cells:
    """A hand of the table's hue may show only faint fingertips, on a patch that is lighter than the table."""
    if np.count_nonzero(scene.lighter) < PALM * edge**2:
        return np.zeros_like(things)
    labels, faint = _labels(grown(scene.lighter, 1)), things & ~grown(scene.stark, round(edge / 2))
    is_skin = (_areas(labels, scene.lighter, edge) > PALM) & (_areas(labels, faint, edge) > SPECK)
    skin: Cells = is_skin[labels] & scene.lighter
    return skin


def _around(scene: Scene, dice: Sequence[DetectedDie], reach: float) -> Cells:
    cells = np.zeros_like(scene.foreign)
    for die in dice:
        cells[scene.grid.around(die, reach)] = True
    return cells


def _labels(cells: Cells) -> NDArray[np.intp]:
    """The number of the patch that each cell is in."""
    return np.asarray(cv2.connectedComponents(cells.view(np.uint8))[1], np.intp)


def _areas(labels: NDArray[np.intp], cells: Cells, edge: float) -> NDArray[np.float64]:
    """How much of each patch these cells take up."""
    return np.bincount(labels[cells], minlength=labels.max() + 1) / edge**2


def _closed(cells: Cells, reach: int) -> Cells:
    """Grown and shrunk again, which fills holes and gaps."""
    return ~grown(~grown(cells, reach), reach)

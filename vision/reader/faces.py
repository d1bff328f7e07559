"""The second stage: what each spot shows, from a crop at full resolution."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from kismet_table.vision.pictures import Frame
from kismet_table.vision.reader.crops import UPRIGHT, against_white, cut_out
from kismet_table.vision.reader.finder import Spot
from kismet_table.vision.reader.network import Array, Network

# The parts of the network's answer. Colors are in the order of `Color`.
FACE, COLOR, STATE = slice(0, 6), slice(6, 10), slice(10, 14)
OFFSET, LOG_SIZE, LEAN = slice(14, 16), 16, slice(17, 19)
OUTPUTS = 19

# Above these chances, more looks hardly ever change a reading.
PLAIN_FACE, PLAIN_COLOR, PLAIN_FLAT = 0.97, 0.9, 0.88
PLAIN_PRESENCE = 0.97
FINDER_WEIGHT = 2
SKEPTICISM = 5  # a real table offers far more false spots for each die than a training batch does
# None turns the picture far, since at a steep angle its "up" tells the top face from a side.
SECOND_LOOKS = tuple(
    zoom * np.array([[mirror * np.cos(angle), -np.sin(angle)], [mirror * np.sin(angle), np.cos(angle)]])
    for mirror, angle, zoom in ((-1, 0, 1), (1, 0.25, 0.93), (-1, -0.25, 1.07))
)


class State(IntEnum):
    FLAT = 0
    COCKED = 1
    COVERED = 2
    NO_DIE = 3


@dataclass(frozen=True, slots=True)
class Look:
    """The network's view of one spot. `faces`, `colors` and `states` are probabilities."""

    spot: Spot
    faces: Array
    colors: Array
    states: Array
    lean: Array  # how far the top face is seen off the die's center, in half edges
    crop: Frame
    fit: float = 1.0  # how well its size suits the other dice, as a factor on its odds

    @property
    def position(self) -> Array:
        return np.array([self.spot.x, self.spot.y])

    @property
    def body(self) -> Array:
        """Where the die's center is seen. A side face mistaken for a top one gives the same place."""
        body: Array = self.position - self.lean * self.spot.size / 2
        return body

    @property
    def presence(self) -> float:
        """The chance that this is a die, by both networks' evidence."""
        no_die, found = float(self.states[State.NO_DIE]), self.spot.score**FINDER_WEIGHT
        odds_for, odds_against = (
            (1 - no_die) * found * self.fit,
            no_die * (1 - self.spot.score) ** FINDER_WEIGHT,
        )
        return odds_for / (odds_for + SKEPTICISM * odds_against + 1e-12)


class FaceReader:
    def __init__(self) -> None:
        self._network = Network("faces")

    def look(self, frame: Frame, spots: Sequence[Spot]) -> list[Look]:
        """Looks once at each spot, and then again from other angles wherever that left a doubt."""
        firsts = (self._look(frame, spot, [UPRIGHT]) for spot in spots)
        return [look if _is_plain(look) else self._look(frame, look.spot, SECOND_LOOKS) for look in firsts]

    def _look(self, frame: Frame, spot: Spot, warps: Sequence[Array]) -> Look:
        crops = np.array([cut_out(frame, spot, warp) for warp in warps])
        answers = np.vstack([self._network(crop) for crop in against_white(crops)])
        offset, lean = (
            np.einsum("wij,wj->i", warps, answers[:, part]) / len(warps) for part in (OFFSET, LEAN)
        )
        faces, colors, states = (_softmax(answers[:, part]).mean(0) for part in (FACE, COLOR, STATE))
        if states[State.NO_DIE] < 0.5:
            x, y = (np.array([spot.x, spot.y]) + offset * spot.size).tolist()
            spot = replace(spot, x=x, y=y, size=spot.size * float(np.exp(answers[:, LOG_SIZE].mean())))
        return Look(spot, faces, colors, states, lean, crops[0])


def _is_plain(look: Look) -> bool:
    if look.presence < PLAIN_PRESENCE:
        return look.presence < 1 - PLAIN_PRESENCE
    face, color, flat = look.faces.max(), look.colors.max(), look.states[State.FLAT]
    return bool(face > PLAIN_FACE and color > PLAIN_COLOR and flat > PLAIN_FLAT)


def _softmax(logits: Array) -> Array:
    odds: Array = np.exp(logits - logits.max(-1, keepdims=True))
    odds /= odds.sum(-1, keepdims=True)
    return odds

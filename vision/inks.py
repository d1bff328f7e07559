"""One model of a set's inks. It names pip colors, and doubts a die whose ink does not fit its face.

The set has one ink, or Kismet's three, or any mixture. Which, and how each ink looks under this lamp, is
inferred from a calibration, from the clear dice of earlier throws, and from the other dice in the picture.
"""

import math
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from kismet_table.calibration.ink import COLORS, KISMET_COLORS, LEAST_SCATTER, Ink, likelihoods, usual_ink
from kismet_table.engine.game.dice import FACES, Color, color_of
from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.pose import Array
from kismet_table.vision.reading import DetectedDie

# The chance of each ink in a set that should not have it: a red ace, or a borrowed die. Green ones are rare.
ODD_INK = np.array([0.03, 0.03, 0.004, 0.02])
ONE_INK = ODD_INK + np.eye(len(COLORS)) * (1 - ODD_INK.sum())  # a row for each color
DULL_GREEN = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [0.6, 0, 0.4, 0]])  # one light dulls all greens at once
ANY_INK = np.array([0.45, 0.27, 0.03, 0.25])
# For each kind of set, and each color that Kismet gives to faces: the chance of each ink on those faces.
SETS = np.array([*([ink] * 3 for ink in ONE_INK), ONE_INK[:3], DULL_GREEN @ ONE_INK, [ANY_INK] * 3])
SET_ODDS = np.array([1, 0.3, 0.003, 1, 2, 0.6, 0.3])
KISMET_ODDS = SET_ODDS * [0, 0, 0, 0, 1, 1, 0] + SET_ODDS / 1000

MISNAMED = 0.005  # the classifier's least chance of being wrong about an ink
MISFIT = 0.05  # a clear face must explain its ink this well, where the face that fits best has 1
REMEMBERED, FEWEST = 12, 3  # dice of each color: few, so that another lamp or another set is soon learned
MOST_OVERRULED = 3


class Inks:
    def __init__(self, calibrated: Mapping[Color, Ink] | None = None) -> None:
        self._calibrated, self._overruled = calibrated or {}, 0
        self._forget()

    @property
    def given_up(self) -> bool:
        """The players have said too often that a doubted die was right."""
        return self._overruled >= MOST_OVERRULED

    def start_from(self, calibrated: Mapping[Color, Ink]) -> None:
        """Another calibration is a fresh start, and so is a doubt that was overruled."""
        if calibrated != self._calibrated:
            self._calibrated, self._overruled = calibrated, 0
            self._forget()
        elif self._heeded != self._overruled:
            self._forget()

    def overrule(self) -> None:
        """Any thread may call."""
        self._overruled += 1

    def learn(self, dice: Iterable[DetectedDie]) -> None:
        """From dice whose faces are clear."""
        for die in dice:
            self._sets.append(_fits(die, self._evidence(die)))
            self._seen[color_of(die.face)].extend([die.ink] if die.ink else [])
        known = {color: inks for color, inks in self._seen.items() if len(inks) >= FEWEST}
        self._usual = {color: usual_ink(inks) for color, inks in known.items()}
        strays = [ink.distance(self._usual[color]) for color, inks in known.items() for ink in inks]
        self._scatter = max(LEAST_SCATTER, float(np.percentile(strays, 80)) if strays else 0)

    def checked(self, dice: Sequence[DetectedDie], beside: Sequence[DetectedDie] = ()) -> list[DetectedDie]:
        """Each with its likeliest ink. On Kismet dice, a miscounted pip usually shows as the wrong one."""
        evidence = list(map(self._evidence, (*dice, *beside)))
        fits = list(map(_fits, (*dice, *beside), evidence))
        odds = math.prod([*self._sets, *fits], start=self._odds)
        return list(map(self._checked, dice, evidence, (odds / own for own in fits)))

    def _checked(self, die: DetectedDie, evidence: Array, odds: Array) -> DetectedDie:
        """`odds` are those of each kind of set, by the other dice."""
        inks = np.tensordot(odds, SETS, 1) * evidence
        own, explained = _group(die.face), inks.sum(1)
        die = replace(die, color=COLORS[inks[own].argmax()])
        least = (MISFIT + 1 - die.confidence) * max(explained)
        if self.given_up or explained[own] > least:
            return die
        fitting = (face for face in FACES if _group(face) == explained.argmax())
        runner_up = min(fitting, key=lambda face: abs(face - die.face))
        return replace(die, runner_up=runner_up, doubt=die.doubt or Doubt.COLOR)

    def _evidence(self, die: DetectedDie) -> Array:
        """For each ink: by the classifier, and by how this set's inks are known to look."""
        named = np.array(die.colors or [color is die.color for color in COLORS]) + MISNAMED
        evidence: Array = named * (likelihoods(die.ink, self._usual, self._scatter) if die.ink else 1)
        return evidence

    def _forget(self) -> None:
        """A calibration counts as a few dice that have been seen, until it has misled us."""
        self._heeded, trusted = self._overruled, {} if self._overruled else self._calibrated
        self._odds, self._sets = KISMET_ODDS if trusted else SET_ODDS, deque[Array](maxlen=REMEMBERED)
        self._seen = {c: deque([trusted[c]] * FEWEST if trusted else [], REMEMBERED) for c in KISMET_COLORS}
        self._usual, self._scatter = dict(trusted), LEAST_SCATTER


def _fits(die: DetectedDie, evidence: Array) -> Array:
    """How well each kind of set explains a die."""
    fits: Array = SETS[:, _group(die.face)] @ evidence
    return fits / float(fits.max())


def _group(face: int) -> int:
    return KISMET_COLORS.index(color_of(face))

"""Fits the numbers that turn the networks' logits into chances, on pictures that they have not seen."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np

from kismet_table.engine.game.dice import Color, color_of
from kismet_table.vision.pose import Array
from kismet_table.vision.reader.doubts import signs_of_table_height
from kismet_table.vision.reader.faces import FaceReader
from kismet_table.vision.reader.finder import Finder
from kismet_table.vision.reader.likely_dice import LIKELY
from kismet_table.vision.reader.look import FACE, Look
from kismet_table.vision.reader.search import Search
from kismet_table.vision.reader.trust import TRUST, Trust, chances
from training.trial import Kind, Trial

UNFITTED = Trust(
    face=1,
    is_face=[0.8, 1, 0, -1, -0.5, 1, -2],
    is_top=[0.5, 1, 2, -3, -4, 1],
    read_right=[0.8, 0.3, -0.2, -1.5],
    cocked=[0.8, 2, -4],
    green=[1, 0],
    side_on=[1, 0, 0, 0],
)
FACTORS = np.arange(0.5, 2.5, 0.05)
SKEPTICISM = 2  # a real frame offers about so many times the false spots of a small drawn one
NEWTON_STEPS = 40

Case = tuple[tuple[float, ...], bool]  # signs, and the truth


def fit_trust(trials: Iterable[Trial], path: Path) -> None:
    # Which spots are looked at depends on the trust, so every fit starts from the same.
    vars(TRUST).update(vars(UNFITTED))
    finder, faces = Finder(), FaceReader()
    things: list[tuple[Look, Trial]] = []
    rows: list[Case] = []
    for trial in trials:
        search = Search(finder, faces, trial.frame)
        search.everywhere(None)
        rows += [(signs, trial.kind is Kind.SIDE_ON) for signs in _level_rows(search.looks)]
        if trial.kind is not Kind.SIDE_ON:
            things += [(look, trial) for look in search.looks]
    phantoms = [look for look, trial in things if not trial.shows_a_face_at(look.pose)]
    real = [(look, trial.top_seen_as(look.pose), trial) for look, trial in things if look not in phantoms]
    dice = [(look, cube) for look, cube, _ in real if cube]
    inks = [
        (look, color_of(cube.face)) for look, cube, trial in real if cube and trial.kind is not Kind.OTHER
    ]

    is_face = [(look.signs_of_a_face, True) for look, _, _ in real]
    is_face += [(look.signs_of_a_face, False) for look in phantoms] * SKEPTICISM
    is_top = [(look.signs_of_a_top, bool(cube)) for look, cube, _ in real]
    right = [(look.signs_of_reading_right, look.face == cube.face) for look, cube in dice]
    cocked = [(look.signs_of_leaning, bool(cube.tip or cube.lift)) for look, cube in dice]
    green = [(look.signs_of_green, ink is Color.GREEN) for look, ink in inks if ink is not Color.RED]
    trust = Trust(
        _factor(np.array([look.logits[FACE] for look, _ in dice]), [cube.face - 1 for _, cube in dice]),
        _logistic(is_face, UNFITTED.is_face),
        _logistic(is_top, UNFITTED.is_top),
        _logistic(right, UNFITTED.read_right),
        _logistic(cocked, UNFITTED.cocked),
        _logistic(green, UNFITTED.green),
        _logistic(rows, UNFITTED.side_on),
    )
    path.write_text(json.dumps(asdict(trust)) + "\n")


def _level_rows(looks: Sequence[Look]) -> list[tuple[float, ...]]:
    """The signs of each level row that some of the dice make, since a player may show any number."""
    dice = [look for look in looks if look.presence > LIKELY]
    return list(filter(None, (signs_of_table_height(dice[: count + 1]) for count in range(len(dice)))))


def _factor(logits: Array, truth: list[int]) -> float:
    """The factor on the logits under which the truth is likeliest."""
    fits = [np.log(chances(factor * logits)[np.arange(len(truth)), truth]).sum() for factor in FACTORS]
    return round(float(FACTORS[np.argmax(fits)]), 2)


def _logistic(cases: Sequence[Case], start: list[float]) -> list[float]:
    """Logistic regression, drawn a little toward the weights that it starts from."""
    signs, truth = map(np.array, zip(*cases, strict=True))
    weights = np.array(start, float)
    for _ in range(NEWTON_STEPS):
        guesses = (1 + np.tanh(signs @ weights / 2)) / 2
        curvature = signs.T * (guesses * (1 - guesses)) @ signs + np.eye(len(weights))
        weights += 0.3 * np.linalg.solve(curvature, signs.T @ (truth - guesses) + start - weights)
    return [round(float(weight), 2) for weight in weights]

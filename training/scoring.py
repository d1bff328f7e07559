"""Fits the reader's scorer, on whole pictures that the networks have not seen."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec
import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from kismet_table.engine.game.dice import DICE
from kismet_table.vision.perceptron import Weights
from kismet_table.vision.pose import Array
from kismet_table.vision.reader.faces import CLEAR, LIKELY, Classifier
from kismet_table.vision.reader.features import Features, features_of
from kismet_table.vision.reader.finder import Finder
from kismet_table.vision.reader.network import load_networks
from kismet_table.vision.reader.scorer import ScorerFile, Scores
from kismet_table.vision.reader.search import Search
from kismet_table.vision.reading import Region
from training.perceptron import Recipe, fit_perceptron
from training.trial import HIDDEN, Kind, Trial

RECIPE = Recipe(steps=12_000, decay=0.1, noise=0.2)
CLOSE_BY = 1.6  # edges
IN_PARTS = 0.3  # the share of pictures that are also read as in live play, with some dice known

Example = tuple[Features, Array]  # with a row of true `Scores` for each candidate; NaN where none applies


def fit_scorer(trials: Iterable[Trial], folder: Path) -> None:
    """For the networks in this folder, and into it."""
    finder, faces = load_networks(folder)
    weights = fitted_to(list(examples_of(trials, Finder(finder), Classifier(faces))))
    fitted = ScorerFile(
        weights.features, weights.layers, {each.name: each.digest for each in (finder, faces)}
    )
    (folder / "scorer.json").write_bytes(msgspec.json.encode(fitted) + b"\n")


def examples_of(trials: Iterable[Trial], finder: Finder, classifier: Classifier) -> Iterator[Example]:
    rng = np.random.default_rng(0)
    for trial in trials:
        searches = [whole := Search(finder, classifier, trial.frame, DICE)]
        whole.everywhere(None)
        if rng.random() < IN_PARTS and trial.kind is not Kind.SIDE_ON:
            known = [die for die in whole.dice(CLEAR) if trial.top_seen_as(die) and rng.random() < 0.6]
            searches.append(part := Search(finder, classifier, trial.frame, DICE, known))
            part.within([Region(0, 0, trial.view.width, trial.view.height)], trial.view.edge)
        yield from ((features_of(each), _truth(trial, each)) for each in searches if each.candidates)


def fitted_to(examples: list[Example]) -> Weights:
    values = np.vstack([np.column_stack(list(features.values())) for features, _ in examples])[:, None]
    truth = torch.from_numpy(np.vstack([truth for _, truth in examples]))[:, None].float()

    def loss(logits: torch.Tensor, batch: torch.Tensor) -> torch.Tensor:
        true = truth[batch]
        return binary_cross_entropy_with_logits(logits, true.nan_to_num(), weight=~true.isnan())

    names, there = tuple(examples[0][0]), np.ones(values.shape[:2], bool)
    return fit_perceptron(names, values, there, loss, RECIPE, len(Scores._fields))


def _truth(trial: Trial, search: Search) -> Array:
    unknown = math.nan
    if trial.kind is Kind.SIDE_ON:
        # Only the last score may object, or a row that is seen from above would share the other doubts.
        return np.array(
            [Scores(each.strength > LIKELY, 0, 0, 0, 0, side_on=1) for each in search.candidates], float
        )
    poses = [each.pose for each in search.candidates]
    cubes, found = [trial.top_seen_as(pose) for pose in poses], list(map(trial.top_seen_as, search.known))
    hiding = set()
    for missed in (cube for cube in trial.cubes if cube not in cubes + found):
        apart = [math.dist(pose.at, trial.view.project(missed.top_center)) for pose in poses]
        hiding |= {int(np.argmin(apart))} if min(apart) < CLOSE_BY * trial.view.edge else set()
    rows = []
    for n, (candidate, cube) in enumerate(zip(search.candidates, cubes, strict=True)):
        if cube is None:
            rows.append(Scores(False, unknown, unknown, unknown, n in hiding, False))
            continue
        hidden = trial.hidden[trial.cubes.index(cube)]
        covered = unknown if HIDDEN / 4 < hidden < HIDDEN * 0.6 else hidden > HIDDEN / 2
        rows.append(
            Scores(
                True, candidate.face != cube.face, bool(cube.tip or cube.lift), covered, n in hiding, False
            )
        )
    return np.array(rows, float)

"""Fits the scorers, by the likelihood of the true hypotheses against the others and against none."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
import torch

from kismet_table.vision.following.association import MoveFeatures
from kismet_table.vision.following.holds import HoldFeatures
from kismet_table.vision.following.scorer import Scorers
from kismet_table.vision.perceptron import Weights
from training.perceptron import Recipe, fit_perceptron
from training.play.augment import Variant
from training.play.composer import Action
from training.play.evenings import evenings
from training.play.examples import Example, Teacher

SEEDS = range(1000, 1130)
RECIPE = Recipe(steps=2000, decay=0.3, noise=0.25)
FEATURES = {"move": MoveFeatures._fields, "hold": HoldFeatures._fields}


def examples_of(seeds: Sequence[int]) -> dict[str, list[Example]]:
    """From a follower that is told the truth, and then from one that goes by a fit to those."""
    examples: dict[str, list[Example]] = {name: [] for name in FEATURES}
    for variants in ([Variant.WHOLE_VIEW, Variant.CLOSE_UP], list(Variant)):
        scorers = Scorers.of(fitted_to(examples)) if any(examples.values()) else None
        for evening in evenings(seeds):
            for variant in variants:
                for name, found in Teacher(evening, variant, scorers).examples().items():
                    examples[name] += found
    return examples


def fitted_to(
    examples: Mapping[str, Sequence[Example]], without: Collection[Action] = ()
) -> dict[str, Weights]:
    """Turns with any action of `without` are left out."""
    return {
        name: fit(features, [each for each in examples[name] if each.actions.isdisjoint(without)])
        for name, features in FEATURES.items()
    }


def fit(features: tuple[str, ...], examples: Sequence[Example]) -> Weights:
    most = max(len(each.true) for each in examples)
    values = np.zeros((len(examples), most, len(features)), np.float32)
    there, true = (np.zeros((len(examples), most + 1), bool) for _ in range(2))  # the last column is for none
    for row, each in enumerate(examples):
        count = len(each.true)
        values[row, :count], there[row, :count], true[row, :count] = each.features, True, each.true
    there[:, -1], true[:, -1] = True, ~true.any(1)
    masks = torch.from_numpy(there), torch.from_numpy(true)

    def loss(logits: torch.Tensor, batch: torch.Tensor) -> torch.Tensor:
        scores = torch.nn.functional.pad(logits[..., 0], (0, 1))
        of_all, of_true = (scores.masked_fill(~each[batch], -1e9).logsumexp(1) for each in masks)
        return (of_all - of_true).mean()

    return fit_perceptron(features, values, there[:, :-1], loss, RECIPE)

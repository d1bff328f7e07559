"""Fits the scorers, by the likelihood of the true hypotheses against the others and against none."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

import numpy as np
import torch

from kismet_table.vision.following.association import MoveFeatures
from kismet_table.vision.following.holds import HoldFeatures
from kismet_table.vision.following.scorer import Scorers, Weights
from training.play.augment import Variant
from training.play.composer import Action
from training.play.evenings import evenings
from training.play.examples import Example, Teacher

SEEDS = range(1000, 1130)
FEATURES = {"move": MoveFeatures._fields, "hold": HoldFeatures._fields}
HIDDEN = (32, 16)
STEPS, BATCH = 2000, 256
DECAY = 0.3
NOISE = 0.25  # added to each feature, in its own standard deviations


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
    torch.manual_seed(0)
    most = max(len(each.true) for each in examples)
    values = np.zeros((len(examples), most, len(features)), np.float32)
    there, true = (np.zeros((len(examples), most + 1), bool) for _ in range(2))  # the last column is for none
    for row, each in enumerate(examples):
        count = len(each.true)
        values[row, :count], there[row, :count], true[row, :count] = each.features, True, each.true
    there[:, -1], true[:, -1] = True, ~true.any(1)
    mean, spread = values[there[:, :-1]].mean(0), values[there[:, :-1]].std(0).clip(0.3)
    layers = _trained(*map(torch.from_numpy, ((values - mean) / spread, there, true)))

    # The first layer and the last take the features, so the standardizing goes into those.
    for matrix, bias in (layers[0], layers[-1]):
        bias -= (mean / spread) @ matrix[: len(features)]
        matrix[: len(features)] /= spread[:, None]
    return Weights(features, [(matrix.round(4).tolist(), bias.round(4).tolist()) for matrix, bias in layers])


def _trained(
    inputs: torch.Tensor, there: torch.Tensor, true: torch.Tensor
) -> list[tuple[np.ndarray, np.ndarray]]:
    width = inputs.shape[-1]
    hidden = [torch.nn.Linear(*pair) for pair in pairwise((width, *HIDDEN))]
    output = torch.nn.Linear(width + HIDDEN[-1], 1)
    layers = torch.nn.ModuleList([*hidden, output])
    optimizer = torch.optim.AdamW(layers.parameters(), weight_decay=DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, total_steps=STEPS)
    for _ in range(STEPS):
        batch = torch.randint(len(inputs), (BATCH,))
        values = features = inputs[batch] + NOISE * torch.randn(BATCH, 1, width)
        for layer in hidden:
            values = layer(values).tanh()
        scores = torch.nn.functional.pad(output(torch.cat([features, values], -1))[..., 0], (0, 1))
        of_all, of_true = (scores.masked_fill(~each[batch], -1e9).logsumexp(1) for each in (there, true))
        optimizer.zero_grad()
        (of_all - of_true).mean().backward()
        optimizer.step()
        schedule.step()
    return [(each.weight.detach().double().numpy().T, each.bias.detach().double().numpy()) for each in layers]

"""Fits a perceptron to any loss."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import torch

from kismet_table.vision.perceptron import Weights
from kismet_table.vision.pose import Array

HIDDEN = (32, 16)
BATCH = 256


class Recipe(NamedTuple):
    steps: int
    decay: float
    noise: float  # added to each feature, in its own standard deviations


# Of the logits of a batch, and the numbers of its examples.
Loss = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]


def fit_perceptron(
    features: tuple[str, ...], values: Array, there: Array, loss: Loss, recipe: Recipe, outputs: int = 1
) -> Weights:
    """`values` is of (example, row, feature), and `there` marks the rows that are no padding."""
    torch.manual_seed(0)
    mean, spread = values[there].mean(0), values[there].std(0).clip(0.3)
    layers = _trained(torch.from_numpy((values - mean) / spread).float(), loss, recipe, outputs)

    # The first layer and the last take the features, so the standardizing goes into those.
    for matrix, bias in (layers[0], layers[-1]):
        bias -= (mean / spread) @ matrix[: len(features)]
        matrix[: len(features)] /= spread[:, None]
    return Weights(features, [(matrix.round(4).tolist(), bias.round(4).tolist()) for matrix, bias in layers])


def _trained(inputs: torch.Tensor, loss: Loss, recipe: Recipe, outputs: int) -> list[tuple[Array, Array]]:
    width = inputs.shape[-1]
    hidden = [torch.nn.Linear(*pair) for pair in pairwise((width, *HIDDEN))]
    output = torch.nn.Linear(width + HIDDEN[-1], outputs)
    layers = torch.nn.ModuleList([*hidden, output])
    optimizer = torch.optim.AdamW(layers.parameters(), weight_decay=recipe.decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, total_steps=recipe.steps)
    for _ in range(recipe.steps):
        batch = torch.randint(len(inputs), (BATCH,))
        values = features = inputs[batch] + recipe.noise * torch.randn(BATCH, 1, width)
        for layer in hidden:
            values = layer(values).tanh()
        optimizer.zero_grad()
        loss(output(torch.cat([features, values], -1)), batch).backward()
        optimizer.step()
        schedule.step()
    return [(each.weight.detach().double().numpy().T, each.bias.detach().double().numpy()) for each in layers]

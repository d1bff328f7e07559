"""The training loop, which resumes from its checkpoint as if it had never stopped."""
# mypy: allow-subclassing-any

import math
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import click
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from kismet_table.vision.pose import Array

LEARNING_RATE = 4e-3
WARM_UP = 100
COOLING = 0.75  # the share of the steps over which the rate falls to nothing
CHECKPOINT_STEPS = 500


class Deck(nn.Module):
    """Deals examples, and those that went badly more often."""

    def __init__(self, count: int, patience: float) -> None:
        """An example that is mastered comes up `patience / (1 + patience)` as often as an average one."""
        super().__init__()
        self.difficulty, self._patience = nn.Buffer(torch.ones(count)), patience

    def deal(self, rng: Generator, count: int) -> Array:
        drawn = rng.integers(len(self.difficulty), size=16 * count)
        odds = self.difficulty.numpy()[drawn].astype(float) + self._patience
        return rng.choice(drawn, count, replace=False, p=odds / odds.sum())

    def mark(self, dealt: Array, losses: Tensor) -> None:
        # The cap keeps examples that nobody could read from taking over.
        relative = (losses / (losses.mean() + 1e-6)).detach().clamp(max=4)
        self.difficulty[dealt] = (self.difficulty[dealt] + 2 * relative) / 3


class Muon(torch.optim.Optimizer):
    """Steps along the whitened momentum. PyTorch's own is slow on processors without bfloat16."""

    def __init__(self, kernels: Iterable[Tensor]) -> None:
        super().__init__(kernels, {"lr": 0})

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for kernel in self.param_groups[0]["params"]:
            momentum = self.state[kernel].setdefault("momentum", torch.zeros_like(kernel))
            way = kernel.grad.lerp(momentum.lerp_(kernel.grad, 0.05), 0.95).flatten(1)
            powers, bases = torch.linalg.eigh(way @ way.T)
            whitening = bases * (powers.abs() + 1e-4 * powers[-1] + 1e-20).rsqrt() @ bases.T
            step = (whitening @ way).view(kernel.shape)
            kernel.mul_(1 - 0.05 * rate).sub_(step, alpha=0.2 * rate * math.sqrt(max(way.shape)))


def answer(network: nn.Module, planes: Array) -> Tensor:
    return network(torch.from_numpy(planes).contiguous(memory_format=torch.channels_last))


def fit(network: nn.Module, lesson: nn.Module, steps: int, seed: int, checkpoint: Path) -> None:
    """`lesson(network, rng, step)` draws a batch and returns its losses by name."""
    network.to(memory_format=torch.channels_last).train()
    kernels = [weights for weights in network.parameters() if weights.ndim > 1][:-1]
    others = [weights for weights in network.parameters() if all(weights is not kernel for kernel in kernels)]
    optimizers = [Muon(kernels), torch.optim.AdamW(others, weight_decay=0, fused=True)]
    parts, done = [network, lesson, *optimizers], 0
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    history = defaultdict(list)
    for step in range(done + 1, steps + 1):
        network.zero_grad()
        losses = lesson(network, np.random.default_rng([seed, step]), step)
        total: Tensor = sum(losses.values())
        total.backward()
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(
                step / WARM_UP, 1, (1.005 - step / steps) / COOLING
            )
            optimizer.step()
        for name, loss in losses.items():
            history[name].append(loss.item())
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            unfinished = checkpoint.with_suffix(".part")
            torch.save((step, [part.state_dict() for part in parts]), unfinished)
            unfinished.replace(checkpoint)
            means = ", ".join(f"{name} {np.mean(values):.4f}" for name, values in history.items())
            click.echo(f"{checkpoint.stem}: step {step} of {steps}, {means}")
            history.clear()
    network.eval()

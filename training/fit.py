"""The training loop, which resumes from its checkpoint as if it had never stopped."""

import math
from collections.abc import Callable
from pathlib import Path

import click
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from kismet_table.vision.render.view import Array

LEARNING_RATE = 4e-3
WARM_UP = 100
CHECKPOINT_STEPS = 500

Lesson = Callable[[nn.Module, Generator], Tensor]  # draws a batch and returns its loss


def answer(network: nn.Module, pictures: Array) -> Tensor:
    """The network's outputs for (picture, row, column, channel)."""
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        return network(torch.from_numpy(pictures).permute(0, 3, 1, 2)).float()


def fit(network: nn.Module, lesson: Lesson, steps: int, seed: int, checkpoint: Path) -> None:
    network.to(memory_format=torch.channels_last).train()
    # Muon learns more from each batch than Adam, but takes only matrices, so it gets flat views.
    kernels = [weights for weights in network.parameters() if weights.ndim == 4][1:-1]
    matrices = [_as_matrix(kernel.data) for kernel in kernels]
    others = [weights for weights in network.parameters() if all(weights is not kernel for kernel in kernels)]
    optimizers = [
        torch.optim.Muon(matrices, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, weight_decay=0),
    ]
    parts, done, losses = [network, *optimizers], 0, []
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    for step in range(done + 1, steps + 1):
        network.zero_grad()
        loss = lesson(network, np.random.default_rng([seed, steps, step]))
        loss.backward()
        for matrix, kernel in zip(matrices, kernels, strict=True):
            matrix.grad = _as_matrix(kernel.grad)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(step / WARM_UP, 1.01 - step / steps)
            optimizer.step()
        losses.append(loss.item())
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            unfinished = checkpoint.with_suffix(".part")
            torch.save((step, [part.state_dict() for part in parts]), unfinished)
            unfinished.replace(checkpoint)
            click.echo(
                f"{checkpoint.stem}: step {step} of {steps}, loss {math.fsum(losses) / len(losses):.4f}"
            )
            losses.clear()
    network.eval()


def _as_matrix(kernel: Tensor) -> Tensor:
    return kernel.permute(0, 2, 3, 1).flatten(1)

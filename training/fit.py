"""The training loop. Both networks learn at once, since the finder's false alarms teach the other."""

from collections.abc import Iterable, Iterator

import torch
from numpy.random import Generator
from torch import Tensor, nn

from training.crops import CropBatches
from training.losses import Tensors, class_losses, finder_losses, pose_losses
from training.optimizer import Optimizer
from training.patches import PatchBatches, by_patch, false_alarms
from training.pool import Batch, ScenePool

MOSAICS, CROPS = 4, 192  # in each step
WARM_UP = 30  # steps


def fit(
    rng: Generator, networks: nn.ModuleDict, pool: ScenePool, pace: Iterable[float]
) -> Iterator[dict[str, float]]:
    """Takes a step at each share of the full learning rate in `pace`, and yields its losses."""
    torch.set_flush_denormal(True)  # a dead unit's momentum fades to numbers on which Intel's cores crawl
    optimizer = Optimizer(networks.to(memory_format=torch.channels_last))
    patches, crops = PatchBatches(pool, MOSAICS), CropBatches(pool, CROPS)

    for step, share in enumerate(pace, 1):
        networks.zero_grad()
        batch = patches.sample(rng)
        given = as_tensors(batch)
        answers: Tensor = by_patch(networks.finder(given["pictures"]))
        losses = _backward(networks.finder, finder_losses(answers, given))
        patches.sampler.update(losses["top"].detach().numpy())

        given = as_tensors(crops.sample(rng, false_alarms(batch, answers.detach().numpy())))
        answers = networks.faces(given["pictures"], given["shapes"])
        verdicts = class_losses(answers, given)
        losses |= _backward(networks.faces, verdicts | pose_losses(answers, given))
        crops.update(_total(verdicts).detach().numpy())

        optimizer.step(min(step / WARM_UP, share))
        yield {name: loss.mean().item() for name, loss in losses.items()}


def as_tensors(batch: Batch) -> Tensors:
    tensors = {name: torch.from_numpy(part) for name, part in batch.items()}
    tensors["pictures"] = tensors["pictures"].contiguous(memory_format=torch.channels_last)
    return {name: part.float() if part.is_floating_point() else part for name, part in tensors.items()}


def _backward(network: nn.Module, losses: Tensors) -> Tensors:
    _total(losses).mean().backward()
    nn.utils.clip_grad_norm_(network.parameters(), 5, error_if_nonfinite=True)
    return losses


def _total(losses: Tensors) -> Tensor:
    return torch.stack(list(losses.values())).sum(0)

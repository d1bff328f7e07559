"""Puts exported weights back into a network, so that it can go on learning."""

from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from training.fit import Lesson

KERNEL_RMS = 0.12  # about where training settles, so that a step changes as much as it would there


def recall(network: nn.Module, path: Path, lesson: Lesson) -> None:
    """Export folds each batch norm into its convolution. One batch of the lesson parts them again."""
    graph = onnx.load(path).graph
    stored = {item.name: torch.tensor(onnx.numpy_helper.to_array(item)) for item in graph.initializer}
    folded = ([stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv")
    hooks = []
    for layer, following in pairwise([*network.modules(), None]):
        if isinstance(layer, nn.Conv2d):
            kernels, bias = next(folded)
            if isinstance(following, nn.BatchNorm2d):
                gain = kernels.square().mean((1, 2, 3)).sqrt() / KERNEL_RMS
                layer.weight.data.copy_(kernels / gain[:, None, None, None])
                hooks.append(following.register_forward_pre_hook(partial(_unfold, gain, bias)))
            else:
                layer.load_state_dict({"weight": kernels, "bias": bias})
    lesson(network.train(), np.random.default_rng(0))
    for hook in hooks:
        hook.remove()


def _unfold(gain: Tensor, bias: Tensor, norm: nn.Module, inputs: tuple[Tensor]) -> None:
    spread, mean = torch.std_mean(inputs[0].detach().float(), (0, 2, 3))
    norm.weight.data.copy_(gain * spread)
    norm.bias.data.copy_(gain * mean + bias)

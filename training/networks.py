"""The two networks, in layers that `cv2.dnn` runs."""
# mypy: allow-subclassing-any

import torch
from torch import Tensor, nn

from kismet_table.vision.reader import finder, look


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, int(kernel > 1), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _dense(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(
        nn.Linear(inputs, outputs, bias=False), nn.BatchNorm1d(outputs), nn.ReLU(inplace=True)
    )


class _Added(nn.Sequential):
    def forward(self, features: Tensor) -> Tensor:
        return features + super().forward(features)


class _Quick(nn.Sequential):
    """Learns in half precision where it can. The last layer stays outside, since poses need more digits."""

    def forward(self, features: Tensor) -> Tensor:
        if not (self.training and has_half_precision(features.device)):
            return super().forward(features)
        with torch.autocast(features.device.type, torch.bfloat16, cache_enabled=False):
            return super().forward(features).float()


def has_half_precision(device: torch.device) -> bool:
    return device.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def finder_net() -> nn.Module:
    """For each cell of a picture, the answer that `finder.py` describes."""
    wide = _Added(
        _layer(48, 96, 2),
        _Added(_layer(96, 96), _layer(96, 96)),
        _layer(96, 48, kernel=1),
        nn.Upsample(scale_factor=2),
    )
    features = _Quick(
        _layer(3, 48, finder.CELL, kernel=6),
        _layer(48, 32, kernel=1),
        _layer(32, 48, 2),
        _Added(_layer(48, 48)),
        wide,
        _Added(_layer(48, 48)),
        _layer(48, 96, kernel=1),
    )
    answers = nn.Conv2d(96, 4 * finder.POSE.stop, 1)
    nn.init.zeros_(answers.weight)
    nn.init.constant_(answers.bias[: 4 * finder.POSE.start], -3)  # nearly every cell is empty
    return nn.Sequential(features, answers, nn.PixelShuffle(2))


class FacesNet(nn.Module):
    """A crop no longer shows how its face was turned and foreshortened, so the network is told that too."""

    def __init__(self) -> None:
        super().__init__()
        self.seeing = _Quick(
            _layer(6, 32, 2),
            _layer(32, 64, 2),
            _Added(_layer(64, 64), _layer(64, 64)),
            _layer(64, 96, 2),
            _Added(_layer(96, 96), _layer(96, 96)),
            _layer(96, 128, 2),
            nn.Flatten(),
            _dense(128 * 3 * 3, 256),
        )
        self.told = nn.Sequential(_dense(4, 64), _dense(64, 256))
        self.judging = nn.Sequential(
            _Added(_dense(256, 256)), _Added(_dense(256, 256)), nn.Linear(256, look.POSE.stop)
        )
        nn.init.zeros_(self.judging[-1].weight)

    def forward(self, pictures: Tensor, shapes: Tensor) -> Tensor:
        return self.judging(self.seeing(pictures) + self.told(shapes))


def surprise(logits: Tensor, truth: Tensor) -> Tensor:
    return nn.functional.binary_cross_entropy_with_logits(logits, truth.float(), reduction="none")

"""The two networks, in layers that `cv2.dnn` runs."""
# mypy: allow-subclassing-any

import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

from kismet_table.vision.reader.faces import OUTPUTS


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class FinderNet(nn.Module):
    """For each cell of a picture: the logit of a top face, the offset to its center, and its size."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(_layer(3, 16, 2), _layer(16, 32, 2), _layer(32, 48, 2), _layer(48, 48))
        self.wide = nn.Sequential(
            _layer(48, 64, 2),
            _layer(64, 64),
            _layer(64, 64),
            _layer(64, 48, kernel=1),
            nn.Upsample(scale_factor=2),
        )
        self.head = nn.Sequential(_layer(48, 48), nn.Conv2d(48, 4, 1))
        nn.init.constant_(self.head[-1].bias[:1], -4)  # nearly every cell is empty

    def forward(self, pictures: Tensor) -> Tensor:
        near = self.near(pictures)
        return self.head(near + self.wide(near))


def faces_net() -> nn.Module:
    return nn.Sequential(
        _layer(3, 32, 2),
        _layer(32, 32),
        _layer(32, 64, 2),
        _layer(64, 64),
        _layer(64, 96, 2),
        _layer(96, 96),
        _layer(96, 96, 2),
        nn.Conv2d(96, 128, 4, bias=False),
        nn.BatchNorm2d(128),
        nn.ReLU(inplace=True),
        nn.Conv2d(128, OUTPUTS, 1),
        nn.Flatten(),
    )


def export(network: nn.Module, side: int, path: Path, any_size: bool = False) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # the newer exporter embeds local paths
        torch.onnx.export(
            network.eval(),
            (torch.zeros(1, 3, side, side),),
            path,
            input_names=["pictures"],
            dynamic_axes={"pictures": {2: "rows", 3: "columns"}} if any_size else None,
            opset_version=13,
            dynamo=False,
        )

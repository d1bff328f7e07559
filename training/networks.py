"""The two networks in PyTorch, read from and written to the ONNX files that the reader runs."""
# mypy: allow-subclassing-any

import io
import warnings
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from kismet_table.vision.reader import faces, finder
from kismet_table.vision.reader.crops import CROP

INPUTS: dict[str, dict[str, tuple[int, ...]]] = {
    "finder": {"pictures": (3, 4 * finder.PADDING, 4 * finder.PADDING)},
    "faces": {"pictures": (6, CROP, CROP), "shapes": (4,)},
}


def load_networks(folder: Path) -> nn.ModuleDict:
    networks = nn.ModuleDict({"finder": _finder_net(), "faces": FacesNet()})
    for name, network in networks.items():
        stored = onnx.load(folder / f"{name}.onnx").graph.initializer
        network.load_state_dict({part.name: torch.tensor(numpy_helper.to_array(part)) for part in stored})
    return networks


def save_networks(networks: nn.ModuleDict, folder: Path) -> None:
    """A file that exists is never replaced."""
    for name, network in networks.items():
        with (folder / f"{name}.onnx").open("xb") as file:
            file.write(_traced(network, name))


def _traced(network: nn.Module, name: str) -> bytes:
    free_axes = {0: "batch", 2: "rows", 3: "columns"} if name == "finder" else {0: "batch"}
    file = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # the newer exporter embeds local paths
        torch.onnx.export(
            network.eval(),
            tuple(torch.zeros(1, *shape) for shape in INPUTS[name].values()),
            file,
            input_names=list(INPUTS[name]),
            output_names=["answers"],
            dynamic_axes=dict.fromkeys(INPUTS[name], free_axes),
            opset_version=13,
            dynamo=False,
        )
    return file.getvalue()


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, outputs, kernel, stride, int(kernel > 1)), nn.ReLU(inplace=True))


def _dense(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.ReLU(inplace=True))


class _Residual(nn.Sequential):
    def forward(self, features: Tensor) -> Tensor:
        return features + super().forward(features)


def _finder_net() -> nn.Module:
    """For each cell of a picture, the answer that the reader's finder describes."""
    wide = _Residual(
        _layer(48, 96, 2),
        _Residual(_layer(96, 96), _layer(96, 96)),
        _layer(96, 48, kernel=1),
        nn.Upsample(scale_factor=2),
    )
    return nn.Sequential(
        _layer(3, 48, finder.CELL, kernel=6),
        _layer(48, 32, kernel=1),
        _layer(32, 48, 2),
        _Residual(_layer(48, 48)),
        wide,
        _Residual(_layer(48, 48)),
        _layer(48, 96, kernel=1),
        nn.Conv2d(96, 4 * finder.POSE.stop, 1),
        nn.PixelShuffle(2),
    )


class FacesNet(nn.Module):
    """A crop no longer shows how its face was turned and foreshortened, so the network is told that too."""

    def __init__(self) -> None:
        super().__init__()
        self.backbone = nn.Sequential(
            _layer(6, 32, 2),
            _layer(32, 64, 2),
            _Residual(_layer(64, 64), _layer(64, 64)),
            _layer(64, 96, 2),
            _Residual(_layer(96, 96), _layer(96, 96)),
            _layer(96, 128, 2),
            nn.Flatten(),
            _dense(128 * 3 * 3, 256),
        )
        self.embedding = nn.Sequential(_dense(4, 64), _dense(64, 256))
        self.head = nn.Sequential(
            _Residual(_dense(256, 256)), _Residual(_dense(256, 256)), nn.Linear(256, faces.POSE.stop)
        )

    def forward(self, pictures: Tensor, shapes: Tensor) -> Tensor:
        return self.head(self.backbone(pictures) + self.embedding(shapes))

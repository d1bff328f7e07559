"""The two networks, in layers that `cv2.dnn` runs."""
# mypy: allow-subclassing-any

from torch import Tensor, nn

from kismet_table.vision.reader import finder, look


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3, padding: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _dense(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(
        nn.Linear(inputs, outputs, bias=False), nn.BatchNorm1d(outputs), nn.ReLU(inplace=True)
    )


class _Added(nn.Sequential):
    def forward(self, features: Tensor) -> Tensor:
        return features + super().forward(features)


def finder_net() -> nn.Module:
    """For each cell of a picture, the answer that `finder.py` describes."""
    wide = _Added(
        _layer(48, 64, 2),
        _layer(64, 64),
        _layer(64, 64),
        _layer(64, 48, kernel=1, padding=0),
        nn.Upsample(scale_factor=2),
    )
    near = _Added(
        _layer(32, 48, 2),
        _layer(48, 48),
        wide,
        _layer(48, 48),
        nn.Conv2d(48, 4 * 32, 1),
        nn.PixelShuffle(2),
    )
    answers = nn.Conv2d(32, finder.POSE.stop, 1)
    nn.init.zeros_(answers.weight)
    nn.init.constant_(answers.bias[: finder.POSE.start], -3)  # nearly every cell is empty
    return nn.Sequential(_layer(3, 32, finder.CELL, kernel=6), near, nn.ReLU(inplace=True), answers)


def faces_net() -> nn.Module:
    return nn.Sequential(
        _layer(6, 24, 2),
        _layer(24, 48, 2),
        _Added(_layer(48, 48), _layer(48, 48)),
        _layer(48, 80, 2),
        _Added(_layer(80, 80)),
        nn.Flatten(),
        _dense(80 * 5 * 5, 128),
        _Added(_dense(128, 128)),
        nn.Linear(128, look.POSE.stop),
    )

"""Runs one of the reader's two networks."""

from importlib.resources import files
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class Network:
    """Not safe to share between threads."""

    def __init__(self, name: str) -> None:
        weights = files(__package__).joinpath(f"{name}.onnx").read_bytes()  # OpenCV fails on accented paths
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))

    def __call__(self, pictures: Array) -> Array:
        """The outputs for a batch of (picture, row, column, channel)."""
        self._net.setInput(np.ascontiguousarray(pictures.transpose(0, 3, 1, 2)))
        return np.array(self._net.forward())

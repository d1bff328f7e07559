"""Runs one of the reader's two networks."""

from functools import lru_cache
from importlib.resources import files
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

SHAPES_KEPT = 12


class Network:
    """Not safe to share between threads."""

    def __init__(self, name: str) -> None:
        weights = files(__package__).joinpath(f"{name}.onnx").read_bytes()  # OpenCV fails on accented paths
        # OpenCV plans a network anew whenever its input changes shape, so each shape has its own copy.
        self._for_shape = lru_cache(SHAPES_KEPT)(
            lambda _: cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))
        )

    def __call__(self, picture: Array) -> Array:
        """The outputs for one picture of (row, column, channel)."""
        network = self._for_shape(picture.shape)
        network.setInput(np.ascontiguousarray(picture.transpose(2, 0, 1))[None])
        return np.array(network.forward()[0])

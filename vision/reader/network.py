"""Runs one of the reader's two networks."""

from functools import lru_cache
from importlib.resources import files

import cv2
import numpy as np

from kismet_table.vision.pose import Array

SHAPES_KEPT = 12


class Network:
    """Not safe to share between threads."""

    def __init__(self, name: str) -> None:
        weights = files(__package__).joinpath(f"{name}.onnx").read_bytes()  # OpenCV fails on accented paths
        # OpenCV plans a network anew whenever its input changes shape, so each shape has its own copy.
        self._for_shape = lru_cache(SHAPES_KEPT)(
            lambda _: cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))
        )

    def __call__(self, **inputs: Array) -> Array:
        """The outputs for one picture of (channel, row, column)."""
        network = self._for_shape(inputs["pictures"].shape)
        for name, values in inputs.items():
            network.setInput(values[None].astype(np.float32, copy=False), name)
        return np.array(network.forward()[0])

"""Runs the reader's two networks."""

import hashlib
import os
from collections.abc import Callable
from importlib.resources.abc import Traversable
from importlib.util import find_spec

import cv2
import numpy as np

from kismet_table.vision.pose import Array

Run = Callable[[dict[str, Array]], Array]


def _in_onnxruntime(weights: bytes) -> Run:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it reports to Microsoft unless this is set before it loads
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # older releases on Windows heed only this
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the caller's own, so there is no pool to spin between frames
    options.enable_mem_pattern = False  # it would keep a plan for every shape of input
    session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
    return lambda inputs: np.asarray(session.run(None, inputs)[0])


def _in_opencv(weights: bytes) -> Run:
    """Slower, but onnxruntime has no wheel for the newest Python, which is the one that a family installs."""
    network = cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))

    def run(inputs: dict[str, Array]) -> Array:
        for name, values in inputs.items():
            network.setInput(values, name)
        return np.array(network.forward())

    return run


class Network:
    def __init__(self, file: Traversable) -> None:
        weights = file.read_bytes()
        self.name, self.digest = file.name, hashlib.sha256(weights).hexdigest()[:12]
        self._run = (_in_onnxruntime if find_spec("onnxruntime") else _in_opencv)(weights)

    def __call__(self, **inputs: Array) -> Array:
        """The outputs for a batch of pictures, each of (channel, row, column)."""
        return self._run({name: np.ascontiguousarray(values, np.float32) for name, values in inputs.items()})


def load_networks(folder: Traversable) -> tuple[Network, Network]:
    """The finder's and the classifier's."""
    return Network(folder / "finder.onnx"), Network(folder / "faces.onnx")


def sigmoid(logits: Array) -> Array:
    chances: Array = (1 + np.tanh(logits / 2)) / 2
    return chances


def softmax(logits: Array) -> Array:
    odds: Array = np.exp(logits - logits.max(-1, keepdims=True))
    odds /= odds.sum(-1, keepdims=True)
    return odds

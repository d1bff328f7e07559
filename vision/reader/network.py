"""Runs the reader's two networks."""

import os
from importlib.resources.abc import Traversable

import numpy as np

from kismet_table.engine.errors import KismetError
from kismet_table.vision.pose import Array

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it reports to Microsoft unless this is set before it loads
import onnxruntime


class MismatchedWeights(KismetError):
    """The reader's files were not made together. They would run, and misread dice without a question."""


class Network:
    def __init__(self, file: Traversable) -> None:
        onnxruntime.disable_telemetry_events()  # older releases on Windows heed only this
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the caller's own, so there is no pool to spin between frames
        options.enable_mem_pattern = False  # it would keep a plan for every shape of input
        self._session = onnxruntime.InferenceSession(file.read_bytes(), options, ["CPUExecutionProvider"])
        self.stamp: str = self._session.get_modelmeta().custom_metadata_map["stamp"]  # names its training run

    def __call__(self, **inputs: Array) -> Array:
        """The outputs for a batch of pictures, each of (channel, row, column)."""
        batch = {name: values.astype(np.float32, copy=False) for name, values in inputs.items()}
        outputs: Array = self._session.run(None, batch)[0]
        return outputs


def load_networks(folder: Traversable) -> tuple[Network, Network]:
    """The finder's and the classifier's. The second has learned to reject the first one's mistakes."""
    finder, faces = Network(folder / "finder.onnx"), Network(folder / "faces.onnx")
    check_stamps({"finder.onnx": finder.stamp, "faces.onnx": faces.stamp})
    return finder, faces


def check_stamps(stamps: dict[str, str]) -> None:
    if len(set(stamps.values())) > 1:
        runs = ", but ".join(f"{file} is from training run {stamp}" for file, stamp in stamps.items())
        raise MismatchedWeights(f"{runs}. Install Kismet Table again, or copy all files from one run.")


def sigmoid(logits: Array) -> Array:
    chances: Array = (1 + np.tanh(logits / 2)) / 2
    return chances


def softmax(logits: Array) -> Array:
    odds: Array = np.exp(logits - logits.max(-1, keepdims=True))
    odds /= odds.sum(-1, keepdims=True)
    return odds

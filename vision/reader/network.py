"""Runs one of the reader's two networks."""

import os
from importlib.resources import files

import numpy as np

from kismet_table.vision.pose import Array

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it reports to Microsoft unless this is set before it loads
import onnxruntime


class Network:
    def __init__(self, name: str) -> None:
        onnxruntime.disable_telemetry_events()  # older releases on Windows heed only this
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the caller's own, so there is no pool to spin between frames
        options.enable_mem_pattern = False  # it would keep a plan for every shape of input
        weights = files(__package__).joinpath(f"{name}.onnx").read_bytes()
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        self.stamp: str = self._session.get_modelmeta().custom_metadata_map["stamp"]  # names its training run

    def __call__(self, **inputs: Array) -> Array:
        """The outputs for a batch of pictures, each of (channel, row, column)."""
        batch = {name: values.astype(np.float32, copy=False) for name, values in inputs.items()}
        outputs: Array = self._session.run(None, batch)[0]
        return outputs

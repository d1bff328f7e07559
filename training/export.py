"""Writes the networks as the ONNX files that the package ships."""

import io
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn

from kismet_table.vision.reader.crops import CROP
from kismet_table.vision.reader.finder import PADDING


def export_faces(network: nn.Module, folder: Path) -> None:
    onnx.save(_traced(network, {"pictures": (6, CROP, CROP), "shapes": (4,)}, {}), folder / "faces.onnx")


def export_finder(network: nn.Module, folder: Path) -> None:
    model = _traced(network, {"pictures": (3, 4 * PADDING, 4 * PADDING)}, {2: "rows", 3: "columns"})
    _fold_first_layer(model.graph)
    onnx.save(model, folder / "finder.onnx")


def _traced(network: nn.Module, inputs: dict[str, tuple[int, ...]], free_axes: dict[int, str]) -> Any:
    file = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # the newer exporter embeds local paths
        torch.onnx.export(
            network.eval(),
            tuple(torch.zeros(1, *shape) for shape in inputs.values()),
            file,
            input_names=list(inputs),
            dynamic_axes={"pictures": free_axes},
            opset_version=13,
            dynamo=False,
        )
    return onnx.load_from_string(file.getvalue())


def _fold_first_layer(graph: Any) -> None:
    """The same sums, on blocks of two by two pixels. OpenCV is three times as slow on the wide kernel."""
    wide = next(node for node in graph.node if node.op_type == "Conv")
    kernels = next(stored for stored in graph.initializer if stored.name == wide.input[1])
    blocks = numpy_helper.to_array(kernels).reshape(-1, 3, 3, 2, 3, 2).transpose(0, 3, 5, 1, 2, 4)
    kernels.CopyFrom(numpy_helper.from_array(blocks.reshape(-1, 12, 3, 3), kernels.name))
    graph.initializer.append(numpy_helper.from_array(np.array([0, 0, 1, 1] * 2, np.int64), "border"))
    wide.CopyFrom(
        helper.make_node(
            "Conv", ["blocks", *wide.input[1:]], wide.output, kernel_shape=[3, 3], strides=[2, 2]
        )
    )
    graph.node.insert(0, helper.make_node("SpaceToDepth", ["padded"], ["blocks"], blocksize=2))
    graph.node.insert(0, helper.make_node("Pad", ["pictures", "border"], ["padded"]))

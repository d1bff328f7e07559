"""The small fitted networks that weigh evidence, for the reader and for the follower."""

import msgspec
import numpy as np

from kismet_table.vision.pose import Array


class Weights(msgspec.Struct):
    features: tuple[str, ...]
    layers: list[tuple[list[list[float]], list[float]]]  # each one's matrix and bias


class Perceptron:
    def __init__(self, weights: Weights) -> None:
        self._features = weights.features
        self._layers = [(np.array(matrix), np.array(bias)) for matrix, bias in weights.layers]

    def logits(self, names: tuple[str, ...], features: Array) -> Array:
        """A row for each row of features."""
        if names != self._features:
            raise ValueError("The weights were fitted to other features, so fit them again.")
        hidden, (*layers, (output, offset)) = features, self._layers
        for matrix, bias in layers:
            hidden = np.tanh(hidden @ matrix + bias)
        # The features reach the output directly too, so that evidence beyond the usual still adds up.
        logits: Array = np.hstack([features, hidden]) @ output + offset
        return logits

"""The small networks that weigh hypotheses. `python -m training.play` fits them."""

import functools
import math
from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple, Protocol

import msgspec
import numpy as np

from kismet_table.vision.following.motion import BLINK

LONG = 8.0  # seconds, beyond which all waits look alike


class Weights(msgspec.Struct):
    features: tuple[str, ...]
    layers: list[tuple[list[list[float]], list[float]]]  # each one's matrix and bias


class Hypothesis(Protocol):
    @property
    def features(self) -> NamedTuple: ...


# The chance of each hypothesis. They fall short of 1 by the chance that none is true.
Scorer = Callable[[Sequence[Hypothesis]], list[float]]


class Perceptron:
    def __init__(self, weights: Weights) -> None:
        self._features = weights.features
        self._layers = [(np.array(matrix), np.array(bias)) for matrix, bias in weights.layers]

    def __call__(self, hypotheses: Sequence[Hypothesis]) -> list[float]:
        if not hypotheses:
            return []
        if hypotheses[0].features._fields != self._features:
            raise ValueError("The weights were fitted to other features: run python -m training.play")
        hidden = features = np.array([each.features for each in hypotheses], float)
        *layers, (output, offset) = self._layers
        for matrix, bias in layers:
            hidden = np.tanh(hidden @ matrix + bias)
        # The features reach the output directly too, so that evidence beyond the usual still adds up.
        odds = np.exp(np.hstack([features, hidden]) @ output + offset)[:, 0]
        return list((odds / (1 + odds.sum())).tolist())


class Scorers(NamedTuple):
    move: Scorer
    hold: Scorer

    @classmethod
    def of(cls, weights: Mapping[str, Weights]) -> "Scorers":
        return cls(**{name: Perceptron(each) for name, each in weights.items()})

    @classmethod
    def read(cls, file: Traversable) -> "Scorers":
        return cls.of(msgspec.json.decode(file.read_bytes(), type=dict[str, Weights]))


@functools.cache
def fitted() -> Scorers:
    return Scorers.read(files(__package__) / "weights.json")


def log_time(seconds: float) -> float:
    """A span of time as a feature, with its sign."""
    return math.copysign(math.log1p(min(abs(seconds), LONG) / BLINK), seconds)

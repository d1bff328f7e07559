"""Weighs hypotheses with small networks. `python -m training.play` fits them."""

import functools
import math
from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple, Protocol

import msgspec
import numpy as np

from kismet_table.vision.following.motion import BLINK
from kismet_table.vision.perceptron import Perceptron, Weights

LONG = 8.0  # seconds, beyond which all waits look alike


class Hypothesis(Protocol):
    @property
    def features(self) -> NamedTuple: ...


# The chance of each hypothesis. They fall short of 1 by the chance that none is true.
Scorer = Callable[[Sequence[Hypothesis]], list[float]]


def _chances(perceptron: Perceptron, hypotheses: Sequence[Hypothesis]) -> list[float]:
    if not hypotheses:
        return []
    features = np.array([each.features for each in hypotheses], float)
    odds = np.exp(perceptron.logits(hypotheses[0].features._fields, features))[:, 0]
    return list((odds / (1 + odds.sum())).tolist())


class Scorers(NamedTuple):
    move: Scorer
    hold: Scorer

    @classmethod
    def of(cls, weights: Mapping[str, Weights]) -> "Scorers":
        return cls(**{name: functools.partial(_chances, Perceptron(each)) for name, each in weights.items()})

    @classmethod
    def read(cls, file: Traversable) -> "Scorers":
        return cls.of(msgspec.json.decode(file.read_bytes(), type=dict[str, Weights]))


@functools.cache
def fitted() -> Scorers:
    return Scorers.read(files(__package__) / "weights.json")


def log_time(seconds: float) -> float:
    """A span of time as a feature, with its sign."""
    return math.copysign(math.log1p(min(abs(seconds), LONG) / BLINK), seconds)

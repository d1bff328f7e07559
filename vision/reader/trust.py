"""Turns the networks' logits into chances that mean what they say. Training fits the numbers."""

import json
import math
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from kismet_table.vision.pose import Array


@dataclass
class Trust:
    face: float  # a factor on the logits
    is_face: list[float]  # these have a weight for each of a look's signs
    is_top: list[float]
    read_right: list[float]
    cocked: list[float]
    green: list[float]
    side_on: list[float]  # and this, for each sign of a row of dice


TRUST = Trust(**json.loads(files(__package__).joinpath("trust.json").read_bytes()))


def chance(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2


def chances(logits: Array) -> Array:
    odds: Array = np.exp(logits - logits.max(-1, keepdims=True))
    odds /= odds.sum(-1, keepdims=True)
    return odds

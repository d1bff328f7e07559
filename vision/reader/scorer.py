"""One fitted model says what each candidate is, and so how likely a whole reading is to be right."""

from collections.abc import Iterable
from importlib.resources.abc import Traversable
from typing import NamedTuple

import msgspec
import numpy as np

from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.perceptron import Perceptron, Weights
from kismet_table.vision.reader.features import Features
from kismet_table.vision.reader.network import Network, sigmoid

SURE = 0.7  # a reading that is less likely to be right is asked about


class Scores(NamedTuple):
    """The chances for one candidate. The three after the first take it to be a die."""

    is_die: float  # the top face of one
    misread: float
    cocked: float
    covered: float
    hides_another: float  # a die lies here or close by, and no candidate is its top
    side_on: float  # the picture was taken from table height

    @property
    def is_listed(self) -> bool:
        return self.is_die > 0.5

    @property
    def confidence(self) -> float:
        return self.is_die * (1 - self.misread)

    @property
    def risks(self) -> dict[Doubt, float]:
        """The chance of each way in which it could make the reading wrong."""
        if not self.is_listed:
            return {Doubt.STRAY: 1 - (1 - self.is_die) * (1 - self.hides_another)}
        return {
            Doubt.WEAK: 1 - self.confidence,
            Doubt.COCKED: self.cocked,
            Doubt.COVERED: self.covered,
            Doubt.STRAY: self.hides_another,
        }


class ScorerFile(Weights):
    networks: dict[str, str]  # the digest of each file whose outputs it was fitted to


class MismatchedWeights(KismetError):
    """The reader's files were not made together. They would run, and misread dice without a question."""


class Scorer:
    def __init__(self, folder: Traversable, networks: Iterable[Network]) -> None:
        fitted = msgspec.json.decode((folder / "scorer.json").read_bytes(), type=ScorerFile)
        for network in networks:
            if fitted.networks[network.name] != network.digest:
                raise MismatchedWeights(
                    f"{network.name} is not from the same training run as scorer.json. "
                    "Install Kismet Table again, or copy all three files from one run."
                )
        self._perceptron = Perceptron(fitted)

    def score(self, features: Features) -> list[Scores]:
        logits = self._perceptron.logits(tuple(features), np.column_stack(list(features.values())))
        return [Scores(*row) for row in sigmoid(logits).tolist()]


def doubts_about(scores: list[Scores], sure: float = SURE) -> list[list[Doubt]]:
    """For each candidate, gravest first: the fewest doubts whose settling would make the reading sure."""
    risks = [(risk, n, doubt) for n, each in enumerate(scores) for doubt, risk in each.risks.items()]
    doubts: list[list[Doubt]] = [[] for _ in scores]
    chance = 1.0
    for risk, n, doubt in sorted(risks):
        if (chance := chance * (1 - risk)) < sure:
            doubts[n].insert(0, doubt)
    return doubts

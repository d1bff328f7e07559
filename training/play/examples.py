"""Follows an evening while knowing the truth, and notes each choice that a scorer is to learn."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kismet_table.engine.game.dice import DICE, ascending, is_among
from kismet_table.engine.game.landing import NEVER_SEEN
from kismet_table.vision.following.association import Move
from kismet_table.vision.following.follower import Follower
from kismet_table.vision.following.holds import Keeping
from kismet_table.vision.following.scorer import Scorer, Scorers
from kismet_table.vision.following.tracks import Track
from training.play.augment import Variant, augmented
from training.play.composer import Action
from training.play.evenings import EVENINGS_OF_A_GAME, Evening

NOTED = {"move": 0.3, "hold": 0.5}  # shares, since the choices of one frame and the next are much alike
HESITANT = 0.9  # how sure the truth sounds, so that the follower waits and meets the later choices too


@dataclass(frozen=True, slots=True)
class Example:
    features: NDArray[np.float32]  # a row for each hypothesis
    true: NDArray[np.bool_]  # perhaps none is
    actions: frozenset[Action]  # those of the turn


class Teacher:
    """With `scorers`, the follower goes by those, and so learns what follows its own mistakes (DAgger)."""

    def __init__(self, evening: Evening, variant: Variant, scorers: Scorers | None) -> None:
        self._evening, self._variant, self._scorers = evening, variant, scorers
        self._rng = random.Random(f"{evening.seed} {variant} {scorers is None}")
        self._examples: dict[str, list[Example]] = {name: [] for name in Scorers._fields}
        self._throws = {toss: each.throw for each in evening.played for toss in each.throw.tosses}
        self._tosses: dict[Track, int] = {}
        self._places: dict[tuple[float, float], int] = {}
        self._now = self._began = 0.0

    def examples(self) -> dict[str, list[Example]]:
        teachers = Scorers(_weighing(self._move), _weighing(self._hold))
        follower = Follower(teachers)
        for time, seen, tosses in augmented(self._evening, self._variant, self._rng):
            if any(each.restart and self._now < each.end <= time for each in self._evening.outages):
                follower, self._began = Follower(teachers), time
            self._now = time
            self._places |= {
                (die.x, die.y): toss for die, toss in zip(seen.dice, tosses, strict=True) if toss
            }
            follower.observe(seen)
        return self._examples

    def _toss(self, track: Track) -> int:
        self._tosses[track] = self._tosses.get(track) or self._places.get((track.die.x, track.die.y), 0)
        return self._tosses[track]

    def _move(self, moves: Sequence[Move]) -> list[float]:
        toss = self._toss(moves[0].arrival)
        true = [toss == self._toss(each.origin) != 0 for each in moves]
        unpacked = 0 < toss <= DICE and not any(true)
        if unpacked or (not any(true) and toss in self._throws and self._throws[toss].rest < self._began):
            true = [each.origin.face == NEVER_SEEN for each in moves]
        rare = unpacked and self._evening.seed % EVENINGS_OF_A_GAME
        return self._noted("move", moves, true, wanted=bool(toss and not rare))

    def _hold(self, hypotheses: Sequence[Keeping]) -> list[float]:
        account = hypotheses[0].account
        throw = self._throws.get(self._toss(account.thrown[-1]))
        whole = throw is not None and throw.tosses <= set(map(self._toss, account.shown))

        def is_true(keeping: Keeping) -> bool:
            faces = (each.face for each in (*account.shown, *keeping.keepers) if each.face != NEVER_SEEN)
            return throw is not None and whole and is_among(ascending(faces), throw.faces)

        # Most choices are of dice that are still landing, and easy.
        easy = hypotheses[0].features.rested == 0 and not whole and self._rng.random() < 0.7
        wanted = throw is not None and not easy and self._variant is not Variant.OTHER_FACES
        return self._noted("hold", hypotheses, list(map(is_true, hypotheses)), wanted)

    def _noted(
        self, name: str, hypotheses: Sequence[Move | Keeping], true: list[bool], wanted: bool
    ) -> list[float]:
        if wanted and self._rng.random() < NOTED[name]:
            played = self._evening.played
            turn = next((each.turn for each in played if self._now < each.throw.rest + 1), None)
            actions = frozenset[Action]().union(*(each.actions for each in played if each.turn == turn))
            features = np.array([each.features for each in hypotheses], np.float32)
            self._examples[name].append(Example(features, np.array(true), actions))
        if self._scorers:
            scorer: Scorer = getattr(self._scorers, name)
            return scorer(hypotheses)
        return [HESITANT * each / max(1, sum(true)) + 1e-4 for each in true]


def _weighing(teach: Callable[[Sequence[Any]], list[float]]) -> Scorer:
    return lambda hypotheses: teach(hypotheses) if hypotheses else []

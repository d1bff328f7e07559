"""Fits the weights of the signs, so that the true explanations of simulated play are as likely as can be."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from kismet_table.engine.game.dice import DICE, ascending
from kismet_table.vision.following.explanations import Explanation, Situation
from kismet_table.vision.following.follower import Follower
from kismet_table.vision.following.sighting import Sighting
from kismet_table.vision.following.signs import signs
from kismet_table.vision.pose import Array
from training.play.film import TrueThrow
from training.play.habits import Played
from training.play.replay import Page

CAUTION = 0.3  # the penalty on large weights: real tables differ from these, so no sign may rule alone
STEPS, MOST_SIGNS = 40, 140
LESSON = 1.0  # seconds for which every throw is left undecided, or long waits would seem a sign of trouble
LEFT_OPEN = 5  # and one throw in so many is left as a question, until the players act on the dice


class Lessons:
    """Moments of play, each with its explanations' signs and which of them are true."""

    def __init__(self) -> None:
        self.names: dict[str, int] = {}
        self._signs: list[Array] = []
        self._true: list[list[bool]] = []

    def learn_from(self, played: list[Played], sightings: Sequence[Sighting], *, playing: bool) -> None:
        """A follower watches the evening, and is told the truth each time after it has had a look."""
        page = Page(played, playing)
        last_lesson = [-1.0]

        def teach(situation: Situation, options: Sequence[Explanation]) -> list[float]:
            time, latest = situation.seen.time, page.latest(situation.seen.time)
            true = _true_ones(situation, options, played[: latest + 1])
            rested = time - max(new.read_at for new in situation.arrivals)
            if any(true) and rested < LESSON and time - last_lesson[0] > 0.1 + rested / 2:
                self._note(situation, options, true)
                last_lesson[0] = time
            told = true if any(true) else [not each.finished for each in options]
            # What is given to no throw keeps a throw from being settled.
            doubt = 0.2 if rested < LESSON or latest % LEFT_OPEN == LEFT_OPEN - 1 else 1e-6
            return [
                (1 - doubt) * right / max(1, sum(told)) + doubt * (not each.thrown)
                for each, right in zip(options, told, strict=True)
            ]

        follower = Follower(teach)
        for seen in sightings:
            if report := follower.observe(seen, page.turn(seen.time)):
                page.offer(report.landing, seen.time)

    def fitted(self) -> dict[str, float]:
        """By Newton's steps on a softmax over each moment's explanations."""
        values = np.vstack([each[:, : len(self.names)] for each in self._signs])
        starts = np.cumsum([0, *map(len, self._true[:-1])])
        moment = np.repeat(np.arange(len(starts)), list(map(len, self._true)))
        true, weights = np.concatenate(self._true), np.zeros(len(self.names), np.float32)

        def weighed(weights: Array) -> tuple[float, Array, Array]:
            """The penalized log likelihood, and each explanation's share of all and of the true ones."""
            scores = (values @ weights).astype(float)
            odds = np.exp(scores - np.maximum.reduceat(scores, starts)[moment])
            every, right = np.add.reduceat(odds, starts), np.add.reduceat(odds * true, starts)
            fit = np.log(right / every).sum() - CAUTION * weights @ weights / 2
            shares = np.array([odds / every[moment], odds * true / right[moment]], np.float32)
            return fit, shares[0], shares[1]

        fit, believed, right = weighed(weights)
        for _ in range(STEPS):
            expected, likely = np.add.reduceat(values * believed[:, None], starts), believed > 1e-4
            apart = values[likely] - expected[moment[likely]]
            spread = (apart * believed[likely, None]).T @ apart
            spread[np.diag_indices_from(spread)] += CAUTION
            step = np.linalg.solve(spread, values.T @ (right - believed) - CAUTION * weights)
            while (tried := weighed(weights + step))[0] < fit - 1e-3:
                step /= 2
            gain, weights, (fit, believed, right) = tried[0] - fit, weights + step, tried
            if gain < 0.01:
                break
        return {name: round(float(weights[place]), 2) for name, place in sorted(self.names.items())}

    def _note(self, situation: Situation, options: Sequence[Explanation], true: list[bool]) -> None:
        rows = [[0.0] * MOST_SIGNS for _ in options]
        for row, explanation in zip(rows, options, strict=True):
            for name, value in signs(situation, explanation):
                row[self.names.setdefault(name, len(self.names))] += value
        self._signs.append(np.array(rows, np.float32))
        self._true.append(true)


def _true_ones(situation: Situation, options: Sequence[Explanation], played: Sequence[Played]) -> list[bool]:
    """None is true where an earlier mistake has spoilt the lesson."""
    true = played[-1].throw if played else None
    if true is None or not any(new.since > true.release for new in situation.arrivals):
        return [not each.thrown for each in options]
    if situation.last_throw >= true.release:
        handled_since = situation.arrivals[0].since > true.rest + 0.5 and _in_step(situation, true, 1)
        return [handled_since and not each.thrown for each in options]
    afterwards = {new for new in situation.arrivals if new.since > true.rest + LESSON}
    if true.kept and not _in_step(situation, played[-2].throw, 0):
        return [False] * len(options)
    held = [
        ascending(old.die.face for old in each.kept(situation)) == true.kept
        and afterwards.isdisjoint(each.thrown)
        for each in options
    ]
    right = [
        its_hold and each.faces(situation) == true.faces for each, its_hold in zip(options, held, strict=True)
    ]
    if any(right) or afterwards:
        return right
    return [its_hold and not each.finished for each, its_hold in zip(options, held, strict=True)]


def _in_step(situation: Situation, true: TrueThrow, tipped: int) -> bool:
    faces = Counter(old.die.face for old in situation.lying + situation.missing)
    return faces.total() == DICE and (faces - Counter(true.faces)).total() <= tipped

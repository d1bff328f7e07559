"""The final totals that one card may reach under perfect play, and how likely each is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from kismet_table.engine.game.card import Card
from kismet_table.engine.game.dice import ALL_ROLLS
from kismet_table.engine.game.moves import MAX_PLAYERS
from kismet_table.engine.solver.endgame import Payoff
from kismet_table.engine.solver.holds import NOTHING_HELD, Floats, Indexes, outcomes, roll_index
from kismet_table.engine.solver.lookahead import sum_by_row
from kismet_table.engine.solver.ranking import Position
from kismet_table.engine.solver.solution import Solution
from kismet_table.engine.solver.states import States

EXACT_BOXES = 3  # with more open there are too many ways to go on, and a sample of them is played out
SAMPLES = 256  # few will do, since they give only the shape: the mean and variance are known better
SEED = 0  # the same dice for every card, so that equal cards get equal chances and nothing flickers


@dataclass(frozen=True, slots=True, eq=False)
class Forecast:
    mean: float
    totals: Indexes  # ascending
    cumulative: Floats  # [i] is the chance of ending below totals[i]; one more entry holds 1

    @property
    def chances(self) -> Floats:
        return np.diff(self.cumulative)

    def below(self, totals: Indexes) -> Floats:
        return self.cumulative[np.searchsorted(self.totals, totals)]


@dataclass(frozen=True, slots=True, eq=False)
class _Paths:
    """The ways in which a game may have gone, all after the same number of turns."""

    states: States
    totals: Indexes
    chances: Floats

    def projected(self, solution: Solution) -> Floats:
        to_come: Floats = solution.to_come[self.states].astype(float)
        return to_come + self.totals


@lru_cache(maxsize=256)  # a move changes one player's card, and the others are asked for again
def forecast(solution: Solution, now: Card | Position) -> Forecast:
    """From between two turns, or from the middle of one."""
    card = now if isinstance(now, Card) else now.card
    paths = _Paths(solution.state_of(card), np.array([card.total]), np.ones(1))
    turns = len(card.open_boxes)
    exact = turns <= EXACT_BOXES
    if isinstance(now, Position):
        paths = _every_turn(solution, paths, now.roll, np.eye(len(ALL_ROLLS))[roll_index(now.faces)])
        turns -= 1
    mean = float(paths.chances @ paths.projected(solution))
    if exact:
        for _ in range(turns):
            paths = _every_turn(solution, paths, 1, outcomes()[NOTHING_HELD])
    else:
        paths = _sampled_to_the_end(solution, paths, turns, mean)
    totals, places = np.unique(paths.totals, return_inverse=True)
    cumulative = np.append(0, np.bincount(places, paths.chances).cumsum())
    return Forecast(mean, totals, cumulative / cumulative[-1])


def against(rivals: Sequence[Forecast]) -> Payoff:
    """The share of the win that each total earns.

    Splitting a tie is the same as drawing lots for it, so this averages over the player's lot
    the chance that every rival is lower, or level with a worse lot. That is a polynomial in the lot,
    which a few Gauss-Legendre points average exactly.
    """
    lots, weights = _lots()

    def payoff(totals: Indexes) -> Floats:
        ahead = np.ones((len(lots), len(totals)))
        for rival in rivals:
            lower = rival.below(totals)
            ahead *= lower + lots * (rival.below(totals + 1) - lower)
        share: Floats = weights @ ahead
        return share

    return payoff


@cache
def _lots() -> tuple[Floats, Floats]:
    """The points, from 0 to 1 and as a column, and their weights."""
    points, weights = np.polynomial.legendre.leggauss(MAX_PLAYERS // 2)
    return (points[:, None] + 1) / 2, weights / weights.sum()


def _every_turn(solution: Solution, paths: _Paths, roll_number: int, of_rolls: Floats) -> _Paths:
    """Each path goes on in every way that a turn can end, from these chances of each roll."""
    space = solution.space
    states, columns = space.distinct(paths.states)
    plan = solution.lookahead(states)
    endings = plan.last_rolls(roll_number, np.tile(of_rolls[:, None], len(plan.columns)), plan.columns)
    of_fills = sum_by_row(plan.fills, endings, len(space.fills))[:, columns]
    fills, origins = np.nonzero(of_fills)
    states, gains = space.after(paths.states.at(origins), fills)
    states, totals, places = space.distinct_with(states, paths.totals[origins] + gains)
    chances = np.bincount(places, paths.chances[origins] * of_fills[fills, origins])
    return _Paths(states, totals, chances.astype(float))


def _sampled_to_the_end(solution: Solution, paths: _Paths, turns: int, mean: float) -> _Paths:
    """Each turn's luck is uncorrelated with the rest, so their variances add up to the total's.

    That rests on every turn of every sample, and is much steadier than the spread of their totals.
    """
    rng = np.random.default_rng(SEED)
    variance = paths.chances @ (paths.projected(solution) - mean) ** 2
    # Evenly spaced picks give each path its fair share of the samples.
    picks = np.searchsorted(paths.chances.cumsum(), (np.arange(SAMPLES) + 0.5) / SAMPLES)
    samples = _Paths(paths.states.at(picks), paths.totals[picks], np.full(SAMPLES, 1 / SAMPLES))
    for _ in range(turns):
        fills = solution.play_turn(samples.states, rng).fills
        states, gains = solution.space.after(samples.states, fills)
        earlier, samples = samples, _Paths(states, samples.totals + gains, samples.chances)
        variance += np.mean((samples.projected(solution) - earlier.projected(solution)) ** 2)
    return _reweighted(samples, mean, float(variance))


def _reweighted(samples: _Paths, mean: float, variance: float) -> _Paths:
    """By the least change that gives this mean and variance, which takes out most of the samples' luck."""
    powers = (samples.totals - mean) ** np.arange(3)[:, None]
    shortfall = np.array([1, 0, variance]) - powers @ samples.chances
    weights = np.maximum(samples.chances + np.linalg.lstsq(powers, shortfall)[0], 0)
    return _Paths(samples.states, samples.totals, weights / weights.sum())

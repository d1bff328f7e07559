"""The three computer players beside a rule of thumb, over 20,000 seeded solo games each.

"Perfect" follows the advice. "Good" plays for the most points in this turn, with no thought for the bonus or
the boxes left. "Easy" does so too, but chases a Kismet for as long as that box is open.
"Majority color" always holds the dice of the commonest color, then takes the most points.
A Basic box counts as made with three or more of its face. The targets are those of a separate solver.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from benchmarks.games import plain_solution
from kismet_table.engine.coach.computer import short_sighted
from kismet_table.engine.game.card import PACE_DICE, Card
from kismet_table.engine.game.dice import ALL_ROLLS, ROLLS_PER_TURN, Faces, color_of
from kismet_table.engine.solver.holds import HOLD_INDEX, NOTHING_HELD, Indexes, throw_the_rest
from kismet_table.engine.solver.solution import Solution
from kismet_table.engine.solver.states import States

BATCHES, BATCH = 20, 1000
SEED = 1
TARGETS = {
    "Mean": "perfect 315, good 289",
    "Standard deviation": "perfect 56",
    "Reached 63": "perfect 50%",
    "Reached 71": "perfect 12%",
    "Reached 78": "perfect 1.5%",
    "Made Kismet": "perfect 34%",
}

Strategy = Callable[[Solution, States, np.random.Generator], Indexes]  # gives each turn's fill


class Games(NamedTuple):
    totals: Indexes
    points: Indexes  # [box, game]


def advice(solution: Solution, states: States, rng: np.random.Generator) -> Indexes:
    return solution.play_turn(states, rng).fills


def most_points(solution: Solution, states: States, rng: np.random.Generator) -> Indexes:
    plan = short_sighted(solution.space, states)
    return plan.play(plan.columns, rng).fills


def chasing_a_kismet(solution: Solution, states: States, rng: np.random.Generator) -> Indexes:
    plan = short_sighted(solution.space, states, chases_kismet=True)
    return plan.play(plan.columns, rng).fills


def majority_color(solution: Solution, states: States, rng: np.random.Generator) -> Indexes:
    plan = short_sighted(solution.space, states)
    rolls = throw_the_rest(np.full(len(plan.columns), NOTHING_HELD), rng)
    for _ in range(1, ROLLS_PER_TURN):
        rolls = throw_the_rest(MAJORITY_HOLDS[rolls], rng)
    return plan.best_fills(rolls, plan.columns)


def majority_hold(roll: Faces) -> Faces:
    """Between two colors, the one with more pips."""
    groups = (tuple(face for face in roll if color_of(face) is color_of(each)) for each in roll)
    return max(groups, key=lambda group: (len(group), sum(group)))


MAJORITY_HOLDS = np.array([HOLD_INDEX[majority_hold(roll)] for roll in ALL_ROLLS])


def play(solution: Solution, strategy: Strategy, count: int, rng: np.random.Generator) -> Games:
    space, boxes = solution.space, solution.rules.boxes
    states = solution.state_of(Card(solution.rules)).at(np.zeros(count, np.intp))
    games = Games(np.zeros(count, np.intp), np.zeros((len(boxes), count), np.intp))
    for _ in boxes:
        fills = strategy(solution, states, rng)
        states, gains = space.after(states, fills)
        games.totals[:] += gains
        games.points[space.box_of[fills], np.arange(count)] = space.points[fills]
    return games


def figures(solution: Solution, strategy: Strategy) -> dict[str, str]:
    rng, rules = np.random.default_rng(SEED), solution.rules
    batches = [play(solution, strategy, BATCH, rng) for _ in range(BATCHES)]
    totals, points = map(np.hstack, zip(*batches, strict=True))
    subtotals = sum(row for box, row in zip(rules.boxes, points, strict=True) if box.face)
    made = {
        box: row >= (PACE_DICE * box.face if box.face else 1)
        for box, row in zip(rules.boxes, points, strict=True)
    }
    return {
        "Mean": f"{totals.mean():.1f}",
        "Standard deviation": f"{totals.std():.1f}",
        **{f"Reached {tier.subtotal}": f"{np.mean(subtotals >= tier.subtotal):.1%}" for tier in rules.tiers},
        **{f"Made {box.label}": f"{games.mean():.1%}" for box, games in made.items()},
    }


def main() -> None:
    solution = plain_solution()
    strategies = {
        "Perfect": advice,
        "Good": most_points,
        "Easy": chasing_a_kismet,
        "Majority color": majority_color,
    }
    columns = [figures(solution, strategy) for strategy in strategies.values()]
    print(f"{'':<27}{''.join(f'{name:>16}' for name in strategies)}  Target")
    for name in columns[0]:
        print(f"{name:<27}{''.join(f'{column[name]:>16}' for column in columns)}  {TARGETS.get(name, '')}")


if __name__ == "__main__":
    main()

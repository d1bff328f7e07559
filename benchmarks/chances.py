"""Do players win as often as their chances say?

Plays 2,000 seeded games of two to four players, all for the best average and with the further-Kismet
penalty. One position is drawn from each game, between turns or after any roll. Every player's chance
there is filed under its tenth of the range, beside whether they went on to win; a tie is split.
In each tenth the two must agree within 3 points plus two standard errors.
"""

import math
import random
import statistics
from typing import NamedTuple

import numpy as np

from benchmarks.games import new_game, plain_solution
from kismet_table.engine.coach.chances import chances
from kismet_table.engine.game.dice import ALL_ROLLS
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.moves import Roll
from kismet_table.engine.solver.solution import Solution
from kismet_table.engine.solver.states import States

GAMES = 2000
SEED = 1
ALLOWANCE = 0.03


class Call(NamedTuple):
    chance: float
    won: float


def play(solution: Solution, count: int, seed: int) -> list[list[Game]]:
    """Every position of each game. The games advance together, since turns are solved in batches."""
    rng = np.random.default_rng(seed)
    histories = [[new_game(2 + number % 3).game] for number in range(count)]
    while playing := [history for history in histories if not history[-1].over]:
        states = np.hstack([solution.state_of(history[-1].current.card) for history in playing])
        turns = solution.play_turn(States(*states), rng)
        for history, fill, *rolls in zip(playing, turns.fills, *turns.rolls, strict=True):
            for roll in rolls:
                history.append(history[-1].after(Roll(ALL_ROLLS[roll])))
            history.append(history[-1].after(history[-1].scoring(solution.space.fills[fill].box)))
    return histories


def calls(solution: Solution, position: Game, end: Game) -> list[Call]:
    winners = [player.id for player in end.winners]
    return [
        Call(each.chance or 0, (each.player in winners) / len(winners))
        for each in chances(solution, position)
    ]


def main() -> None:
    solution, picker = plain_solution(), random.Random(SEED)
    tenths: list[list[Call]] = [[] for _ in range(10)]
    for history in play(solution, GAMES, SEED):
        for call in calls(solution, picker.choice(history[:-1]), history[-1]):
            tenths[min(int(10 * call.chance), 9)].append(call)

    print("Tenth       Players   Said    Won    Gap  Allowed")
    within = 0
    for tenth, filed in enumerate(tenths):
        said, won = (statistics.fmean(column) for column in zip(*filed, strict=True))
        allowed = ALLOWANCE + 2 * math.sqrt(said * (1 - said) / len(filed))
        within += abs(won - said) <= allowed
        band = f"{10 * tenth} to {10 * tenth + 10}%"
        print(f"{band:<11}{len(filed):>8}{said:>7.1%}{won:>7.1%}{won - said:>+7.1%}{allowed:>9.1%}")
    print(f"Tenths within the allowance: {within} (target: 10)")


if __name__ == "__main__":
    main()

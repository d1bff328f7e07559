"""How long advice, the chances of winning and a review take, in CPU time.

The positions are every roll of some seeded four-player games between casual players. Chances are timed
twice: as at the table, where the other players' forecasts are remembered, and with nothing remembered
for eight players early in a game, which is the worst case. A review starts with nothing remembered.
"""

import gc
import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from benchmarks.games import casual, plain_solution, played_game
from kismet_table.engine.coach.advice import advise
from kismet_table.engine.coach.chances import chances
from kismet_table.engine.coach.race import plays_to_win, position_of
from kismet_table.engine.coach.review import review
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.log import Log
from kismet_table.engine.game.moves import MAX_PLAYERS
from kismet_table.engine.solver.forecast import forecast
from kismet_table.engine.solver.ranking import rank

GAMES = 5

Case = TypeVar("Case")


def report(
    name: str, work: Callable[[Case], object], cases: Iterable[Case], target: int, cold: bool = False
) -> None:
    times = []
    for case in cases:
        if cold:
            forecast.cache_clear()
        began = time.process_time()
        work(case)
        times.append(1000 * (time.process_time() - began))
    median, worst = statistics.median(times), max(times)
    print(f"{name}: median {median:.1f} ms, worst {worst:.1f} ms (target: under {target})")


def rolled(*logs: Log) -> list[Game]:
    return [step.after for log in logs for step in log.steps if step.after.rolls]


def main() -> None:
    solution = plain_solution()
    logs = [played_game(solution, 4, seed, casual) for seed in range(GAMES)]
    games = rolled(*logs)
    crowded = rolled(played_game(solution, MAX_PLAYERS, 0, casual))[20:40]
    gc.freeze()  # a table has one game for the collector to search, not all of these
    explain, weigh = partial(advise, solution), partial(chances, solution)

    report("Advice for a roll", partial(rank, solution), map(position_of, games), 5)
    report("Advice with reasons", explain, (game for game in games if not plays_to_win(game, None)), 20)
    last_turns = (game for game in games if plays_to_win(game, None))
    report("Advice to win with reasons, nothing remembered", explain, last_turns, 20, cold=True)
    forecast.cache_clear()
    report("Chances, four players", weigh, games, 300)
    report("Chances, eight players, nothing remembered", weigh, crowded, 300, cold=True)
    report("Review, four players", partial(review, solution), logs, 1000, cold=True)


if __name__ == "__main__":
    main()

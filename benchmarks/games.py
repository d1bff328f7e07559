"""Seeded games played move by move, for the benchmarks and the tests."""

import random
from collections.abc import Callable

from kismet_table.engine.coach.race import rank_at_table
from kismet_table.engine.game.dice import DICE, FACES, Faces
from kismet_table.engine.game.log import Log
from kismet_table.engine.game.moves import Roll, Seat, Start
from kismet_table.engine.game.rules import PLAIN, Rules
from kismet_table.engine.game.throw import Source
from kismet_table.engine.solver.cache import solution_for
from kismet_table.engine.solver.ranking import RankedMove
from kismet_table.engine.solver.solution import Solution
from kismet_table.home import solved_folder

Chooser = Callable[[list[RankedMove], random.Random], RankedMove]  # is given the coach's options, best first


def perfect(options: list[RankedMove], _rng: random.Random) -> RankedMove:
    return options[0]


def casual(options: list[RankedMove], rng: random.Random) -> RankedMove:
    return rng.choice(options[:3])


def plain_solution() -> Solution:
    return solution_for(PLAIN, solved_folder())


def new_game(players: int, rules: Rules = PLAIN) -> Log:
    return Log.begin(Start(tuple(Seat(seat, f"Player {seat}") for seat in range(1, players + 1)), rules))


def played_game(solution: Solution, players: int, seed: int, choose: Chooser = perfect) -> Log:
    rng = random.Random(seed)
    log = new_game(players, solution.rules)
    hold: Faces = ()
    while not log.game.over:
        log = log.after(Roll((*hold, *rng.choices(FACES, k=DICE - len(hold))), hold, Source.VIRTUAL))
        option = choose(rank_at_table(solution, log.game, best=None).options, rng)
        hold = option.hold or ()
        if option.box:
            log = log.after(log.game.scoring(option.box))
    return log

"""A costly move, noticed just after it was made."""

from dataclasses import replace

import msgspec

from kismet_table.engine.coach.advice import Suggestion, advise
from kismet_table.engine.coach.ledger import roll_scored
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import Faces, spell
from kismet_table.engine.game.log import Step
from kismet_table.engine.game.moves import Roll, Score, TurnRoll
from kismet_table.engine.solver.solution import Solution


class Slip(msgspec.Struct, frozen=True):
    player: int
    text: str
    played: Suggestion  # its `why` says why the other was better
    better: Suggestion


def slip_in(solution: Solution, step: Step, best: int | None, chances: bool) -> Slip | None:
    """In the box that this step filled, or in the hold that led to its roll."""
    game = step.before
    if not (choice := _choice_in(step)):
        return None
    roll, move = choice
    advice = advise(solution, replace(game, rolls=(roll,)), best, chances)
    played, better = advice.option_for(move), advice.options[0]
    if not (played and played.slip):
        return None
    action = better.action[0].lower() + better.action[1:]
    when = f"{game.current.name}, it" if played.box else f"With {spell(roll.faces)}, it"
    return Slip(game.current.id, f"{when} was better to {action}.", played, better)


def _choice_in(step: Step) -> tuple[TurnRoll, Box | Faces | None] | None:
    if isinstance(step.move, Score):
        return roll_scored(step.before), step.move.box
    if isinstance(step.move, Roll) and step.before.rolls:
        earlier, latest = step.after.rolls[-2:]
        return earlier, latest.hold_from(earlier)
    return None

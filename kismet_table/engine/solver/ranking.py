"""Every legal move of a position with its exact worth, best first."""

from dataclasses import dataclass
from typing import Any

from kismet_table.engine.errors import IllegalMove
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.dice import ROLLS_PER_TURN, Faces, check_roll, check_roll_number, holds_of
from kismet_table.engine.solver.endgame import Payoff, endgame_lookahead
from kismet_table.engine.solver.holds import HOLD_INDEX
from kismet_table.engine.solver.lookahead import Lookahead
from kismet_table.engine.solver.sections import Fill
from kismet_table.engine.solver.solution import Solution

POINT_DIGITS = 3  # all that the solver's precision vouches for
CHANCE_DIGITS = 4


@dataclass(frozen=True, slots=True)
class Position:
    card: Card
    faces: Faces
    roll: int

    def __post_init__(self) -> None:
        check_roll(self.faces)
        check_roll_number(self.roll)
        if self.card.is_full:
            raise IllegalMove("That card is full, so there is no move left.")

    @property
    def holds(self) -> list[Faces]:
        return holds_of(self.faces) if self.roll < ROLLS_PER_TURN else []


@dataclass(frozen=True, slots=True)
class Option:
    """A legal move: either `hold`, the faces to keep, or `box` with the `points` that it would get."""

    expected: float  # the final total, under perfect play for the best average
    hold: Faces | None = None
    box: Box | None = None
    points: int | None = None
    chance: float | None = None  # of winning when playing for that; None unless there is a total to beat

    def as_json(self) -> dict[str, Any]:
        move = (
            {"hold": list(self.hold)}
            if self.hold is not None
            else {"box": str(self.box), "points": self.points}
        )
        chance = {} if self.chance is None else {"chance": self.chance}
        return {**move, "expected": round(self.expected, POINT_DIGITS), **chance}


@dataclass(frozen=True, slots=True)
class Ranking:
    position: Position
    options: list[Option]  # best first
    plan: Lookahead  # how the rest of the turn is to be played


def rank(solution: Solution, position: Position, payoff: Payoff | None = None) -> Ranking:
    """By expected total; with a payoff, by the chance of winning first."""
    card, total = position.card, position.card.total
    for_points = solution.lookahead(solution.state_of(card))
    to_win = endgame_lookahead(card, payoff) if payoff else None

    def option(move: Fill | Faces) -> Option:
        expected = total + _worth(for_points, position, move)
        chance = round(_worth(to_win, position, move), CHANCE_DIGITS) if to_win else None
        if isinstance(move, Fill):
            return Option(expected, box=move.box, points=move.points, chance=chance)
        return Option(expected, hold=move, chance=chance)

    fills = [Fill(box, points) for box, points in card.previews(position.faces).items()]
    options = [*map(option, fills), *map(option, position.holds)]
    return Ranking(position, best_first(options), to_win or for_points)


def best_first(options: list[Option]) -> list[Option]:
    """Rounded, so that among equals the given order decides and not the last bit of a float."""
    return sorted(options, key=lambda option: (-(option.chance or 0), -round(option.expected, POINT_DIGITS)))


def _worth(lookahead: Lookahead, position: Position, move: Fill | Faces) -> float:
    if isinstance(move, Fill):
        return float(lookahead.of_fills[lookahead.space.fill_index[move], 0])
    return float(lookahead.of_holds[position.roll][HOLD_INDEX[move], 0])

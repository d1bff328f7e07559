"""Every legal move of a position with its exact worth, best first."""

from dataclasses import dataclass
from functools import partial

from kismet_table.engine.errors import IllegalMove
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.dice import ROLLS_PER_TURN, Faces, check_roll, check_roll_number, holds_of
from kismet_table.engine.solver.endgame import Endgame, Target
from kismet_table.engine.solver.holds import HOLD_INDEX
from kismet_table.engine.solver.lookahead import Lookahead
from kismet_table.engine.solver.sections import Fill
from kismet_table.engine.solver.solution import Solution

POINT_DIGITS = 3  # all that the solver's precision vouches for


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
class RankedMove:
    """A legal move: either `hold`, the faces to keep, or `box` with the `points` that it would get."""

    expected: float  # the final total, under perfect play for the best average
    hold: Faces | None = None
    box: Box | None = None
    points: int | None = None
    chance: float | None = None  # of winning when playing for that; None unless there is a total to beat
    certain: bool = False  # the chance is 0 or 1 whatever happens, and not merely once it is rounded

    @property
    def move(self) -> Box | Faces:
        return self.box or self.hold or ()


@dataclass(frozen=True, slots=True)
class Ranking:
    position: Position
    options: list[RankedMove]  # best first
    plan: Lookahead  # how the rest of the turn is to be played
    for_points: Lookahead  # the same, unless there is a target


def rank(solution: Solution, position: Position, target: Target | None = None) -> Ranking:
    """By expected total; with a target, by the chance of winning first."""
    card, total = position.card, position.card.total
    for_points = solution.lookahead(solution.state_of(card))
    endgame = Endgame(card, target) if target else None

    def option(move: Fill | Faces) -> RankedMove:
        worth_of = partial(_worth, position.roll, move)
        expected = total + worth_of(for_points)
        chance, certain = endgame.chance(worth_of) if endgame else (None, False)
        if isinstance(move, Fill):
            return RankedMove(expected, box=move.box, points=move.points, chance=chance, certain=certain)
        return RankedMove(expected, hold=move, chance=chance, certain=certain)

    fills = [Fill(box, points) for box, points in card.previews(position.faces).items()]
    options = [*map(option, fills), *map(option, position.holds)]
    return Ranking(position, best_first(options), endgame.plan if endgame else for_points, for_points)


def best_first(options: list[RankedMove]) -> list[RankedMove]:
    """Rounded, so that among equals the given order decides and not the last bit of a float."""
    return sorted(options, key=lambda option: (-(option.chance or 0), -round(option.expected, POINT_DIGITS)))


def _worth(roll: int, move: Fill | Faces, lookahead: Lookahead) -> float:
    if isinstance(move, Fill):
        return float(lookahead.of_fills[lookahead.space.fill_index[move], 0])
    return float(lookahead.of_holds[roll][HOLD_INDEX[move], 0])

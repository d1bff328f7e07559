"""Scores and exact advice for other programs. These values are promised; the engine's own may change."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

import msgspec

from kismet_table.engine.coach.advice import Suggestion, put_into_words
from kismet_table.engine.coach.wording import Goal
from kismet_table.engine.errors import BadInput
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.dice import Faces, check_roll
from kismet_table.engine.game.rules import Rules
from kismet_table.engine.solver.cache import solution_for
from kismet_table.engine.solver.endgame import above, check_endgame
from kismet_table.engine.solver.ranking import Position, rank
from kismet_table.home import solved_folder


@dataclass(frozen=True, slots=True)
class Option:
    """A legal move: either `hold`, the faces to keep, or `box` with the `points` that it would get."""

    hold: tuple[int, ...] | None
    box: str | None
    points: int | None
    expected: float  # the final total, under perfect play for the best average
    chance: float | None  # of ending above `beat`, when playing for that
    # `now`, `bonus` and `later`, which with the filled boxes make `expected`.
    parts: Mapping[str, float] = field(default_factory=dict, compare=False)
    why: str = field(default="", compare=False)  # why the best move beats this one, or the next


def score(
    faces: Iterable[int], *, card: Mapping[str, int] | None = None, rules: Iterable[str] = ()
) -> dict[str, int]:
    """What five dice would score in each box that may be filled, from the top of the card down.

    `card` gives the filled boxes, such as `{"sixes": 24}`, and `rules` the house rules, such as `["joker"]`.
    Raises KismetError for dice, a card or a rule that cannot be.

    >>> score([6, 6, 6, 1, 1])["full_house"]
    35
    """
    return {box.value: points for box, points in _card(card, rules).previews(_dice(faces)).items()}


def advise(
    faces: Iterable[int],
    *,
    roll: int = 1,
    card: Mapping[str, int] | None = None,
    rules: Iterable[str] = (),
    beat: int | None = None,
) -> list[Option]:
    """Every legal move after this roll of the turn, best first. The rest is as for `score`.

    With `beat` and at most three boxes open, they are ranked by the chance of ending above that total.
    The first call under a set of rules solves the game, which takes seconds; the result is kept on disk.
    """
    position = Position(_card(card, rules), _dice(faces), _whole(roll, "The roll"))
    target = None if beat is None else above(_whole(beat, "The total to beat"))
    if target:
        check_endgame(position.card)  # before the wait for the solver
    solution = solution_for(position.card.rules, solved_folder())
    advice = put_into_words(solution, rank(solution, position, target), Goal(f"beat {beat}"))
    return [_published(option) for option in advice.options]


def _published(option: Suggestion) -> Option:
    box = None if option.box is None else option.box.value
    parts = msgspec.structs.asdict(option.parts)
    return Option(option.hold, box, option.points, option.expected, option.chance, parts, option.why)


def _dice(faces: Any) -> Faces:
    dice = tuple(_whole(face, "Each die") for face in _items(faces, "dice", "[5, 5, 2, 3, 6]"))
    check_roll(dice)
    return dice


def _card(boxes: Any, rules: Any) -> Card:
    if not isinstance(boxes, Mapping | None):
        raise BadInput('Give the card as a mapping, such as {"sixes": 24}.')
    filled = {str(box): _whole(points, "A box's score") for box, points in (boxes or {}).items()}
    names = rules if isinstance(rules, str) else map(str, _items(rules, "rules", '["joker"]'))
    return Card.of(filled, Rules.parse(names))


def _items(values: Any, what: str, example: str) -> list[Any]:
    try:
        return list(values)
    except TypeError:
        raise BadInput(f"Give the {what} as a list, such as {example}.") from None


def _whole(value: object, what: str) -> int:
    """NumPy's integers will do, but not True, which Python also counts as one."""
    if not isinstance(value, Integral) or isinstance(value, bool):
        raise BadInput(f"{what} must be a whole number, not {value!r:.20}.")
    return int(value)

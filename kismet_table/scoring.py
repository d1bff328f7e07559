"""Scores and exact advice for other programs."""

from collections.abc import Iterable, Mapping

from engine.advice import Option, rank
from engine.cache import solution_for
from engine.card import Card
from engine.dice import check_roll
from engine.endgame import above, check_endgame
from engine.errors import KismetError
from engine.position import Position
from engine.rules import Rules
from kismet_table.home import solved_folder

__all__ = ["KismetError", "Option", "advise", "score"]


def score(
    faces: Iterable[int], *, card: Mapping[str, int] | None = None, rules: Iterable[str] = ()
) -> dict[str, int]:
    """What five dice would score in each box that may be filled, from the top of the card down.

    `card` gives the filled boxes, such as `{"sixes": 24}`, and `rules` the house rules, such as `["joker"]`.
    Raises KismetError for dice, a card or a rule that cannot be.

    >>> score([6, 6, 6, 1, 1])["full_house"]
    35
    """
    dice = tuple(faces)
    check_roll(dice)
    return {box.value: points for box, points in _card(card, rules).previews(dice).items()}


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
    position = Position(_card(card, rules), tuple(faces), roll)
    if beat is not None:
        check_endgame(position.card)
    solution = solution_for(position.card.rules, solved_folder())
    return rank(solution, position, None if beat is None else above(beat)).options


def _card(boxes: Mapping[str, int] | None, rules: Iterable[str]) -> Card:
    return Card.of(boxes or {}, Rules.parse(rules))

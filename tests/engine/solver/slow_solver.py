"""The last turns solved the obvious way, one card and one hold at a time, to check the fast way against."""

from collections import Counter
from functools import cache
from itertools import product

from kismet_table.engine.game.dice import DICE, FACES, ascending, holds_of


@cache
def rolls_from(hold):
    """Each roll that the hold can become, with its chance."""
    thrown = DICE - len(hold)
    ways = Counter(ascending(hold + rest) for rest in product(FACES, repeat=thrown))
    return [(roll, count / len(FACES) ** thrown) for roll, count in ways.items()]


def worth_of_moves(card, faces, roll, payoff=float):
    """By hold or box, where `payoff` is the worth of a final total."""
    holds_in = cache(holds_of)

    @cache
    def turn(card):
        @cache
        def of_box(box, points):
            after = card.written(box, points)
            return payoff(after.total) if after.is_full else turn(after)[1]((), 0)

        @cache
        def of_hold(hold, number):
            return sum(chance * of_roll(dice, number + 1) for dice, chance in rolls_from(hold))

        @cache
        def of_roll(dice, number):
            holds = [of_hold(hold, number) for hold in holds_in(dice)] if number < 3 else []
            return max(*holds, *(of_box(*fill) for fill in card.previews(dice).items()), -1)

        return of_box, of_hold

    of_box, of_hold = turn(card)
    worth = {box: of_box(box, points) for box, points in card.previews(faces).items()}
    return worth | {hold: of_hold(hold, roll) for hold in holds_of(faces) if roll < 3}

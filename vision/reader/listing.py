"""Decides which of the things that a search found are dice, and which are only worth a question."""

import math
from collections.abc import Callable

from kismet_table.engine.game.dice import DICE
from kismet_table.vision.reader.doubts import ON_A_SIDE
from kismet_table.vision.reader.likely_dice import CERTAIN, LIKELY
from kismet_table.vision.reader.look import PLAIN_FACE, Look
from kismet_table.vision.reader.search import A_LEAD, Search

Place = tuple[float, float]

# The presence from which a thing that is not listed is worth a question: beside so many dice, and otherwise.
STRAY_BESIDE, STRAY = {DICE - 2: 0.1, DICE - 1: 0.05, DICE: 0.33}, 0.2
MOST_SPARE = 2  # with more dice too many, the picture is no roll
ON_THE_SIDE = 0.2  # edges from its center


def listing(
    search: Search, counts: Callable[[float, float], bool], guess: bool
) -> tuple[list[Look], list[Place]]:
    """The dice, and the places of what may be more. Only what lies in a place that `counts` is told."""
    inside = [look for look in search.looks if counts(*look.pose.at)]
    told = [look for look in inside if _is_worth_telling(look, search.count)]
    dice = [look for look in told if look.presence > LIKELY and not _is_one_too_many(look, search.count)]
    dice = _without_sides(dice)
    unread = [region for region in search.unread if counts(*region.middle)]
    unclear = [look for look in told if look not in dice or _may_upset_the_count(look, search.count)]
    if guess and search.count in (0, DICE - 1):
        # There will be a question anyway, and it is quicker to answer with the missing die filled in.
        asked = (look for look in inside if look in told or any(r.contains(*look.pose.at) for r in unread))
        if best := next((look for look in asked if look not in dice and _is_a_fair_guess(look)), None):
            dice.append(best)
            unclear = [look for look in unclear if look is not best]
            unread = [region for region in unread if not region.contains(*best.pose.at)]
    return dice, [*(region.middle for region in unread), *(tuple(look.pose.at) for look in unclear)]


def _is_worth_telling(look: Look, count: int) -> bool:
    """While dice are missing, what lies against another die may be one of them, and no side."""
    short, company = count < DICE, look.company
    if company.on_side > ON_A_SIDE and not (short and company.level > LIKELY):
        return look.presence > LIKELY
    plain = look.is_face > (LIKELY if count == DICE - 1 else PLAIN_FACE) and (short or not company.on_side)
    return plain or look.presence > STRAY_BESIDE.get(count, STRAY)


def _is_one_too_many(look: Look, count: int) -> bool:
    """A doubtful sixth die that does not lie flat is most often the side of another."""
    return count == DICE + 1 and look.presence < CERTAIN and look.cocked > LIKELY


def _without_sides(dice: list[Look]) -> list[Look]:
    """On a shiny table, a side above its own reflection looks just like the top of the next die."""

    def apart(look: Look) -> float:
        sides = (side for other in dice if other is not look for side in other.pose.sides)
        return min((math.dist(side.at, look.pose.at) / side.size for side in sides), default=math.inf)

    spare = len(dice) - DICE
    suspects = sorted(dice, key=apart)[:spare] if 0 < spare <= MOST_SPARE else []
    return [look for look in dice if look not in suspects or apart(look) > ON_THE_SIDE]


def _may_upset_the_count(look: Look, count: int) -> bool:
    """Of four dice, one that is not plain may be two that have run together. Of six, it may be none."""
    if count == DICE - 1:
        return look.confidence < CERTAIN
    return count == DICE + 1 and look.is_face < PLAIN_FACE


def _is_a_fair_guess(look: Look) -> bool:
    return look.is_legible and look.presence > A_LEAD

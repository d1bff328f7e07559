"""Joins remembered keepers to the dice that have just landed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from kismet_table.engine.game.dice import DICE, Faces, ascending, is_among
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import Departure, Landing, SeenDie
from kismet_table.engine.game.throw import Throw

SEPARATE_TRIPS = 1.0  # seconds between setting keepers aside and picking up the rest
MOST_CORRECTED = 2  # with more dice different, the game's roll is not the one that the camera saw


def join(
    landing: Landing, previous: Faces | None = None, hold: Faces = (), misread: Sequence[int | None] = ()
) -> Throw:
    """The whole throw.

    `previous` is the roll before, as the players have corrected it: empty for a turn's first roll, and None
    where it is not known. `misread` is what else each of its dice was taken for, and `hold` is what the
    players tapped as held.
    """
    if previous:
        landing = _as_corrected(landing, previous, misread)
    unseen, doubts = _unseen_keepers(landing, previous, hold)
    dice = list(landing.dice)
    if unseen:
        dice = sorted([*dice, *(SeenDie(face, kept=True) for face in unseen)], key=lambda die: die.face)
    faces, runners_up = tuple(die.face for die in dice), tuple(die.runner_up for die in dice)
    doubts = (*landing.doubts, *(die.doubt for die in dice if die.doubt), *doubts)
    return Throw(
        faces=faces,
        source=landing.source,
        kept=ascending(die.face for die in dice if die.kept) if landing.knows_hold else None,
        doubts=tuple(dict.fromkeys(doubts)),
        runners_up=runners_up if any(runners_up) else (),
        picture=landing.picture,
    )


def _as_corrected(landing: Landing, previous: Faces, misread: Sequence[int | None]) -> Landing:
    """A corrected die that is kept lies as it did, so a station may well misread it again."""
    old = [*(die for die in landing.dice if die.kept), *(left.die for left in landing.departures)]
    surplus = Counter(die.face for die in old) - Counter(previous)
    meant = list((Counter(previous) - Counter(die.face for die in old)).elements())
    # With every die of the roll accounted for, what is left over must be what was corrected.
    accounted = len(old) == len(previous) and len(meant) <= MOST_CORRECTED
    mistakes = set(zip(previous, misread, strict=False))
    corrected = [replace(die, doubt=None) if accounted else die for die in old]
    for place, die in sorted(enumerate(old), key=lambda each: _suspicion(each[1], meant), reverse=True):
        known = [face for face in meant if (face, die.face) in mistakes]
        if surplus[die.face] and (known or accounted):
            face = (known or [face for face in meant if face == die.runner_up] or meant)[0]
            surplus[die.face] -= 1
            meant.remove(face)
            corrected[place] = replace(die, face=face, runner_up=die.face, doubt=None)
    in_order = iter(corrected)
    return replace(
        landing,
        dice=tuple(next(in_order) if die.kept else die for die in landing.dice),
        departures=tuple(replace(left, die=next(in_order)) for left in landing.departures),
    )


def _suspicion(die: SeenDie, meant: Sequence[int]) -> tuple[bool, bool, float]:
    return die.runner_up in meant, die.doubt is not None, -die.confidence


def _unseen_keepers(
    landing: Landing, previous: Faces | None, hold: Faces
) -> tuple[list[int], tuple[Doubt, ...]]:
    """The faces that make the dice in view up to five, and any doubt about them."""
    wanted = DICE - len(landing.dice)
    if wanted <= 0:
        return [], (Doubt.TOO_MANY,) if wanted else ()
    in_view = Counter(die.face for die in landing.dice if die.kept)
    departed = [left.die.face for left in landing.departures]
    pool = departed if previous is None else list((Counter(previous) - in_view).elements())
    if len(pool) < wanted:
        return [], (Doubt.TOO_FEW,)
    tapped = sorted((Counter(hold) - in_view).elements())
    if len(tapped) != wanted or not is_among(tuple(tapped), tuple(pool)):
        tapped = []
    watched = sorted(departed) == sorted(pool)
    if watched and _left_apart(landing.departures, wanted):
        contradicted = tapped and tapped != sorted(departed[:wanted])
        doubted = any(left.die.doubt for left in landing.departures[:wanted])
        return departed[:wanted], (Doubt.WHICH_KEPT,) if contradicted or doubted else ()
    if tapped:
        return tapped, ()
    return (departed if watched else _likeliest_first(pool))[:wanted], (Doubt.WHICH_KEPT,)


def _left_apart(departures: Sequence[Departure], keepers: int) -> bool:
    """Whether the first dice to leave were clearly set aside before the rest were picked up to be thrown."""
    gaps = [later.time - earlier.time for earlier, later in pairwise(departures)]
    if len(gaps) < keepers or gaps[keepers - 1] < max(SEPARATE_TRIPS, *gaps[keepers - 1 :]):
        return False
    # Two handfuls of one size could be either way round: the second may only be hidden under a hand.
    fresh = [left for left in departures[:keepers] if not left.kept_before]
    one_handful = all(later.time - earlier.time < SEPARATE_TRIPS for earlier, later in pairwise(fresh))
    return not (one_handful and len(fresh) == len(departures) - keepers)


def _likeliest_first(faces: Sequence[int]) -> list[int]:
    """People keep their matching dice, and then their high ones."""
    return sorted(faces, key=lambda face: (faces.count(face), face), reverse=True)

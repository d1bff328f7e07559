"""Joins remembered keepers to the dice that have just landed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from kismet_table.engine.game.dice import DICE, Faces, ascending, is_among
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import Landing, SeenDie
from kismet_table.engine.game.throw import Throw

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
    if len(dice) > DICE:  # the first five are offered as the answer
        dice.sort(key=lambda die: die.doubt is not None)
    faces, runners_up = tuple(die.face for die in dice), tuple(die.runner_up for die in dice)
    own = (doubt for doubt in landing.doubts if doubt is not Doubt.WHICH_KEPT)  # a tap may settle that one
    doubts = (*own, *(die.doubt for die in dice if die.doubt), *doubts)
    return Throw(
        faces=faces,
        source=landing.source,
        kept=ascending(die.face for die in dice if die.kept) if landing.knows_hold else None,
        doubts=tuple(dict.fromkeys(doubts)),
        runners_up=runners_up if any(runners_up) else (),
        picture=landing.picture,
        doubted=tuple(place for place, die in enumerate(dice) if die.doubt),
    )


def _as_corrected(landing: Landing, previous: Faces, misread: Sequence[int | None]) -> Landing:
    """A corrected die that is kept lies as it did, so a station may well misread it again.

    A keeper that has `TURNED` since is no such misreading. It stays in doubt, unless the roll has its face.
    """
    old = [*(die for die in landing.dice if die.kept), *landing.away]
    surplus = Counter(die.face for die in old) - Counter(previous)
    meant = list((Counter(previous) - Counter(die.face for die in old)).elements())
    # With every die of the roll accounted for, what is left over must be what was corrected.
    accounted = len(old) == len(previous) and len(meant) <= MOST_CORRECTED
    mistakes = set(zip(previous, misread, strict=False))
    corrected = [replace(die, doubt=None) if accounted else die for die in old]
    for place, die in sorted(enumerate(old), key=lambda each: _suspicion(each[1], meant), reverse=True):
        known = [face for face in meant if (face, die.face) in mistakes]
        if surplus[die.face] and die.doubt is Doubt.TURNED:
            surplus[die.face] -= 1
            corrected[place] = die
        elif surplus[die.face] and (known or accounted):
            face, *others = known or [face for face in meant if face == die.runner_up] or meant
            surplus[die.face] -= 1
            meant.remove(face)
            doubt = Doubt.WEAK if set(others) - {face} else None
            corrected[place] = replace(die, face=face, runner_up=die.face, doubt=doubt)
    for one, other in permutations(range(len(old)), 2):
        # Of two dice that were read alike, either may be the corrected one.
        twins = (old[one].face, old[one].doubt) == (old[other].face, old[other].doubt)
        if twins and corrected[one].face != corrected[other].face and old[one].kept > old[other].kept:
            corrected[one] = replace(corrected[one], runner_up=corrected[other].face, doubt=Doubt.WEAK)
    in_order = iter(corrected)
    return replace(
        landing,
        dice=tuple(next(in_order) if die.kept else die for die in landing.dice),
        away=tuple(in_order),
    )


def _suspicion(die: SeenDie, meant: Sequence[int]) -> tuple[bool, bool, bool, float]:
    return die.doubt is Doubt.TURNED, die.runner_up in meant, die.doubt is not None, -die.confidence


def _unseen_keepers(
    landing: Landing, previous: Faces | None, hold: Faces
) -> tuple[list[int], tuple[Doubt, ...]]:
    """The faces that make the dice in view up to five, and any doubt about them."""
    wanted = DICE - len(landing.dice)
    if wanted <= 0:
        return [], (Doubt.TOO_MANY,) if wanted else ()
    in_view = Counter(die.face for die in landing.dice if die.kept)
    away, aside = ascending(die.face for die in landing.away), [die for die in landing.away if die.kept]
    pool = away if previous is None else ascending((Counter(previous) - in_view).elements())
    if len(pool) < wanted:
        return [], (Doubt.TOO_FEW,)
    tapped, seen = sorted((Counter(hold) - in_view).elements()), sorted(die.face for die in aside)
    if len(tapped) != wanted or not is_among(tuple(tapped), pool):
        tapped = []
    watched = away == pool
    if watched and len(aside) == wanted and Doubt.WHICH_KEPT not in landing.doubts:
        contradicted, doubted = tapped and tapped != seen, any(die.doubt for die in aside)
        return seen, (Doubt.WHICH_KEPT,) if contradicted or doubted else ()
    if tapped:
        return tapped, ()
    if watched:
        return seen, (Doubt.WHICH_KEPT if len(aside) == wanted else Doubt.TOO_FEW,)
    return _likeliest_first(pool)[:wanted], (Doubt.WHICH_KEPT,)


def _likeliest_first(faces: Sequence[int]) -> list[int]:
    """People keep their matching dice, and then their high ones."""
    return sorted(faces, key=lambda face: (faces.count(face), face), reverse=True)

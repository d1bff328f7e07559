"""Joins remembered keepers to the dice that have just landed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from kismet_table.engine.game.dice import DICE
from kismet_table.engine.game.throw import Source, Throw
from kismet_table.vision.following.landing import Departure, Landing

SEPARATE_TRIPS = 1.0  # seconds between setting keepers aside and picking up the rest
MOST_CORRECTED = 2  # with more dice different, the game's roll is not the one that the camera saw

WHICH_KEPT = "Not every die is in view. Check the ones that were kept."


def join(
    landing: Landing,
    previous: Sequence[int] | None = None,
    hold: Sequence[int] | None = None,
    source: Source = Source.CAMERA,
) -> Throw:
    """The whole throw, in order of face.

    `previous` is the game's roll as the players have corrected it: empty before a turn's first roll, and None
    where there is no game. `hold` is what they tapped as held.
    """
    if previous:
        landing = _as_corrected(landing, previous)
    unseen, doubts = _unseen_keepers(landing, previous, hold)
    dice = [(die.face, die.runner_up) for die in landing.dice] + [(face, None) for face in unseen]
    dice.sort(key=lambda die: die[0])
    doubts = (*landing.doubts, *(die.doubt.value for die in landing.dice if die.doubt), *doubts)
    return Throw(
        faces=tuple(face for face, _ in dice),
        source=source,
        kept=tuple(sorted([die.face for die in landing.kept] + unseen)),
        doubts=tuple(dict.fromkeys(doubts)),
        runners_up=tuple(runner_up for _, runner_up in dice),
    )


def count_doubt(count: int) -> str:
    seen = {0: "No dice are", 1: "Only one die is"}.get(count, f"Only {count} dice are")
    if count < DICE:
        return f"{seen} in view. Bring the rest into the picture."
    return f"{count} dice are in view. Put the spares away, or set a play area."


def _as_corrected(landing: Landing, previous: Sequence[int]) -> Landing:
    """Give the old dice the faces that the players said they had, so that a kept die keeps its correction."""
    old = [*landing.kept, *(departure.die for departure in landing.departures)]
    misread = Counter(die.face for die in old) - Counter(previous)
    meant = list((Counter(previous) - Counter(die.face for die in old)).elements())
    if len(old) != len(previous) or len(meant) > MOST_CORRECTED:
        return landing
    corrected = {die: replace(die, doubt=None) for die in old}
    for die in sorted(old, key=lambda die: (die.runner_up not in meant, not die.doubt, die.confidence)):
        if misread[die.face]:
            misread[die.face] -= 1
            face = die.runner_up if die.runner_up in meant else meant[0]
            meant.remove(face)
            corrected[die] = replace(die, face=face, runner_up=die.face, doubt=None)
    return replace(
        landing,
        kept=tuple(corrected[die] for die in landing.kept),
        departures=tuple(replace(left, die=corrected[left.die]) for left in landing.departures),
    )


def _unseen_keepers(
    landing: Landing, previous: Sequence[int] | None, hold: Sequence[int] | None
) -> tuple[list[int], tuple[str, ...]]:
    """The faces that make the dice in view up to five, and any doubt about them."""
    wanted = DICE - len(landing.dice)
    if wanted <= 0:
        return [], (count_doubt(len(landing.dice)),) if wanted else ()
    in_view = Counter(die.face for die in landing.kept)
    departed = [left.die.face for left in landing.departures]
    pool = departed if previous is None else list((Counter(previous) - in_view).elements())
    if len(pool) < wanted:
        return [], (count_doubt(len(landing.dice)),)
    tapped = sorted((Counter(hold or ()) - in_view).elements())
    if len(tapped) != wanted or Counter(tapped) - Counter(pool):
        tapped = []
    watched = sorted(departed) == sorted(pool)
    if watched and _left_apart(landing.departures, wanted):
        contradicted = tapped and tapped != sorted(departed[:wanted])
        return departed[:wanted], (WHICH_KEPT,) if contradicted else _doubts(landing.departures[:wanted])
    if tapped:
        return tapped, ()
    return (departed if watched else _likeliest_first(pool))[:wanted], (WHICH_KEPT,)


def _left_apart(departures: Sequence[Departure], keepers: int) -> bool:
    """Whether the first dice to leave were clearly set aside before the rest were picked up to be thrown."""
    gaps = [later.time - earlier.time for earlier, later in pairwise(departures)]
    if len(gaps) < keepers or gaps[keepers - 1] < max(SEPARATE_TRIPS, *gaps[keepers - 1 :]):
        return False
    # Two handfuls of one size could be either way round: the second may only be hidden under a hand.
    fresh = [left for left in departures[:keepers] if not left.kept_before]
    one_handful = all(later.time - earlier.time < SEPARATE_TRIPS for earlier, later in pairwise(fresh))
    return not (one_handful and len(fresh) == len(departures) - keepers)


def _doubts(departures: Sequence[Departure]) -> tuple[str, ...]:
    return (WHICH_KEPT,) if any(left.die.doubt for left in departures) else ()


def _likeliest_first(faces: Sequence[int]) -> list[int]:
    """People keep their matching dice, and then their high ones."""
    return sorted(faces, key=lambda face: (faces.count(face), face), reverse=True)

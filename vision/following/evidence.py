"""Thrown, or only moved? Weighs dice that have come to rest in new places against the dice that are missing.

There are three signs of a throw: a face that no missing die had, a tumble free of any hand, and the table
seen without the dice. Each can mislead (a misreading, a shadow, a keeper put back), so it takes two to be
sure. One alone is a question, unless it has an everyday explanation.
"""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from kismet_table.engine.game.dice import DICE
from kismet_table.vision.following.tracks import Track

# In seconds.
JOLT = 0.6  # no die is picked up, thrown and at rest again this quickly
HANDLED = 1.0  # a die out of sight for this long has had time to be picked up and thrown

# In die edges.
NUDGE = 2.0
HAND_SPAN = 5.0  # no hand sets dice down this far apart at once


class Verdict(Enum):
    THROWN = auto()
    MOVED = auto()
    UNCLEAR = auto()


def absence(old: Track, new: Track) -> float:
    return new.since - old.last_seen


def was_lifted(old: Track, new: Track) -> bool:
    return old.gone_at < new.since


def origins(arrivals: Sequence[Track], missing: Sequence[Track]) -> dict[Track, Track]:
    """For each arrival that could be a missing die moved without turning over, that die."""
    options = [
        (new, old)
        for new in arrivals
        for old in missing
        if new.die.face == old.die.face or new.die.doubt or old.die.doubt
    ]
    options.sort(key=lambda o: (o[0].die.face != o[1].die.face, not was_nudged(*o), -o[1].last_seen))
    found: dict[Track, Track] = {}
    for new, old in options:
        if new not in found and old not in found.values():
            found[new] = old
    return found


def was_nudged(new: Track, old: Track) -> bool:
    """Pushed a little by a finger or by another die, which leaves a keeper a keeper."""
    if new.die.face != old.die.face or old.distance(new.die.x, new.die.y) > NUDGE:
        return False
    return absence(old, new) < HANDLED or not (was_lifted(old, new) or new.tumbled)


def weigh_newcomers(arrivals: Sequence[Track], lying: int) -> Verdict:
    """Dice that came without a tumble while none was missing: a spare, the set being laid out, or a cup."""
    whole_set = len(arrivals) >= DICE
    if (whole_set or not lying) and _together(arrivals) and _scattered(arrivals):
        return Verdict.THROWN
    return Verdict.UNCLEAR if whole_set or lying + len(arrivals) == DICE else Verdict.MOVED


def weigh(
    arrivals: Sequence[Track], missing: Sequence[Track], last_throw: float, *, laying_out: bool
) -> Verdict:
    """`missing` is in the order of leaving, and includes keepers that were out of view for the last throw.

    `laying_out` says that another die has just been set down.
    """
    handled = [old for old in missing if old.last_seen >= last_throw]
    if any(new.tumbled for new in arrivals):
        # A doubtful face excuses a die that was slid, but not one that rolled.
        unexplained = (_faces(arrivals) - _faces(handled or missing)).total()
        if unexplained > 1 or (unexplained and _had_time(arrivals, handled)):
            return Verdict.THROWN
    moved = origins(arrivals, missing)
    if new_faces := len(arrivals) - len(moved):
        lifted = any(was_lifted(old, arrivals[0]) for old in handled)
        return Verdict.THROWN if lifted or new_faces > 1 else Verdict.UNCLEAR
    if not handled or (laying_out and not any(new.tumbled for new in arrivals)):
        return Verdict.MOVED
    return _weigh_old_faces(moved, handled)


def _weigh_old_faces(moved: dict[Track, Track], handled: Sequence[Track]) -> Verdict:
    arrivals = list(moved)
    tumbles = sum(new.tumbled for new in arrivals)
    tumbled = 2 * tumbles >= len(arrivals) or (tumbles > 0 and _scattered(arrivals))
    if not all(was_lifted(old, new) for new, old in moved.items()):
        jolted = all(absence(old, new) < JOLT for new, old in moved.items())
        return Verdict.UNCLEAR if tumbled and not jolted and _together(arrivals) else Verdict.MOVED
    if tumbled:
        return Verdict.THROWN
    # Put back, or shaken out of a cup? It can be a throw only if all that were last picked up came at once.
    last_handful = [old for old in handled if handled[-1].last_seen - old.last_seen < HANDLED]
    poured = len(arrivals) in (len(last_handful), len(handled)) and _together(arrivals)
    return Verdict.UNCLEAR if poured else Verdict.MOVED


def _together(arrivals: Sequence[Track]) -> bool:
    return max(new.since for new in arrivals) - min(new.since for new in arrivals) < HANDLED


def _scattered(arrivals: Sequence[Track]) -> bool:
    return any(one.distance(other.die.x, other.die.y) > HAND_SPAN for one in arrivals for other in arrivals)


def _faces(tracks: Sequence[Track]) -> Counter[int]:
    return Counter(track.die.face for track in tracks)


def _had_time(arrivals: Sequence[Track], missing: Sequence[Track]) -> bool:
    return not missing or any(absence(old, new) >= HANDLED for old in missing for new in arrivals)

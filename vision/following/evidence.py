"""Thrown, or only moved? Weighs dice that have come to rest in new places against the dice that are missing.

There are three signs of a throw: a face that no missing die had, a tumble free of any hand, and the table
seen without the dice. Each can mislead (a misreading, a shadow, a keeper put back), so it takes two to be
sure. One alone is a question, unless it has an everyday explanation.
"""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from vision.following.tracks import Track

# In seconds.
JOLT = 0.6  # no die is picked up, thrown and at rest again this quickly
HANDLED = 1.0  # a die out of sight for this long has had time to be picked up and thrown

# In die edges.
NUDGE = 2.0
HAND_SPAN = 5.0

COINCIDENCE = 2  # up to this many dice land on their old faces often enough to be worth a question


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


def scattered_at_once(arrivals: Sequence[Track]) -> bool:
    """They came to rest together, further apart than one hand could set them down."""
    spread = max(one.distance(other.die.x, other.die.y) for one in arrivals for other in arrivals)
    return spread > HAND_SPAN and max(t.since for t in arrivals) - min(t.since for t in arrivals) < HANDLED


def weigh(arrivals: Sequence[Track], missing: Sequence[Track], last_throw: float) -> Verdict:
    moved = origins(arrivals, missing)
    tumbled = 2 * sum(new.tumbled for new in arrivals) >= len(arrivals)
    new_faces = len(arrivals) - len(moved)
    if any(new.tumbled for new in arrivals):
        # A doubtful face excuses a die that was slid, but not one that rolled.
        faces = Counter(new.die.face for new in arrivals) - Counter(old.die.face for old in missing)
        if faces and (faces.total() > 1 or _had_time(arrivals, missing)):
            return Verdict.THROWN
    if new_faces:
        lifted = any(was_lifted(old, arrivals[0]) and old.last_seen >= last_throw for old in missing)
        return Verdict.THROWN if lifted or new_faces > 1 else Verdict.UNCLEAR
    if all(old.last_seen < last_throw for old in moved.values()):
        return Verdict.MOVED  # keepers come back from out of view
    lifted = all(was_lifted(old, new) for new, old in moved.items())
    if tumbled and lifted:
        return Verdict.THROWN
    if len(arrivals) > COINCIDENCE:
        return Verdict.MOVED
    if tumbled:
        jolted = all(absence(old, new) < JOLT for new, old in moved.items())
        return Verdict.MOVED if jolted else Verdict.UNCLEAR
    # Put back or shaken out of a cup? With other dice still in the hand, the throw is yet to come.
    in_hand = any(old.last_seen >= last_throw and old not in moved.values() for old in missing)
    return Verdict.UNCLEAR if lifted and not in_hand else Verdict.MOVED


def _had_time(arrivals: Sequence[Track], missing: Sequence[Track]) -> bool:
    return not missing or any(absence(old, new) >= HANDLED for old in missing for new in arrivals)

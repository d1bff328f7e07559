"""More evenings out of one that was filmed, by changing its sightings in ways that no pixel depends on."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum, auto

from kismet_table.engine.game.dice import DICE, FACES
from kismet_table.vision.following.sighting import Sighting
from kismet_table.vision.reading import DetectedDie
from training.play.evenings import Evening

ASIDE = 2.0  # die edges


class Variant(StrEnum):
    WHOLE_VIEW = auto()
    CLOSE_UP = auto()  # keepers that are moved aside leave the picture
    OTHER_FACES = auto()  # so the holds make no sense, and teach nothing


def augmented(
    evening: Evening, variant: Variant, rng: random.Random
) -> Iterator[tuple[float, Sighting, tuple[int, ...]]]:
    """Each sighting with its time in the film, and its dice's tosses.

    Any variant has another pace and longer pauses, and now and then a camera that misses hands or tumbles.
    """
    pace, dawdling = rng.uniform(0.8, 1.35), rng.choice((1, 1, 2, 4))
    misses_hands, misses_tumbles = rng.random() < 0.08, rng.choice((0, 0, 0, 0.3, 0.7))
    close_up = variant is Variant.CLOSE_UP or (variant is Variant.OTHER_FACES and rng.random() < 0.3)
    hidden = _keepers_moved_aside(evening) if close_up else {}
    turned = defaultdict[int, int](lambda: rng.randrange(len(FACES)) * (variant is Variant.OTHER_FACES))
    clock = before = 0.0
    for seen, tosses in zip(evening.sightings, evening.tosses, strict=True):
        gap, before = seen.time - before, seen.time
        if not (seen.moving or seen.hands.any() or seen.stalled):
            clock += min(gap * dawdling, max(gap, 0.25))
        else:
            clock += gap * pace if gap < 0.3 else gap
        shown = [
            pair for pair in zip(seen.dice, tosses, strict=True) if before < hidden.get(pair[1], math.inf)
        ]
        dice = tuple(replace(die, face=FACES[die.face - 1 - turned[toss]]) for die, toss in shown)
        hands, rolling = seen.hands & (not misses_hands), seen.rolling & (rng.random() >= misses_tumbles)
        changed = replace(seen, time=clock, dice=dice, hands=hands, rolling=rolling)
        yield before, changed, tuple(toss for _, toss in shown)


def _keepers_moved_aside(evening: Evening) -> dict[int, float]:
    """When each came to its new place, by its toss."""
    first, moved, last = dict[int, DetectedDie](), dict[int, float](), dict[int, float]()
    for seen, tosses in zip(evening.sightings, evening.tosses, strict=True):
        for die, toss in zip(seen.dice, tosses, strict=True):
            lay, last[toss] = first.setdefault(toss, die), seen.time
            if toss > DICE and math.dist((lay.x, lay.y), (die.x, die.y)) > ASIDE * die.size:
                moved.setdefault(toss, seen.time)
    rests = [each.throw.rest for each in evening.played]
    return {toss: time for toss, time in moved.items() if any(time < rest < last[toss] for rest in rests)}

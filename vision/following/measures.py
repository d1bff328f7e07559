"""What the signs are made of: how a die came, how dice left and lie, and whether the table has settled.

Unless it says otherwise, a measure runs from 0 to 1. Times are in seconds, and lengths in die edges.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from kismet_table.engine.game.dice import Faces
from kismet_table.vision.following.explanations import Situation
from kismet_table.vision.following.tracks import Track


def ramp(value: float, low: float, high: float) -> float:
    return 0.0 if value <= low else 1.0 if value >= high else (value - low) / (high - low)


def mean(values: Iterable[float]) -> float:
    listed = list(values)
    return sum(listed) / len(listed)


# How a die came.


def brought(new: Track) -> bool:
    return bool(new.came.rolled or new.came.covered)


def tumbled(new: Track) -> float:
    return ramp(new.came.rolled, 0.05, 0.2)


def lingered(new: Track) -> float:
    return ramp(new.came.covered, 0.6, 1.3) * (1 - tumbled(new))


def set_down(new: Track) -> float:
    """A hand came for a moment, and left it there."""
    return ramp(new.came.covered, 0.05, 0.2) * (1 - tumbled(new) - lingered(new))


def unwatched(new: Track) -> float:
    return ramp(new.came.unwatched, 0.2, 0.5) * (1 - tumbled(new))


def free(new: Track) -> float:
    """It came to rest where no hand had just been."""
    came = new.came
    rolled_on = tumbled(new) * ramp(came.uncovered, 0.1, 0.3)
    return max(ramp(came.uncovered, 0.3, 0.6), 1 - ramp(came.covered, 0.05, 0.25), rolled_on)


def rolled_freely(new: Track) -> float:
    """One glimpse of a roll is all that a slow camera gets."""
    return bool(new.came.rolled) * free(new)


# How dice left, and how they lie.


def elsewhere(new: Track, old: Track) -> float:
    return ramp(old.distance(new.die), 0.15, 0.35)


def lifted(new: Track, old: Track) -> float:
    """It was off the table for a while."""
    return elsewhere(new, old) * ramp(new.since - old.gone_at, 0.9, 1.5)


def rolled_back(new: Track, old: Track) -> float:
    """It was off the table for longer than a push takes, and then rolled a long way by itself."""
    return ramp(new.since - old.gone_at, 1.3, 1.8) * ramp(new.came.rolled, 0.25, 0.4) * free(new)


def trip(situation: Situation, earlier: Track, later: Track) -> float:
    """The hand went away between taking these two."""
    between = (old for old in situation.missing if earlier.last_seen <= old.last_seen < later.last_seen)
    return ramp(max((situation.retreats.get(old, 0) for old in between), default=0), 0.4, 0.9)


def together(situation: Situation, one: Track, other: Track) -> float:
    """They left in one handful."""
    earlier, later = (one, other) if one.last_seen <= other.last_seen else (other, one)
    soon = 1 - ramp(later.last_seen - earlier.last_seen, 0.5, 1.2)
    return soon and soon * (1 - trip(situation, earlier, later))


def huddled(dice: Sequence[Track]) -> float:
    """As from a cup or a push. Dice that roll go their own ways."""
    return 1 - ramp(mean(one.distance(other.die) for one, other in combinations(dice, 2)), 2.5, 4.5)


def in_step(moved: Mapping[Track, Track]) -> int:
    """How many went the same way as another, as when the camera is knocked."""
    ways = [complex(new.die.x - old.die.x, new.die.y - old.die.y) for new, old in moved.items()]
    leeway = mean(new.die.size for new in moved) / 2
    return sum(any(abs(way - other) < leeway for other in ways[:number]) for number, way in enumerate(ways))


def has_commonest(situation: Situation, faces: Faces) -> bool:
    """These hold the roll's largest set of matching dice, as keepers often do."""
    roll = Counter(old.die.face for old in situation.lying + situation.missing)
    return max(map(faces.count, faces)) >= max(roll.values(), default=0) > 1


# Whether more may come.


def rested(situation: Situation) -> float:
    """Seconds since any reading changed."""
    return situation.seen.time - max(new.read_at for new in situation.arrivals)


def stayed(situation: Situation) -> float:
    return ramp(situation.hand_stayed, 0.2, 0.6)


def rolling(situation: Situation) -> float:
    calm_since = situation.last_calm >= situation.arrivals[-1].since
    return 0.0 if calm_since else 1 - ramp(situation.seen.time - situation.last_rolling, 0.05, 0.3)


def hand_near(situation: Situation, thrown: Sequence[Track]) -> float:
    """A hand that comes after the dice were seen alone hides nothing new."""
    attended = (new for new in thrown if new.unattended_at < situation.arrivals[-1].since)
    return ramp(max((situation.seen.hand_over(new.die, 4) for new in attended), default=0), 0, 0.2)


def calm(situation: Situation) -> float:
    """The thrower's hand has gone, and nothing rolls."""
    return (1 - stayed(situation)) * (1 - rolling(situation)) * ramp(rested(situation), 0.1, 0.5)


def settled(situation: Situation, thrown: Sequence[Track]) -> float:
    return (calmness := calm(situation)) and calmness * (1 - hand_near(situation, thrown))

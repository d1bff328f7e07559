"""What each newly arrived die is: a missing one that was only moved, or one that was thrown."""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kismet_table.engine.game.dice import DICE, FACES, ascending
from kismet_table.engine.game.landing import LIKELY, MAYBE, NEVER_SEEN
from kismet_table.vision.following.account import Account
from kismet_table.vision.following.motion import A_TURN, BLINK, FAR, TUMBLE, Motion
from kismet_table.vision.following.scorer import Scorer, log_time
from kismet_table.vision.following.tracks import UNTOUCHED, Track


class MoveFeatures(NamedTuple):
    # How the die came: its `Approach`.
    rolled_near: float
    rolled_far: float
    covered: float
    uncovered: float
    unwatched: float
    frame_gap: float
    doubted: bool
    # The dice that came with it.
    mates: int
    new_faces: int  # among them and it, which no missing die had
    coincidence: float  # with no new face: how surprising that would be of thrown dice
    mates_rolled: float
    nearest_mate: float
    missing: int
    # The missing die that it would be.
    same_face: bool
    never_seen: bool
    distance: float
    unseen_for: float
    bare_for: float
    retreat: float
    left_with: int  # other dice, in one handful
    left_since: int  # other dice, which would be due back before it
    in_step: int  # mates that went the same way, as when the picture jumps
    kept_out_of_view: bool
    taken_for_thrown: bool


class Move(NamedTuple):
    """The hypothesis that an arrival is a missing die, which was moved and not thrown."""

    arrival: Track
    origin: Track
    features: MoveFeatures


@dataclass(slots=True)
class Assignment:
    thrown: list[Track] = field(default_factory=list)  # or tipped over
    moved: dict[Track, Track] = field(default_factory=dict)  # each with its origin

    @property
    def tracks(self) -> list[Track]:
        return [*self.thrown, *self.moved]


def associate(arrivals: Sequence[Track], account: Account, motion: Motion, scorer: Scorer) -> Assignment:
    """Greedily, the likeliest moves first."""
    moves = {}
    for new in arrivals:
        hypotheses = list(_hypotheses(new, arrivals, account, motion))
        moves[new] = dict(zip((each.origin for each in hypotheses), scorer(hypotheses), strict=True))
    thrown = {new: max(1e-6, 1 - sum(moves[new].values())) for new in arrivals}
    assignment = Assignment()
    for new in sorted(arrivals, key=thrown.__getitem__):
        left = {old: chance for old, chance in moves[new].items() if old not in assignment.moved.values()}
        chance = thrown[new] / (thrown[new] + sum(left.values()))
        origins = [
            old for old in left if old.face in (new.face, NEVER_SEEN) or new.die.doubt or old.die.doubt
        ]
        origin = max(origins, key=left.__getitem__, default=None)
        found = new.approach.unwatched >= A_TURN and any(old.face == NEVER_SEEN for old in origins)
        knocked = len(arrivals) < DICE and any(
            thrown[each] > LIKELY and abs(each.since - new.since) < TUMBLE for each in arrivals
        )
        # So that no throw is passed over, a doubtful die counts as thrown, unless it is well explained.
        least = LIKELY if knocked or origin in account.keepers else MAYBE
        if origin and (found or chance < least):
            assignment.moved[new] = origin
            new.thrown = origin.thrown
        else:
            assignment.thrown.append(new)
            new.thrown = chance
    assignment.thrown.sort(key=lambda new: new.since)
    return assignment


def _hypotheses(new: Track, arrivals: Sequence[Track], account: Account, motion: Motion) -> Iterator[Move]:
    mates = [each for each in arrivals if each is not new and abs(each.since - new.since) < TUMBLE]
    missing = [old for old in account.dice if old.last_seen < new.since]
    keepers, approach = account.keepers, new.approach
    spent = [old for old in account.absent if old not in keepers]
    faces = Counter(old.face for old in missing if old not in spent)
    new_faces = (Counter(each.face for each in (new, *mates)) - faces).total()
    coincidence = 0 if new_faces else _surprise(ascending(faces.values()), 1 + len(mates))
    mates_ways = [[_way(old, mate) for old in missing if old.face == mate.face] for mate in mates]
    for old in missing:
        features = MoveFeatures(
            rolled_near=log_time(approach.rolled_near),
            rolled_far=log_time(approach.rolled_far),
            covered=log_time(approach.covered),
            uncovered=log_time(approach.uncovered),
            unwatched=log_time(approach.unwatched),
            frame_gap=log_time(approach.frame_gap),
            doubted=bool(new.die.doubt or old.die.doubt),
            mates=len(mates),
            new_faces=new_faces,
            coincidence=coincidence,
            mates_rolled=log_time(max((each.approach.rolled_near for each in mates), default=0)),
            nearest_mate=min([FAR, *(each.distance(new.die) for each in mates)]),
            missing=faces.total(),
            same_face=old.face == new.face,
            never_seen=old.face == NEVER_SEEN,
            distance=math.log1p(min(old.distance(new.die), 2 * FAR) / UNTOUCHED),
            unseen_for=log_time(new.since - old.last_seen),
            bare_for=log_time(max(0, new.since - old.bare_since)),
            retreat=motion.retreat(old.last_seen, new.since - 2 * BLINK),
            left_with=sum(abs(each.last_seen - old.last_seen) < TUMBLE for each in missing) - 1,
            left_since=sum(each.last_seen - old.last_seen > TUMBLE for each in missing),
            in_step=sum(
                any(abs(way - _way(old, new)) < new.die.size / 2 for way in ways) for ways in mates_ways
            ),
            kept_out_of_view=old in keepers,
            taken_for_thrown=old in spent,
        )
        yield Move(new, old, features)


@functools.cache
def _surprise(alike: tuple[int, ...], dice: int) -> float:
    """Of so many fair dice all showing faces from a set, which has so many `alike` of each of its faces."""
    counts = (each for each in itertools.product(*(range(most + 1) for most in alike)) if sum(each) == dice)
    orders = sum(math.factorial(dice) // math.prod(map(math.factorial, each)) for each in counts)
    return math.log(len(FACES) ** dice / orders)


def _way(old: Track, new: Track) -> complex:
    return complex(new.die.x - old.die.x, new.die.y - old.die.y)

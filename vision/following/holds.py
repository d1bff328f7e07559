"""With fewer than five dice in view: are the others keepers out of view, and if so, which?"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from statistics import mean
from typing import NamedTuple

from kismet_table.engine.game.dice import DICE, ascending
from kismet_table.engine.game.landing import NEVER_SEEN
from kismet_table.vision.following.account import Account, Hold
from kismet_table.vision.following.motion import Motion
from kismet_table.vision.following.scorer import LONG, Scorer, log_time
from kismet_table.vision.following.tracks import Track


class HoldFeatures(NamedTuple):
    """The absent dice are split into keepers and spent ones, which were picked up to be thrown."""

    # The throw.
    thrown: int
    in_view: int
    vanished: int  # of those
    doubted: bool
    stray: bool
    rolled: float
    landing_took: float
    rested: float
    since_rolling: float
    hand_in_view: float
    outage: bool
    # The split.
    lifted: int  # keepers that have left since the throw before
    kept_again: int
    guessed: int  # of those, which were not surely kept the time before
    taken_back: int
    never_seen: int
    keepers_covered: int
    spent_covered: int
    keeps_commonest: bool
    # How the dice left.
    keepers_lead: float  # the last keeper, before the first spent die
    keepers_lag: float
    cleared_first: float  # the keepers' places were bare, and the spent dice still lay there
    retreat_between: float  # the least, between a keeper and a spent die
    gap_between: float
    retreat_among_keepers: float  # the most
    retreat_among_spent: float
    gap_among_spent: float
    in_hand_for: float


class Keeping(NamedTuple):
    """The hypothesis that the throw is whole, with these keepers out of view."""

    account: Account
    keepers: tuple[Track, ...]
    features: HoldFeatures


def likeliest_hold(account: Account, motion: Motion, scorer: Scorer) -> Hold:
    """Holds with the same faces give the same score, so their chances add up."""
    if len(account.shown) >= DICE:
        return Hold()
    hypotheses = list(_hypotheses(account, motion))
    holds = defaultdict(list)
    for each, chance in zip(hypotheses, scorer(hypotheses), strict=True):
        holds[ascending(die.face or die.identity for die in each.keepers)].append((chance, each.keepers))
    totals = {faces: sum(chance for chance, _ in alike) for faces, alike in holds.items()}
    if not totals:
        return Hold((), 0, 0)
    best = max(totals, key=totals.__getitem__)
    keepers = max(holds[best], key=lambda each: each[0])[1]
    # Whatever left during an outage may have been thrown and replaced meanwhile.
    watched = not any(each.last_seen == motion.outage[0] for each in keepers)
    whole = sum(totals.values())
    return Hold(keepers, totals[best] / whole * watched, whole)


def _hypotheses(account: Account, motion: Motion) -> Iterator[Keeping]:
    shown, absent, now = account.shown, account.absent, motion.seen.time
    fresh = sorted(
        (each for each in absent if each.last_seen >= account.landed_before), key=lambda each: each.last_seen
    )
    steps = [(one, other, motion.retreat(one.last_seen, other.last_seen)) for one, other in pairwise(fresh)]
    faces = [each.face for each in account.earlier]
    for keepers in combinations(absent, DICE - len(shown)):
        lifted, spent = ([each for each in fresh if (each in keepers) is kept] for kept in (True, False))
        kept_faces = [each.face for each in (*shown[len(account.thrown) :], *keepers)]
        # The steps from one departure to the next: among spent dice, between the two kinds, among keepers.
        among_spent, between, among_keepers = (
            [
                (retreat, b.last_seen - a.last_seen)
                for a, b, retreat in steps
                if (a in keepers) + (b in keepers) == n
            ]
            for n in range(3)
        )
        both = bool(lifted and spent)
        yield Keeping(account, keepers, HoldFeatures(
            thrown=len(account.thrown),
            in_view=len(shown),
            vanished=sum(each.gone for each in shown),
            doubted=any(each.die.doubt for each in shown),
            stray=motion.seen.stray,
            rolled=log_time(mean(each.approach.rolled_near for each in account.thrown)),
            landing_took=log_time(account.thrown[-1].since - account.began),
            rested=log_time(min(1, now - account.landed)),
            since_rolling=log_time(min(1, now - motion.rolled_at)),
            hand_in_view=motion.hand_in_view() ** 0.5,
            outage=motion.outage[1] > account.landed_before,
            lifted=len(lifted),
            kept_again=len(keepers) - len(lifted),
            guessed=sum(each in account.guessed for each in keepers),
            taken_back=len(absent) - len(keepers) - len(spent),
            never_seen=sum(each.face == NEVER_SEEN for each in keepers),
            keepers_covered=sum(not each.gone for each in keepers),
            spent_covered=sum(not each.gone for each in spent),
            keeps_commonest=max(map(kept_faces.count, kept_faces)) == max(map(faces.count, faces)),
            keepers_lead=both and log_time(spent[0].last_seen - lifted[-1].last_seen),
            keepers_lag=both and log_time(lifted[0].last_seen - spent[-1].last_seen),
            cleared_first=both and log_time(spent[0].last_seen - max(each.bare_since for each in lifted)),
            retreat_between=min((retreat for retreat, _ in between), default=1),
            gap_between=log_time(min((gap for _, gap in between), default=LONG)),
            retreat_among_keepers=max((retreat for retreat, _ in among_keepers), default=0),
            retreat_among_spent=max((retreat for retreat, _ in among_spent), default=0),
            gap_among_spent=log_time(max((gap for _, gap in among_spent), default=0)),
            in_hand_for=log_time(account.began - spent[-1].last_seen if spent else LONG),
        ))  # fmt: skip

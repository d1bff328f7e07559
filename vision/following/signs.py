"""The signs that speak for or against an explanation, and the fitted weights that make chances of them.

Most signs run from 0 to 1, and those of single dice add up. `python -m training.play` fits the weights.
"""

import functools
import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import pairwise, permutations

from kismet_table.engine.game.dice import DICE, ascending, is_among
from kismet_table.vision.following.explanations import AFTERWARDS, Explanation, Situation, same_face
from kismet_table.vision.following.tracks import Track

Signs = Iterator[tuple[str, float]]


@functools.cache
def fitted_weights() -> Mapping[str, float]:
    weights: Mapping[str, float] = json.loads(files(__package__).joinpath("weights.json").read_bytes())
    return weights


def chances(situation: Situation, explanations: Sequence[Explanation]) -> list[float]:
    weights = fitted_weights()
    scores = [sum(weights.get(name, 0) * value for name, value in signs(situation, e)) for e in explanations]
    odds = [math.exp(score - best) for best in [max(scores)] for score in scores]
    return [each / total for total in [sum(odds)] for each in odds]


def signs(situation: Situation, explanation: Explanation) -> Signs:
    for new, old in explanation.moved.items():
        yield from _of_a_move(new, old, explanation.thrown)
    yield from _of_all_moves(situation, explanation)
    yield from _of_extras(situation, explanation)
    if explanation.thrown:
        yield from _of_a_throw(situation, explanation)
        yield from _of_the_hold(situation, explanation)
    if not explanation.finished:
        yield from _of_more_to_come(situation, explanation)


def _of_a_move(new: Track, old: Track, thrown: Sequence[Track]) -> Signs:
    alike, lifted = same_face(new.die, old.die), _lifted(new, old)
    hidden = (1 - lifted) * _ramp(new.since - old.last_seen, 1.5, 3)
    near = 1 - _ramp(old.distance(new.die), 1.2, 2.5)
    for way, share in {"slid": 1 - lifted - hidden, "moved under a hand": hidden, "put back": lifted}.items():
        if not share:
            continue
        yield way, share
        yield f"{way} onto another face", share * (not alike)
        yield f"{way} close by", share * near
        yield f"{way}, yet it tumbled in", share * _tumbled(new)
        yield f"{way}, yet no hand brought it", share * _free(new)
        if thrown:
            after = _ramp(new.since - thrown[-1].since, AFTERWARDS, 2 * AFTERWARDS)
            during = share * (1 - _ramp(thrown[0].since - new.since, 0.3, 1) - after)
            yield "moved after a throw", share * after
            yield f"{way} during a throw", during
            yield f"{way} close by during a throw", during * near
    yield "slid far, yet it tumbled in", (1 - lifted) * _ramp(old.distance(new.die), 4, 7) * _tumbled(new)
    yield "turned over, and it tumbled in", (not alike) * _tumbled(new)
    yield "moved and misread", (1 - alike) * bool(alike)
    yield "back in its very place", alike * (1 - _elsewhere(new, old))
    yield "turned over beside a throw", bool(thrown) and not alike


def _of_all_moves(situation: Situation, explanation: Explanation) -> Signs:
    moved = explanation.moved
    fresh = [old for old in situation.missing if old.last_seen >= situation.last_throw]
    tipped = sum(not same_face(new.die, old.die) for new, old in moved.items())
    yield "several turned over", max(0, tipped - 1)
    yield "turned over alone", tipped * (len(fresh) < 2)
    if not explanation.thrown and (back := [old.last_seen for old in moved.values() if old.gone]):
        with_them = max(situation.last_throw, min(back) - 0.3)
        withheld = any(old.gone and old.last_seen > with_them for old in explanation.aside)
        yield "the hand has left with some", withheld * (1 - _stayed(situation))
    if not explanation.thrown and moved:
        old_back = any(old not in fresh for old in moved.values())
        yield "only some keepers put back", old_back and any(old not in fresh for old in explanation.aside)
        yield (
            "keepers put back in place of others",
            old_back and any(old in fresh for old in explanation.aside),
        )
        faces = ascending(new.die.face for new in moved)
        yield "advised keepers moved", is_among(faces, situation.turn.held or situation.turn.advised or ())
        yield "all five moved", len(moved) == DICE
        yield "a lone die moved", len(moved) == 1
    brought = [new.since for new in explanation.extra if not new.dubious]
    brought += [new.since for new, old in moved.items() if old in fresh and _lifted(new, old) > 0.5]
    for earlier, later in pairwise(sorted(brought)):
        together = 1 - _ramp(later - earlier, 0.25, 0.5)
        yield "laid out together" if situation.unknown else "put back together", together


def _of_extras(situation: Situation, explanation: Explanation) -> Signs:
    for number, new in enumerate(explanation.extra):
        if new.dubious:
            yield "a phantom", 1
            yield "a phantom that reads well", _ramp(new.die.confidence, 0.6, 0.95) * _brought(new)
            yield "a phantom that came from nowhere", not _brought(new)
        else:
            yield "laid out" if number < situation.unknown else "a spare", 1
            yield "laid out, yet it tumbled in", _tumbled(new)
            yield "laid out before a throw", bool(explanation.thrown)


def _of_a_throw(situation: Situation, explanation: Explanation) -> Signs:
    thrown, spent = explanation.thrown, explanation.spent
    first, all_five = thrown[0].since, len(thrown) >= DICE or not explanation.kept(situation)
    yield "a throw", 1
    yield "dice thrown", len(thrown)
    yield "ways to throw these faces", math.log(len(set(permutations(new.die.face for new in thrown[:DICE]))))
    yield "a lone die", len(thrown) == 1
    yield "all five thrown", all_five
    yield "the first throw seen", situation.unknown == DICE
    yield "dice kept with no roll left", not (all_five or situation.rolls_left)
    yield "one tumbled in by itself", max(_tumbled(new) * _free(new) for new in thrown)
    ways = {"tumbled in": _tumbled, "lay under a hand": _lingered, "set down": _set_down}
    for name, sign in ways.items():
        values = [sign(new) for new in thrown]
        yield f"each die {name}", sum(values)
        yield f"{'they' if values[1:] else 'a lone die'} {name}", _mean(values)
    yield "they came unwatched", _mean(map(_unwatched, thrown))
    yield "no hand brought them", _mean(map(_free, thrown))
    for earlier, later in pairwise(thrown):
        late = _ramp(later.since - earlier.since, 0.4, 1)
        yield "one rolled in late", late * _free(later)
        yield "one was set down late", late * (1 - _free(later))
    if spent:
        in_hand = first - spent[-1].last_seen
        yield "no time to pick them up", 1 - _ramp(in_hand, 0.3, 1.2)
        yield "little time to throw them", 1 - _ramp(in_hand, 1.2, 2.5)
        yield "the table was seen without them", _mean(_ramp(first - old.gone_at, 0.7, 1.5) for old in spent)
    else:
        yield "nothing was picked up", not situation.unknown


def _of_the_hold(situation: Situation, explanation: Explanation) -> Signs:
    thrown, spent, turn = explanation.thrown, explanation.spent, situation.turn
    kept = ascending(each.die.face for each in explanation.kept(situation))
    yield "more than five dice", len(thrown) + len(kept) > DICE
    fresh = [old for old in spent if old.last_seen >= situation.last_throw]
    two_trips = _trip(situation, fresh[0], fresh[-1]) if fresh else 0
    if not kept:
        yield "all five thrown with a roll left", situation.rolls_left
        yield (
            "all five thrown with a roll left, old keepers too",
            situation.rolls_left and fresh != list(spent),
        )
        yield "all five thrown with a roll left, in two trips", situation.rolls_left * two_trips
        yield "not the tapped hold", bool(turn.held)
        return
    yield "an old keeper thrown", fresh != list(spent)
    yield "picked up in two trips", two_trips
    yield "a keeper under a hand", sum(not old.gone for old in explanation.aside)
    lifted = [old for old in explanation.aside if old.gone and old.last_seen >= situation.last_throw]
    yield "keepers lifted out", bool(lifted)
    if lifted and fresh:
        lead = fresh[0].last_seen - lifted[-1].last_seen
        yield "keepers left first", _ramp(lead, 0.2, 0.9)
        yield "keepers left on a trip of their own", _trip(situation, lifted[-1], fresh[0])
        if explanation.finished:
            yield "keepers left first, and no more came", _ramp(lead, 0.5, 1.2) * _settled(situation, thrown)
    held, let_go = Counter(kept), Counter(old.die.face for old in spent)
    yield "the commonest face kept", max(held.values()) >= max((held + let_go).values()) > 1
    yield "the advised hold", kept == turn.advised and not turn.held
    yield "the tapped hold", kept == ascending(turn.held)
    yield "not the tapped hold", bool(turn.held) and kept != ascending(turn.held)


def _of_more_to_come(situation: Situation, explanation: Explanation) -> Signs:
    thrown = explanation.thrown
    settled, rested = _settled(situation, thrown), _rested(situation)
    unseen = DICE - len(thrown) - len(explanation.kept(situation))
    for name, value in {
        "at all": 1,
        "all is still and clear": settled,
        "stopped a moment ago": 1 - _ramp(rested, 0.3, 1),
        "something rolls": _rolling(situation),
        "the hand has stayed": _stayed(situation),
        "a hand is near": _ramp(_hand_near(situation, thrown, 4), 0, 0.2),
        "a doubtful die": any(new.die.doubt for new in thrown),
        "they lie in a hand": _mean(new.in_hand for new in thrown),
        "they were set down": _mean(map(_set_down, thrown)),
        "they tumbled in": _mean(map(_tumbled, thrown)),
        "a shaky die": max(_ramp(1 - new.die.confidence, 0.005, 0.05) for new in thrown),
        "one has come back already": _ramp(thrown[-1].since - thrown[0].since, 1.2, 2),
        "one rolled out of the picture": situation.last_runaway > thrown[-1].since - 1.2,
    }.items():
        yield f"{'dice unseen' if unseen > 0 else 'a die misread'}: {name}", value
    if unseen > 0 and any(old.last_seen < situation.last_throw for old in explanation.spent):
        yield "an old keeper thrown and unseen", 1
    if unseen > 0 and (spent := explanation.spent) and len(thrown) < len(spent):
        apart = spent[-len(thrown) - 1], spent[-len(thrown)]
        old = apart[0].last_seen < situation.last_throw <= apart[1].last_seen
        yield "dice unseen, though as many came as left last", max(old, _trip(situation, *apart))
        yield (
            "dice unseen, though as many came as left late",
            _ramp(apart[1].last_seen - apart[0].last_seen, 0.3, 1),
        )
    if unseen > 1:
        yield "further dice unseen", unseen - 1
        yield "further dice unseen, though all is still and clear", settled * (unseen - 1)


def _settled(situation: Situation, thrown: Sequence[Track]) -> float:
    clear = (1 - _ramp(_hand_near(situation, thrown, 4), 0, 0.2)) * (1 - _stayed(situation))
    return clear * (1 - _rolling(situation)) * _ramp(_rested(situation), 0.1, 0.5)


def _stayed(situation: Situation) -> float:
    return _ramp(situation.hand_stayed, 0.2, 0.6)


def _rested(situation: Situation) -> float:
    return situation.seen.time - max(new.read_at for new in situation.arrivals)


def _rolling(situation: Situation) -> float:
    calm_since = situation.last_calm >= situation.arrivals[-1].since
    return 0.0 if calm_since else 1 - _ramp(situation.seen.time - situation.last_rolling, 0.05, 0.3)


def _hand_near(situation: Situation, thrown: Sequence[Track], reach: float) -> float:
    """A hand that comes after the dice were seen alone hides nothing new."""
    attended = (new for new in thrown if new.unattended_at < situation.arrivals[-1].since)
    return max((situation.seen.hand_over(new.die, reach) for new in attended), default=0)


def _elsewhere(new: Track, old: Track) -> float:
    return _ramp(old.distance(new.die), 0.15, 0.35)


def _lifted(new: Track, old: Track) -> float:
    """It was off the table for a while."""
    return _elsewhere(new, old) * _ramp(new.since - old.gone_at, 0.9, 1.5)


def _brought(new: Track) -> bool:
    return bool(new.came.rolled or new.came.covered)


def _unwatched(new: Track) -> float:
    return _ramp(new.came.unwatched, 0.2, 0.5) * (1 - _tumbled(new))


def _tumbled(new: Track) -> float:
    return _ramp(new.came.rolled, 0.05, 0.2)


def _lingered(new: Track) -> float:
    return _ramp(new.came.covered, 0.6, 1.3) * (1 - _tumbled(new))


def _set_down(new: Track) -> float:
    """A hand came for a moment, and left it there."""
    return _ramp(new.came.covered, 0.05, 0.2) * (1 - _tumbled(new) - _lingered(new))


def _free(new: Track) -> float:
    """It came to rest where no hand had just been."""
    came = new.came
    rolled_on = _tumbled(new) * _ramp(came.uncovered, 0.1, 0.3)
    return max(_ramp(came.uncovered, 0.3, 0.6), 1 - _ramp(came.covered, 0.05, 0.25), rolled_on)


def _trip(situation: Situation, earlier: Track, later: Track) -> float:
    """The hand went away between taking these two."""
    between = (old for old in situation.missing if earlier.last_seen <= old.last_seen < later.last_seen)
    return _ramp(max((situation.retreats.get(old, 0) for old in between), default=0), 0.4, 0.9)


def _ramp(value: float, low: float, high: float) -> float:
    return 0.0 if value <= low else 1.0 if value >= high else (value - low) / (high - low)


def _mean(values: Iterable[float]) -> float:
    listed = list(values)
    return sum(listed) / len(listed)

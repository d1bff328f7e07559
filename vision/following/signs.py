"""The signs that speak for or against an explanation, and the fitted weights that make chances of them.

Most signs run from 0 to 1, and those of single dice add up. `python -m training.play` fits the weights.
"""

import functools
import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import combinations, pairwise

from kismet_table.engine.game.dice import DICE, ascending
from kismet_table.vision.following.explanations import Explanation, Situation, same_face
from kismet_table.vision.following.tracks import BESIDE, Track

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
    yield from _of_moves(situation, explanation)
    if explanation.thrown:
        yield from _of_a_throw(situation, explanation)
        yield from _of_the_hold(situation, explanation)
    if not explanation.finished:
        yield from _of_more_to_come(situation, explanation)


def _of_moves(situation: Situation, explanation: Explanation) -> Signs:
    tipped, brought = 0.0, [new.since for new in explanation.extra if not new.dubious]
    for new, old in explanation.moved.items():
        other_face, distance = 1 - same_face(new.die, old.die), old.distance(new.die)
        elsewhere = _ramp(distance, 0.15, 0.35)
        lifted = elsewhere * _ramp(new.since - old.gone_at, 0.9, 1.5)
        hidden = (1 - lifted) * _ramp(new.since - old.last_seen, 1.5, 3)
        near = 1 - _ramp(distance, 1.2, 2.5)
        for way, share in (
            ("slid", 1 - lifted - hidden),
            ("moved under a hand", hidden),
            ("put back", lifted),
        ):
            if not share:
                continue
            yield way, share
            yield f"{way} onto another face", share * other_face
            yield f"{way} close by", share * near
            yield f"{way}, yet it tumbled in", share * _tumbled(new)
            yield f"{way}, yet no hand brought it", share * _free(new)
            if explanation.thrown:
                during = share * (1 - _ramp(explanation.thrown[0].since - new.since, 0.3, 1))
                yield f"{way} during a throw", during
                yield f"{way} close by during a throw", during * near
        yield "back in its very place", (1 - other_face) * (1 - elsewhere)
        yield "an old keeper put back", old.last_seen < situation.last_throw
        yield "turned over beside a throw", other_face * bool(explanation.thrown)
        tipped += other_face
        if lifted > 0.5 and old.last_seen >= situation.last_throw:
            brought.append(new.since)
    yield "several turned over", max(0, tipped - 1)
    for earlier, later in pairwise(sorted(brought)):
        yield (
            "laid out together" if situation.unknown else "put back together",
            1 - _ramp(later - earlier, 0.25, 0.5),
        )
    for number, new in enumerate(explanation.extra):
        if new.dubious:
            yield "a phantom", 1
            yield "a phantom that tumbled in", _tumbled(new)
            yield "a phantom that came from nowhere", not (new.rolled or new.covered)
        else:
            yield "laid out" if number < situation.unknown else "a spare", 1
            yield "laid out, yet it tumbled in", _tumbled(new)
            yield "laid out before a throw", bool(explanation.thrown)


def _of_a_throw(situation: Situation, explanation: Explanation) -> Signs:
    thrown, spent = explanation.thrown, explanation.spent
    first, all_five = thrown[0].since, len(thrown) >= DICE or not explanation.kept(situation)
    yield "a throw", 1
    yield "dice thrown", len(thrown)
    yield "all five thrown", all_five
    yield "dice kept with no roll left", not (all_five or situation.rolls_left)
    yield "they tumbled in", _mean(map(_tumbled, thrown))
    yield "no hand brought them", _mean(map(_free, thrown))
    yield "a hand lingered over them", _mean(_ramp(new.covered, 0.5, 1.3) for new in thrown)
    yield "a hand only just came", _mean(1 - _ramp(new.covered, 0.3, 0.8) for new in thrown)
    yield (
        "they lie scattered",
        _ramp(max((a.distance(b.die) for a, b in combinations(thrown, 2)), default=0), 3, 7),
    )
    for earlier, later in pairwise(thrown):
        late = _ramp(later.since - earlier.since, 0.4, 1)
        yield "one rolled in late", late * _free(later)
        yield "one was set down late", late * (1 - _free(later))
    if spent:
        in_hand = first - spent[-1].last_seen
        yield "no time to pick them up", 1 - _ramp(in_hand, 0.3, 1.2)
        yield "little time to throw them", 1 - _ramp(in_hand, 1.2, 2.5)
        lifted = _mean(_ramp(first - old.gone_at, 0.7, 1.5) for old in spent)
        yield "the table was seen without them", lifted
        yield "they left the table and tumbled back", lifted * max(map(_tumbled, thrown))
    else:
        yield "nothing was picked up", not situation.unknown


def _of_the_hold(situation: Situation, explanation: Explanation) -> Signs:
    thrown, spent, turn = explanation.thrown, explanation.spent, situation.turn
    kept = ascending(each.die.face for each in explanation.kept(situation))
    yield "more than five dice", len(thrown) + len(kept) > DICE
    if not kept:
        return
    yield "an old keeper thrown", any(old.last_seen < situation.last_throw for old in spent)
    fresh = [old for old in spent if old.last_seen >= situation.last_throw]
    yield "picked up in two trips", max((_apart(*pair) for pair in pairwise(fresh)), default=0)
    for old in explanation.aside:
        if not old.gone:
            yield "a keeper under a hand", 1
            yield "a keeper hidden since the throw", _ramp(old.last_seen - thrown[0].since, -1, -0.3)
    if (
        lifted := [old for old in explanation.aside if old.gone and old.last_seen >= situation.last_throw]
    ) and fresh:
        lead = fresh[0].last_seen - lifted[-1].last_seen
        yield "keepers lifted out", 1
        yield "keepers left last", _ramp(-lead, 0, 0.6)
        yield "keepers left first", _ramp(lead, 0.2, 0.9)
        if explanation.finished:
            yield (
                "keepers left first, and no more dice came",
                _ramp(lead, 0.5, 1.2) * _settled(situation, thrown),
            )
        yield "keepers left well before", _ramp(lead, 0.9, 1.8)
        yield (
            "keepers left on a trip of their own",
            min(old.unattended_at for old in fresh) > lifted[-1].last_seen,
        )
    elif lifted:
        yield "keepers lifted out", 1
    held, let_go = Counter(kept), Counter(old.die.face for old in spent)
    yield "the commonest face kept", max(held.values()) >= max((held + let_go).values()) > 1
    yield "a matching die thrown", any(face in let_go for face in held)
    yield "the advised hold", kept == turn.advised
    yield "the tapped hold", kept == ascending(turn.held)
    yield "not the tapped hold", bool(turn.held) and kept != ascending(turn.held)


def _of_more_to_come(situation: Situation, explanation: Explanation) -> Signs:
    thrown = explanation.thrown
    settled, rested = _settled(situation, thrown), _rested(situation)
    unseen = DICE - len(thrown) - len(explanation.kept(situation))
    for name, value in {
        "at all": 1,
        "all is still and clear": settled,
        "only just stopped": 1 - _ramp(rested, 0, 0.3),
        "stopped a moment ago": 1 - _ramp(rested, 0.3, 1),
        "something rolls": _rolling(situation),
        "a hand is near": _ramp(_hand_near(situation, thrown, 4), 0, 0.2),
        "a hand is beside them": _ramp(_hand_near(situation, thrown, BESIDE), 0.05, 0.4),
        "a doubtful die": any(new.die.doubt for new in thrown),
    }.items():
        yield f"{'dice unseen' if unseen > 0 else 'a die misread'}: {name}", value
    if unseen > 0 and any(old.last_seen < situation.last_throw for old in explanation.spent):
        yield "an old keeper thrown and unseen", 1
    if unseen > 1:
        yield "further dice unseen", unseen - 1
        yield "further dice unseen, though all is still and clear", settled * (unseen - 1)


def _settled(situation: Situation, thrown: Sequence[Track]) -> float:
    clear = 1 - _ramp(_hand_near(situation, thrown, 4), 0, 0.2)
    return clear * (1 - _rolling(situation)) * _ramp(_rested(situation), 0.1, 0.5)


def _rested(situation: Situation) -> float:
    return situation.seen.time - max(new.read_at for new in situation.arrivals)


def _rolling(situation: Situation) -> float:
    calm_since = situation.last_calm >= situation.arrivals[-1].since
    return 0.0 if calm_since else 1 - _ramp(situation.seen.time - situation.last_rolling, 0.05, 0.3)


def _hand_near(situation: Situation, thrown: Sequence[Track], reach: float) -> float:
    """A hand that comes after the dice were seen alone hides nothing new."""
    attended = (new for new in thrown if new.unattended_at < situation.arrivals[-1].since)
    return max((situation.seen.hand_over(new.die, reach) for new in attended), default=0)


def _tumbled(new: Track) -> float:
    return _ramp(new.rolled, 0.05, 0.3)


def _free(new: Track) -> float:
    """It came to rest where no hand had just been."""
    return max(_ramp(new.uncovered, 0.3, 0.6), 1 - _ramp(new.covered, 0.05, 0.25))


def _apart(earlier: Track, later: Track) -> float:
    return _ramp(later.last_seen - earlier.last_seen, 0.5, 1.3)


def _ramp(value: float, low: float, high: float) -> float:
    return 0.0 if value <= low else 1.0 if value >= high else (value - low) / (high - low)


def _mean(values: Iterable[float]) -> float:
    listed = list(values)
    return sum(listed) / len(listed)

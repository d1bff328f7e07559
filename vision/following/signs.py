"""The signs that speak for or against an explanation, and the fitted weights that make chances of them.

Most signs run from 0 to 1, and those of single dice add up. `python -m training.play` fits the weights.
"""

import functools
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import pairwise, permutations, product, starmap

from kismet_table.engine.game.dice import DICE, ascending, is_among
from kismet_table.vision.following import measures
from kismet_table.vision.following.explanations import AFTERWARDS, Explanation, Situation, same_face
from kismet_table.vision.following.measures import mean, ramp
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
        yield from _of_a_move(situation, new, old, explanation.thrown)
    yield from _of_all_moves(situation, explanation)
    yield from _of_extras(situation, explanation)
    if explanation.thrown:
        yield from _of_a_throw(situation, explanation)
        yield from _of_the_hold(situation, explanation)
    else:
        yield from _of_no_throw(situation, explanation)
    if not explanation.finished:
        yield from _of_more_to_come(situation, explanation)


def _of_a_move(situation: Situation, new: Track, old: Track, thrown: Sequence[Track]) -> Signs:
    alike, lifted, unseen_for = (
        same_face(new.die, old.die),
        measures.lifted(new, old),
        new.since - old.last_seen,
    )
    hidden, tumbled = (1 - lifted) * ramp(unseen_for, 1.5, 3), measures.tumbled(new)
    near = 1 - ramp(old.distance(new.die), 1.2, 2.5)
    for way, share in {"slid": 1 - lifted - hidden, "moved under a hand": hidden, "put back": lifted}.items():
        if not share:
            continue
        yield way, share
        yield f"{way} onto another face", share * (not alike)
        yield f"{way} close by", share * near
        yield f"{way}, yet it tumbled in", share * tumbled
        yield f"{way}, yet no hand brought it", share * measures.free(new)
        if thrown:
            after = ramp(new.since - thrown[-1].since, AFTERWARDS, 2 * AFTERWARDS)
            during = share * (1 - ramp(thrown[0].since - new.since, 0.3, 1) - after)
            yield "moved after a throw", share * after
            yield f"{way} during a throw", during
            yield f"{way} close by during a throw", during * near
    yield "slid for long, yet it tumbled in", (1 - lifted) * ramp(unseen_for, 0.8, 1.4) * tumbled
    yield "put back by a hand that had left", lifted * ramp(situation.taken_away[old], 0.5, 0.9)
    yield "put back, yet it rolled in by itself", lifted * measures.rolled_freely(new)
    yield "moved, yet it may be a phantom", new.dubious
    yield "moved and misread", (1 - alike) * bool(alike)
    yield "back in its very place", alike * (1 - measures.elsewhere(new, old))
    yield "turned over beside a throw", bool(thrown) and not alike


def _of_all_moves(situation: Situation, explanation: Explanation) -> Signs:
    moved = explanation.moved
    tipped = sum(not same_face(new.die, old.die) for new, old in moved.items())
    yield "several turned over", max(0, tipped - 1)
    yield "turned over alone", tipped * (len(situation.fresh) < 2)
    yield "turned over while others lay still", tipped * bool(situation.lying)
    put_back = [old for new, old in moved.items() if measures.lifted(new, old) > 0.5]
    pairs = product(put_back, (old for old in situation.missing if old.gone and old not in moved.values()))
    yield (
        "put back without its handful",
        max((measures.together(situation, *pair) for pair in pairs), default=0),
    )
    if len(moved) > 1:
        came, left = [new.since for new in moved], [old.last_seen for old in moved.values()]
        heaped = measures.huddled(list(moved)) * (1 - ramp(max(came) - min(came), 0.4, 0.8))
        pushed = heaped * (1 - ramp(min(came) - min(left), 1.3, 2))
        yield "moved into a huddle", heaped * (1 - ramp(max(left) - min(left), 0.8, 1.5))
        yield "pushed into a huddle, and one tipped", pushed * (tipped == 1)
        yield "moved in step", measures.in_step(moved)


def _of_no_throw(situation: Situation, explanation: Explanation) -> Signs:
    moved, fresh, turn = explanation.moved, situation.fresh, situation.turn
    if back := [old.last_seen for old in moved.values() if old.gone]:
        with_them = max(situation.last_throw, min(back) - 0.3)
        withheld = any(old.gone and old.last_seen > with_them for old in explanation.aside)
        yield "the hand has left with some", withheld * (1 - measures.stayed(situation))
    if any(old not in fresh for old in moved.values()):
        yield "only some keepers put back", any(old not in fresh for old in explanation.aside)
        yield (
            "keepers put back in place of others",
            any(old in fresh and old.gone for old in explanation.aside),
        )
    if faces := ascending(new.die.face for new in moved):
        yield "advised keepers moved", is_among(faces, turn.held or turn.advised or ())
        yield "the commonest face moved", measures.has_commonest(situation, faces) and len(moved) < DICE
        yield "all five moved", len(moved) == DICE
        yield "a lone die moved", len(moved) == 1
        yield (
            "one was long gone, and rolled back from afar",
            max(starmap(measures.rolled_back, moved.items())),
        )


def _of_extras(situation: Situation, explanation: Explanation) -> Signs:
    for number, new in enumerate(explanation.extra):
        if new.dubious:
            yield "a phantom", 1
            yield "a phantom that reads well", ramp(new.die.confidence, 0.6, 0.95) * measures.brought(new)
            yield "a phantom that came from nowhere", not measures.brought(new)
        else:
            yield "laid out" if number < situation.unknown else "a spare", 1
            yield "laid out, yet it tumbled in", measures.tumbled(new)
            yield "laid out before a throw", bool(explanation.thrown)
    if situation.unknown:
        for earlier, later in pairwise(new.since for new in explanation.extra if not new.dubious):
            yield "laid out together", 1 - ramp(later - earlier, 0.25, 0.5)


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
    ways = {
        "tumbled in": measures.tumbled,
        "lay under a hand": measures.lingered,
        "set down": measures.set_down,
    }
    for name, sign in ways.items():
        values = [sign(new) for new in thrown]
        yield f"each die {name}", sum(values)
        yield f"{'they' if values[1:] else 'a lone die'} {name}", mean(values)
    tumbled = mean(map(measures.tumbled, thrown))
    yield "one rolled in by itself", max(map(measures.rolled_freely, thrown))
    yield "they rolled for long", mean(ramp(new.came.rolled, 0.2, 0.45) for new in thrown)
    yield "all of them may be phantoms", all(new.dubious for new in thrown) * (1 - tumbled)
    if thrown[1:]:
        huddled = measures.huddled(thrown)
        yield "they lie in a huddle, yet tumbled in", huddled * tumbled
        yield "they lie in a huddle, and lay under a hand", huddled * mean(map(measures.lingered, thrown))
    yield "they came unwatched", mean(map(measures.unwatched, thrown))
    for earlier, later in pairwise(thrown):
        late = ramp(later.since - earlier.since, 0.4, 1)
        yield "one rolled in late", late * measures.free(later)
        yield "one was set down late", late * (1 - measures.free(later))
    if spent:
        in_hand = first - spent[-1].last_seen
        hurried = 1 - ramp(in_hand, 1.2, 2.5)
        yield "no time to pick them up", 1 - ramp(in_hand, 0.3, 1.2)
        yield "little time to throw them", hurried
        yield "little time to throw them, but they tumbled", hurried * tumbled
        yield "the table was seen without them", ramp(first - spent[-1].gone_at, 0.7, 1.5)
    else:
        yield "nothing was picked up", not situation.unknown


def _of_the_hold(situation: Situation, explanation: Explanation) -> Signs:
    thrown, spent, turn = explanation.thrown, explanation.spent, situation.turn
    kept = ascending(each.die.face for each in explanation.kept(situation))
    yield "more than five dice", len(thrown) + len(kept) > DICE
    fresh = [old for old in spent if old in situation.fresh]
    two_trips = measures.trip(situation, fresh[0], fresh[-1]) if fresh else 0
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
    lifted = [old for old in explanation.aside if old.gone and old in situation.fresh]
    yield "keepers lifted out", bool(lifted)
    if lifted and fresh:
        lead = fresh[0].last_seen - lifted[-1].last_seen
        yield "keepers left first", ramp(lead, 0.2, 0.9)
        yield "keepers left on a trip of their own", measures.trip(situation, lifted[-1], fresh[0])
        yield "keepers left last", ramp(-lead, 0.2, 0.9)
        yield (
            "keepers left with the others",
            max(measures.together(situation, *pair) for pair in product(lifted, fresh)),
        )
        if explanation.finished:
            yield (
                "keepers left first, and no more came",
                ramp(lead, 0.5, 1.2) * measures.settled(situation, thrown),
            )
    if measures.has_commonest(situation, kept):
        yield "the commonest face kept", 1
        yield "the commonest face kept in view", not lifted
    yield (
        "kept from a roll with no pair",
        len({old.die.face for old in situation.lying + situation.missing}) == DICE,
    )
    yield "the advised hold", kept == turn.advised and not turn.held
    yield "the tapped hold", kept == ascending(turn.held)
    yield "not the tapped hold", bool(turn.held) and kept != ascending(turn.held)


def _of_more_to_come(situation: Situation, explanation: Explanation) -> Signs:
    thrown = explanation.thrown
    settled, rested = measures.settled(situation, thrown), measures.rested(situation)
    unseen = DICE - len(thrown) - len(explanation.kept(situation))
    for name, value in {
        "at all": 1,
        "all is still and clear": settled,
        "stopped a moment ago": 1 - ramp(rested, 0.3, 1),
        "something rolls": measures.rolling(situation),
        "the hand has stayed": measures.stayed(situation),
        "a hand is near": measures.hand_near(situation, thrown),
        "a doubtful die": any(new.die.doubt for new in thrown),
        "they lie in a hand": mean(new.in_hand for new in thrown),
        "they were set down": mean(map(measures.set_down, thrown)),
        "they tumbled in": mean(map(measures.tumbled, thrown)),
        "a shaky die": max(ramp(1 - new.die.confidence, 0.005, 0.05) for new in thrown),
        "one has come back already": ramp(thrown[-1].since - thrown[0].since, 1.2, 2),
        "one rolled out of the picture": situation.last_runaway > thrown[-1].since - 1.2,
    }.items():
        yield f"{'dice unseen' if unseen > 0 else 'a die misread'}: {name}", value
    if unseen > 0 and any(old.last_seen < situation.last_throw for old in explanation.spent):
        yield "an old keeper thrown and unseen", 1
    if unseen > 0 and (spent := explanation.spent) and len(thrown) < len(spent):
        apart = spent[-len(thrown) - 1], spent[-len(thrown)]
        old = apart[0].last_seen < situation.last_throw <= apart[1].last_seen
        yield "dice unseen, though as many came as left last", max(old, measures.trip(situation, *apart))
        yield (
            "dice unseen, though as many came as left late",
            ramp(apart[1].last_seen - apart[0].last_seen, 0.3, 1),
        )
    if unseen > 1:
        yield "several unseen, though all is still", measures.calm(situation)
        yield "further dice unseen", unseen - 1

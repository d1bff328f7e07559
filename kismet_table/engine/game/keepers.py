"""Makes a whole throw of a landing, with the players' corrections and the keepers out of view."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from kismet_table.engine.game.dice import DICE, Faces, ascending, is_among
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import NEVER_SEEN, Landing, SeenDie
from kismet_table.engine.game.throw import Throw

# A hold that was tapped on the page settles these.
ABOUT_KEEPERS = (Doubt.WHICH_KEPT, Doubt.TOO_FEW, Doubt.UNFINISHED, Doubt.MAYBE_MOVED)


def recognized(landing: Landing, known: Sequence[SeenDie]) -> Landing:
    """With the faces of the `known` dice, which the game has taken and the players may have corrected.

    A misread die is misread again. One that reads otherwise has turned, and is taken as it lies.
    """
    dice, unmatched = [], list(known)
    for die in landing.dice:
        if (old := next((old for old in unmatched if _is_the_same(die, old)), None)) is None:
            dice.append(die)
            continue
        unmatched.remove(old)
        # Of two dice that were read alike, the page does not say which is which, so a correction fits either.
        twins = [each for each in known if each.as_read == old.as_read]
        staying = sum(any(_is_the_same(each, twin) for twin in twins) for each in landing.dice)
        in_doubt = len({twin.face for twin in twins}) > 1 and staying < len(twins)
        unconfirmed = die.doubt is Doubt.WHICH_KEPT and not old.remembered
        doubt = Doubt.WEAK if in_doubt else die.doubt if unconfirmed else None
        dice.append(replace(die.showing(old.face), doubt=doubt))
    return replace(landing, dice=tuple(dice))


def _is_the_same(die: SeenDie, old: SeenDie) -> bool:
    if die.identity is None:
        return die.kept and die.as_read == old.as_read
    return die.identity == old.identity and (die.as_read == old.as_read or die.doubt is not None)


def join(landing: Landing, previous: Faces = (), hold: Faces = ()) -> Throw:
    """`previous` is the roll that dice may have been kept from, and `hold` what was tapped as held."""
    dice, doubts = _made_up_to_five(landing, previous, hold)
    if len(dice) > DICE:  # the first five are offered as the answer
        dice.sort(key=lambda die: die.doubt is not None)
    faces, runners_up = tuple(die.face for die in dice), tuple(die.runner_up for die in dice)
    # With the same faces either way, only the roll count is at stake, which is not worth a question.
    if ascending(faces) != ascending(previous) and not landing.is_likely:
        doubts.insert(0, Doubt.MAYBE_MOVED if any(not die.kept for die in dice) else Doubt.UNWATCHED)
    return Throw(
        faces=faces,
        source=landing.source,
        kept=ascending(die.face for die in dice if die.kept) if landing.knows_hold else None,
        doubts=tuple(dict.fromkeys((*doubts, *(die.doubt for die in dice if die.doubt)))),
        runners_up=runners_up if any(runners_up) else (),
        picture=landing.picture,
        doubted=tuple(
            place
            for place, die in enumerate(dice)
            if die.doubt or (die.remembered and Doubt.WHICH_KEPT in doubts)
        ),
    )


def _made_up_to_five(landing: Landing, previous: Faces, hold: Faces) -> tuple[list[SeenDie], list[Doubt]]:
    in_view, doubts = [die for die in landing.dice if not die.remembered], list(landing.doubts)
    wanted = DICE - len(in_view)
    if wanted <= 0:
        return in_view, doubts + [Doubt.TOO_MANY] * (wanted < 0)
    kept = Counter(die.face for die in in_view if die.kept)
    pool, tapped = (ascending((Counter(faces) - kept).elements()) for faces in (previous, hold))
    believed = ascending(die.face for die in landing.dice if die.remembered and die.face != NEVER_SEEN)
    has_a_guess = len(believed) == wanted
    sure = has_a_guess and not any(doubt in ABOUT_KEEPERS for doubt in doubts)
    sure &= not any(die.doubt for die in landing.dice if die.remembered)
    others = [doubt for doubt in doubts if doubt not in ABOUT_KEEPERS]
    if len(tapped) == wanted and is_among(tapped, pool):
        if sure and believed != tapped:
            return list(landing.dice), [*others, Doubt.WHICH_KEPT]
        return _with_keepers(in_view, tapped), others
    if has_a_guess and Doubt.TOO_FEW not in doubts:
        return list(landing.dice), doubts
    if Doubt.TOO_FEW in doubts or len(pool) < wanted:
        return in_view, [*(doubt for doubt in doubts if doubt is not Doubt.WHICH_KEPT), Doubt.TOO_FEW]
    # People keep their matching dice, and then their high ones.
    likeliest = sorted(pool, key=lambda face: (pool.count(face), face), reverse=True)
    return _with_keepers(in_view, likeliest[:wanted]), [*others, Doubt.WHICH_KEPT]


def _with_keepers(in_view: Sequence[SeenDie], keepers: Sequence[int]) -> list[SeenDie]:
    dice = [*in_view, *(SeenDie(face, kept=True, remembered=True) for face in keepers)]
    return sorted(dice, key=lambda die: die.face)


def aligned(landing: Landing, faces: Faces, *, corrected: bool = False) -> Landing:
    """With one die for each place of a roll. If the players `corrected` it, a mismatch is a misread die."""
    unseen = SeenDie(NEVER_SEEN, kept=True, remembered=True)
    dice = [*landing.dice, *[unseen] * (DICE - len(landing.dice))]
    pairs = sorted(
        product(range(DICE), range(len(dice))),
        key=lambda pair: (faces[pair[0]] != dice[pair[1]].face, dice[pair[1]].remembered, pair[0] != pair[1]),
    )
    chosen: dict[int, int] = {}
    for place, die in pairs:
        if place not in chosen and die not in chosen.values():
            chosen[place] = die
    placed = ((dice[chosen[place]], face) for place, face in enumerate(faces))
    return replace(
        landing,
        dice=tuple((die if corrected or die.face == face else unseen).showing(face) for die, face in placed),
    )

"""Making five dice of what was seen: guessing the missing ones, and comparing two readings."""

from collections import Counter
from dataclasses import replace

from kismet_table.engine.game.dice import DICE, FACES, Faces, is_among
from kismet_table.engine.game.moves import Roll
from kismet_table.engine.game.throw import Throw
from kismet_table.scorekeeper.playing.play import Play


def agree(one: Faces, other: Faces) -> bool:
    """A station that missed a die, or saw one too many, does not contradict the other."""
    return is_among(one, other) or is_among(other, one)


def merged(one: Throw, other: Throw) -> Throw:
    """The better of two readings that agree, with the hold and the picture from whichever has them."""
    best, second = sorted((one, other), key=lambda throw: (not throw.sure, len(throw.faces) != DICE))
    return replace(
        best,
        kept=second.kept if best.kept is None else best.kept,
        picture=second.picture if best.picture is None else best.picture,
    )


def best_guess(play: Play, throw: Throw) -> Faces:
    """Five faces, those that were seen first. A missing die is most likely a keeper out of view."""
    seen = throw.faces[:DICE]
    kept = Counter(throw.kept or ())
    held = Counter(play.held_faces) - kept
    earlier = Counter(play.game.faces) - kept - held
    # Players keep dice that are alike, so the commonest face is the likeliest.
    likeliest = [*held.elements(), *sorted(earlier.elements(), key=lambda face: -play.game.faces.count(face))]
    filler = max(seen, key=seen.count, default=FACES[0])
    return (*seen, *likeliest, *[filler] * DICE)[:DICE]


def runners_up(throw: Throw) -> tuple[int | None, ...]:
    """One for each of five dice."""
    return (*throw.runners_up, *[None] * DICE)[:DICE]


def corrections(face: int, runner_up: int | None) -> list[int]:
    """The other faces, likeliest first: a misreading is usually one pip out."""
    others = (other for other in FACES if other != face)
    return sorted(others, key=lambda other: (other != runner_up, abs(other - face)))


def as_roll(play: Play, throw: Throw, faces: Faces) -> Roll:
    """The entry for a throw that really shows these faces. What happened on the table wins over a tap."""
    kept = throw.kept if throw.kept is not None else play.held_faces or None
    if kept is not None and (len(kept) == DICE or not is_among(kept, faces)):
        kept = None
    read = (*throw.faces, *faces[len(throw.faces) :])
    others = (
        other if face == seen else seen
        for face, seen, other in zip(faces, read, runners_up(throw), strict=False)
    )
    return Roll(faces, kept, throw.source, tuple(others), throw.picture)

"""Making five dice of what was seen: guessing, comparing two readings, and using what players have said."""

from collections import Counter
from dataclasses import replace

from kismet_table.engine.game.dice import DICE, FACES, Faces, is_among
from kismet_table.engine.game.moves import Roll
from kismet_table.engine.game.throw import Throw
from kismet_table.scorekeeper.playing.play import Play


def doubting(throw: Throw, doubt: str) -> Throw:
    return throw if doubt in throw.doubts else replace(throw, doubts=(*throw.doubts, doubt))


def counted(throw: Throw) -> Throw:
    """Other than five dice is a doubt, whether or not the station said so."""
    count = len(throw.faces)
    if count == DICE or throw.doubts:
        return throw
    return doubting(throw, f"{count} {'die was' if count == 1 else 'dice were'} seen, not five.")


def agree(one: Faces, other: Faces) -> bool:
    """A station that missed a die, or saw one too many, does not contradict the other."""
    return is_among(one, other) or is_among(other, one)


def merged(one: Throw, other: Throw) -> Throw:
    """The better of two readings that agree, with the hold from whichever saw it."""
    best, second = sorted((one, other), key=lambda throw: (not throw.sure, len(throw.faces) != DICE))
    return replace(best, kept=second.kept) if best.kept is None else best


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
    return Roll(faces, kept, throw.source, tuple(others))


def with_corrections(play: Play, throw: Throw) -> Throw:
    """A corrected die that is kept lies as it did, so a station may well misread it again."""
    if not throw.kept:
        return throw
    shown, faces, kept = play.game.faces, list(throw.faces), list(throw.kept)
    for roll, as_read in zip(play.game.rolls, play.rolls_as_read, strict=True):
        for read, real in zip(as_read, roll.faces, strict=True):
            if (
                read in faces
                and kept.count(read) > shown.count(read)
                and kept.count(real) < shown.count(real)
            ):
                faces[faces.index(read)] = kept[kept.index(read)] = real
    return replace(throw, faces=tuple(faces), kept=tuple(kept))

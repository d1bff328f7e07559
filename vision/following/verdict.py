"""What the weighed explanations come to: no throw, a sure throw, or a question."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kismet_table.engine.game.dice import DICE, Faces, ascending
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.keepers import join
from kismet_table.engine.game.landing import Landing, SeenDie
from kismet_table.engine.game.throw import Source, Throw
from kismet_table.vision.following.explanations import Explanation, Situation, Tracks, same_face
from kismet_table.vision.following.tracks import BESIDE, UNMISTAKABLE, Track
from kismet_table.vision.following.traffic import BLINK

# Chances. Explanations that give the same roll count together, whatever they say of the hold.
SURE = 0.9
CLEAR_FACE = 0.9  # a die read with less confidence is read a few times more before it counts
WORTH_ASKING = 0.12  # of a throw
REPEAT = 0.6  # how much it matters to pass over a throw that changes no face

# In seconds.
A_TUMBLE = 0.15
A_DROP = 0.5  # under a cup or a fist, at the least


@dataclass(frozen=True, slots=True)
class Verdict:
    situation: Situation
    explanation: Explanation  # the likeliest of those that give this verdict
    doubts: tuple[Doubt, ...] = ()
    chance: float = 0.0  # of its roll, where a second look could add nothing
    faces_read: Faces = ()  # of the arrivals, at the time

    @classmethod
    def of(
        cls, situation: Situation, explanations: Sequence[Explanation], chances: Sequence[float]
    ) -> "Verdict":
        rolls: dict[Faces | None, float] = defaultdict(float)
        best: dict[Faces | None, Explanation] = {}
        for chance, explanation in sorted(zip(chances, explanations, strict=True), key=lambda each: each[0]):
            faces = explanation.faces(situation)
            rolls[faces] += chance
            best[faces] = explanation
        no_throw = rolls.pop(())
        as_they_were = ascending(old.die.face for old in situation.lying + situation.missing)
        thrown = 1 - no_throw - (1 - REPEAT) * rolls.get(as_they_were, 0)
        if thrown < WORTH_ASKING and not _too_much_for_a_move(best[()]):
            return cls(situation, best[()])
        unfinished = rolls.pop(None)
        faces = max(rolls, key=rolls.__getitem__, default=None)
        if unfinished > rolls.get(faces, 0) and _short_of_dice(best[None], situation):
            faces, rolls[None] = None, unfinished
        explanation, chance = best[faces], rolls.get(faces, 0)
        doubts = [Doubt.TOO_MANY] * _too_many(explanation, situation)
        if chance < SURE or not explanation.finished:
            doubts += _reasons(explanation, situation, no_throw > (1 - min(chance, SURE)) / 2)
        elif faces == as_they_were and all(new.came.rolled < A_TUMBLE for new in explanation.thrown):
            doubts.append(Doubt.MAYBE_MOVED)  # with no new face to show for it, a throw must have been seen
        if situation.seen.stray:
            doubts.append(Doubt.STRAY)  # it may be a sixth die, or the one that a keeper would stand in for
        if explanation.aside and not all(old.gone for old in explanation.spent):
            doubts.append(Doubt.WHICH_KEPT)  # those taken for thrown may yet lie under the hand
        if explanation.aside and situation.last_retaken > explanation.thrown[-1].since:
            doubts.append(Doubt.WHICH_KEPT)  # the die that a keeper stands in for may be thrown again
        if 3 * sum(_may_be_held(new, situation) for new in explanation.thrown) >= len(explanation.thrown):
            doubts.append(Doubt.COVERED)  # dice lie still in an open palm too
        chance *= _needs_no_second_look(explanation, situation)
        faces_read = ascending(new.die.face for new in situation.arrivals)
        return cls(situation, explanation, tuple(doubts), chance, faces_read)

    @property
    def thrown(self) -> Tracks:
        return self.explanation.thrown[:DICE]

    @property
    def kept(self) -> Tracks:
        """In view. Where there are too many dice, those that have lain longest are left out."""
        kept = sorted((*self.situation.lying, *self.explanation.moved), key=lambda each: -each.since)
        return tuple(kept[: DICE - len(self.thrown)])

    @property
    def landing(self) -> Landing:
        moved, aside = self.explanation.moved, self.explanation.aside
        dice = [_keeper(each, moved.get(each, each)) for each in self.kept]
        dice += [new.die.seen() for new in self.thrown]
        gone = (old for old in self.situation.missing if old not in moved.values())
        away = [_keeper(old, old) if old in aside else old.die.seen() for old in gone]
        dice.sort(key=lambda die: die.face)
        return Landing(Source.CAMERA, tuple(dice), away=tuple(away), doubts=self.doubts)

    @property
    def throw(self) -> Throw:
        """As the table will see it, if the game is still as it was."""
        turn = self.situation.turn
        return join(self.landing, turn.faces or None, turn.held)


def _keeper(track: Track, old: Track) -> SeenDie:
    """`old` is the die of the roll that it is, which may have lain elsewhere."""
    die = (old if track.die.doubt and track.die.face == old.die.face else track).die.seen(kept=True)
    return die if die.face == old.told else replace(die, doubt=Doubt.TURNED)


def _too_much_for_a_move(explanation: Explanation) -> bool:
    """However quickly it went, several new faces are never passed over without a word."""
    return sum(not same_face(new.die, old.die) for new, old in explanation.moved.items()) > 1


def _short_of_dice(explanation: Explanation, situation: Situation) -> bool:
    return len(explanation.thrown + explanation.kept(situation)) < DICE


def _may_be_held(new: Track, situation: Situation) -> bool:
    return new.in_hand or (not new.established and situation.seen.hand_over(new.die, BESIDE) > 0.2)


def _needs_no_second_look(explanation: Explanation, situation: Situation) -> bool:
    """Five dice may be all that have stopped of six."""
    seen = situation.seen
    hidden = (new.last_seen < seen.time for new in (*explanation.thrown, *explanation.moved))
    shaky = (new.die.confidence < CLEAR_FACE for new in explanation.thrown)
    return not (seen.rolling.any() or any(hidden) or any(shaky) or _may_be_shown(explanation))


def _may_be_shown(explanation: Explanation) -> bool:
    """Dice can hide most of a small palm. They neither roll onto it, nor lie for long under a hand."""
    return all(new.came.rolled < A_TUMBLE and 0 < new.came.covered < A_DROP for new in explanation.thrown)


def _too_many(explanation: Explanation, situation: Situation) -> bool:
    cocked = [
        new
        for new in explanation.extra
        if new.die.doubt is Doubt.COCKED and new.die.confidence >= UNMISTAKABLE
    ]
    real = [new for new in explanation.extra if not new.dubious or new.came.rolled > BLINK or new in cocked]
    spare_in_roll = len(situation.lying + situation.missing) > DICE
    return spare_in_roll or len(explanation.thrown + explanation.kept(situation)) + len(real) > DICE


def _reasons(explanation: Explanation, situation: Situation, maybe_moved: bool) -> list[Doubt]:
    if maybe_moved:
        return [Doubt.MAYBE_MOVED]
    if _short_of_dice(explanation, situation):
        return [Doubt.TOO_FEW]
    if any(new.die.doubt for new in explanation.thrown):
        return []
    return [Doubt.WHICH_KEPT if explanation.aside else Doubt.WEAK]

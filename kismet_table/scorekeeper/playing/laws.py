"""What the game's own laws make of the throw at the head of the queue: a roll, a question, or nothing.

A turn begins with all five dice and has three rolls. Nothing here ever fills a box.
"""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from kismet_table.engine.game.dice import DICE, ROLLS_PER_TURN, Faces, ascending, is_among
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.keepers import aligned, join, recognized
from kismet_table.engine.game.landing import A_HANDFUL, LIKELY, NEVER_SEEN, SURELY, Landing
from kismet_table.engine.game.moves import Score, SetRollCount
from kismet_table.engine.game.throw import Source, Throw
from kismet_table.scorekeeper.playing import guessing
from kismet_table.scorekeeper.playing.pending import Queued
from kismet_table.scorekeeper.playing.play import Play

UNFINISHED = frozenset({Doubt.UNFINISHED, Doubt.COCKED, Doubt.CUT_OFF})


def advance(play: Play) -> Play:
    """Rolls the throws at the front of the queue, for as long as they are due and sure."""
    while due := play.due:
        if _is_no_roll(play, due):
            play = _passed_over(play, due)
            continue
        judged = _judged(play, due)
        play = play.with_pending(play.pending.swapped(due, judged))
        if judged.sure:
            play = rolled(play, judged, judged.throw, judged.throw.faces)
        elif _is_overtaken(play, judged):
            play = _overtaken(play, judged)
        else:
            break
    return play


def rolled(play: Play, queued: Queued, throw: Throw, faces: Faces) -> Play:
    """The first of the queue becomes a roll, as this reading of it and with these faces."""
    game, seen, pending = play.game, queued.seen, play.pending
    later = _may_follow_uncounted(play, queued)
    earlier = pending.maybe_earlier or bool(queued.skipped) or (queued.sure and _chance(queued) < SURELY)
    number, roll = min(game.roll + 1 + queued.skipped, ROLLS_PER_TURN), guessing.as_roll(play, throw, faces)
    play = play.with_pending(replace(pending, queue=pending.queue[1:]))
    if not game.can_roll:  # one of the three was no roll after all
        play, later, earlier = play.after(SetRollCount(ROLLS_PER_TURN - 1)), False, False
    play = play.after(roll)
    play = play if play.game.roll == number else play.after(SetRollCount(number))
    seen, later = seen and aligned(seen, faces, corrected=True), later and play.game.can_roll
    return play.with_pending(replace(play.pending, seen=seen, maybe_later=later, maybe_earlier=earlier))


def is_new_handful(play: Play, faces: Faces) -> bool:
    """Between turns: these are not the dice that the camera saw being scored."""
    return bool(_last_scored(play)) and _new_faces(play, faces) >= A_HANDFUL


def _new_faces(play: Play, faces: Faces) -> int:
    return (Counter(faces) - Counter(_last_scored(play))).total()


def _last_scored(play: Play) -> Faces:
    """The dice that the latest person's turn left under the camera."""
    turns = (step.before for step in reversed(play.log.steps) if isinstance(step.move, Score))
    rolls = next((game.rolls for game in turns if not game.current.computer), ())
    return rolls[-1].faces if rolls and rolls[-1].source is Source.CAMERA else ()


def _is_no_roll(play: Play, due: Queued) -> bool:
    if (seen := due.seen) is None or seen.source is not Source.CAMERA or due.skipped:
        return False
    game, known = play.game, recognized(seen, play.known_dice)
    if game.rolls:
        if ascending(known.faces) == ascending(game.faces) and not known.doubts:  # only the count is at stake
            return not (game.can_roll and seen.is_likely)
        at_stake = Doubt.MAYBE_MOVED in seen.doubts and game.can_roll
        return is_among(known.in_view, game.faces) and not (seen.is_likely or at_stake)
    if seen.is_found or is_new_handful(play, seen.in_view):
        return not is_new_handful(play, seen.in_view)
    keepers = [die for die in _between_turns(play, seen).dice if die.kept and die.face != NEVER_SEEN]
    new_faces = _new_faces(play, seen.in_view)
    if new_faces > 1 and (seen.after_outage or all(die.moved for die in keepers)):  # a push tips one at most
        return False
    signs_of_no_throw = (bool(keepers), not new_faces, seen.chance < SURELY)
    return len(keepers) > DICE - A_HANDFUL or sum(signs_of_no_throw) > 1


def _between_turns(play: Play, seen: Landing) -> Landing:
    """What counts now is not what the latest throw left alone, but what still lies as it was scored."""
    scored = play.pending.left_lying
    if not scored or len(seen.in_view) < DICE:
        return seen
    in_several_goes = _new_faces(play, seen.faces) > 1 and not any(
        die.identity in scored for die in seen.dice
    )
    dice = (
        replace(die, kept=die.identity in scored or (die.kept and not in_several_goes)) for die in seen.dice
    )
    return replace(seen, dice=tuple(dice))


def _passed_over(play: Play, due: Queued) -> Play:
    """The station may yet know better, and meanwhile its dice are those of the roll."""
    pending = replace(play.pending.without(due), taken=None)
    if due.seen and play.game.rolls:
        seen = aligned(recognized(replace(due.seen, number=None), play.known_dice), play.game.faces)
        later = pending.maybe_later or (play.game.can_roll and not seen.is_found)
        pending = replace(pending, seen=seen, maybe_later=later)
    return play.with_pending(pending)


def _judged(play: Play, due: Queued) -> Queued:
    """With the keepers that the game now has, and with any doubt about its place in the game."""
    game = play.game
    if seen := due.seen:
        seen = recognized(seen, play.known_dice)
        seen = seen if game.rolls or due.skipped else _as_first_roll(play, seen)
        due = replace(
            due, throw=join(seen, game.faces, play.held_faces), seen=replace(seen, doubts=due.seen.doubts)
        )
        if due.throw.sure and not due.skipped and _has_impossible_keepers(play, seen):
            due = due.doubting(Doubt.WHICH_KEPT)
    place = game.roll + due.skipped
    if place >= ROLLS_PER_TURN and _chance(due) >= LIKELY and not _counted_a_repeat(play):
        return due.doubting(Doubt.FOURTH)
    if place == 0 and due.throw.kept and due.throw.source is Source.CAMERA and not (seen and seen.is_found):
        return due.doubting(Doubt.LEFT_LYING)
    maybe_over = _may_follow_uncounted(play, due) and place == ROLLS_PER_TURN - 1 and due.throw.kept == ()
    if (maybe_over and len(game.players) > 1) or due.player not in (None, game.current.id):
        return due.doubting(Doubt.WHOSE_TURN)
    return due


def _may_follow_uncounted(play: Play, queued: Queued) -> bool:
    """A throw before this one may be missing from the count."""
    return play.pending.maybe_later or bool(queued.seen and queued.seen.after_outage)


def _has_impossible_keepers(play: Play, seen: Landing) -> bool:
    """The camera remembers faces that the roll before lacked, and no tapped hold puts them right."""
    remembered = tuple(die.face for die in seen.dice if die.remembered)
    return bool(play.game.rolls) and not (play.held_faces or is_among(remembered, play.game.faces))


def _counted_a_repeat(play: Play) -> bool:
    """An unsure roll changed no face, so a fourth throw shows that it was only dice being moved."""
    rolls = [ascending(roll.faces) for roll in play.game.rolls]
    return play.pending.maybe_earlier and any(one == other for one, other in pairwise(rolls))


def _as_first_roll(play: Play, seen: Landing) -> Landing:
    """Nothing can be kept for it, so a die that came with the thrown ones was thrown, whatever its face."""
    if any(die.remembered for die in seen.dice):
        return replace(seen, doubts=(*seen.doubts, Doubt.TOO_FEW))
    seen = _between_turns(play, seen)
    if not seen.is_a_handful:
        return seen
    return replace(seen, dice=tuple(replace(die, kept=False) for die in seen.dice))


def _overtaken(play: Play, asked: Queued) -> Play:
    """It counts as a roll, unless it may have been part of the throw that takes its place, or no dice."""
    _, newer, *rest = play.pending.queue
    counts = _chance(asked) >= LIKELY and not UNFINISHED.intersection(asked.throw.doubts)
    counts &= asked.seen is None or any(not (die.kept or die.doubt) for die in asked.seen.dice)
    queue = (replace(newer, skipped=asked.skipped + counts), *rest)
    later = _may_follow_uncounted(play, asked) or not counts
    return play.with_pending(replace(play.pending, queue=queue, maybe_later=later))


def _is_overtaken(play: Play, asked: Queued) -> bool:
    """A newer throw takes an open question's place, unless that is about the dice that are to be scored."""
    if len(queue := play.pending.queue) < 2 or queue[1].next_turn:
        return False
    rolls_left = ROLLS_PER_TURN - play.game.roll - asked.skipped
    return _chance(asked) < LIKELY or queue[1].has_keepers or rolls_left > 1


def _chance(queued: Queued) -> float:
    """That it was a throw."""
    if {Doubt.MAYBE_OLD, Doubt.MAYBE_MOVED} & {*queued.throw.doubts}:
        return 0
    return queued.seen.chance if queued.seen else 1

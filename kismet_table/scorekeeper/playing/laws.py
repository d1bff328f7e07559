"""What the game's own laws make of the throw at the head of the queue: a roll, a question, or nothing.

A turn begins with all five dice and has three rolls. Nothing here ever fills a box.
"""

from collections import Counter
from dataclasses import replace

from kismet_table.engine.game.dice import DICE, ROLLS_PER_TURN, Faces, ascending, is_among
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.keepers import aligned, join, recognized
from kismet_table.engine.game.landing import LIKELY, NEVER_SEEN, SURELY
from kismet_table.engine.game.moves import Score, SetRollCount
from kismet_table.engine.game.throw import Source, Throw
from kismet_table.scorekeeper.playing import guessing
from kismet_table.scorekeeper.playing.pending import Queued
from kismet_table.scorekeeper.playing.play import Play

A_HANDFUL = 3  # fewer dice, rolled between turns, are only being played with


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
            _, newer, *rest = play.pending.queue
            newer = replace(newer, skipped=judged.skipped + (_chance(judged) >= LIKELY))
            play = play.with_pending(replace(play.pending, queue=(newer, *rest)))
        else:
            break
    return play


def rolled(play: Play, queued: Queued, throw: Throw, faces: Faces) -> Play:
    """The first of the queue becomes a roll, as this reading of it and with these faces."""
    game, seen = play.game, queued.seen
    unsure = play.pending.roll_unsure or bool(queued.skipped) or bool(seen and seen.after_outage)
    unsure |= queued.sure and _chance(queued) < SURELY
    number, roll = min(game.roll + 1 + queued.skipped, ROLLS_PER_TURN), guessing.as_roll(play, throw, faces)
    play = play.with_pending(replace(play.pending, queue=play.pending.queue[1:]))
    if not game.can_roll:  # one of the three was no roll after all
        play, unsure = play.after(SetRollCount(ROLLS_PER_TURN - 1)), False
    play = play.after(roll)
    play = play if play.game.roll == number else play.after(SetRollCount(number))
    return play.with_pending(
        replace(play.pending, seen=seen and aligned(seen, faces, corrected=True), roll_unsure=unsure)
    )


def is_new_handful(play: Play, faces: Faces) -> bool:
    """Between turns: these are not the dice that the camera saw being scored."""
    scored = _last_scored(play)
    return bool(scored) and (Counter(faces) - Counter(scored)).total() >= A_HANDFUL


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
    keepers = sum(die.kept and die.face != NEVER_SEEN for die in seen.dice)
    only_moved = keepers > 0 or is_among(seen.in_view, _last_scored(play))
    return keepers > DICE - A_HANDFUL or (only_moved and seen.chance < SURELY)


def _passed_over(play: Play, due: Queued) -> Play:
    """The station may yet know better, and meanwhile its dice are those of the roll."""
    pending = replace(play.pending.without(due), taken=None)
    if due.seen and play.game.rolls:
        seen = aligned(recognized(replace(due.seen, number=None), play.known_dice), play.game.faces)
        unsure = pending.roll_unsure or (play.game.can_roll and not seen.is_found)
        pending = replace(pending, seen=seen, roll_unsure=unsure)
    return play.with_pending(pending)


def _judged(play: Play, due: Queued) -> Queued:
    """With the keepers that the game now has, and with any doubt about its place in the game."""
    game = play.game
    if seen := due.seen:
        seen = recognized(seen, play.known_dice)
        if not (game.rolls or due.skipped) and any(die.remembered for die in seen.dice):
            seen = replace(seen, doubts=(*seen.doubts, Doubt.TOO_FEW))
        elif not (game.rolls or due.skipped) and all(die.moved for die in seen.dice if die.kept):
            seen = replace(seen, dice=tuple(replace(die, kept=False) for die in seen.dice))
        due = replace(
            due, throw=join(seen, game.faces, play.held_faces), seen=replace(seen, doubts=due.seen.doubts)
        )
    place = game.roll + due.skipped
    if place >= ROLLS_PER_TURN and _chance(due) >= LIKELY:
        return due.doubting(Doubt.FOURTH)
    if place == 0 and due.throw.kept and due.throw.source is Source.CAMERA and not (seen and seen.is_found):
        return due.doubting(Doubt.LEFT_LYING)
    maybe_over = play.pending.roll_unsure and place == ROLLS_PER_TURN - 1 and due.throw.kept == ()
    if (maybe_over and len(game.players) > 1) or due.player not in (None, game.current.id):
        return due.doubting(Doubt.WHOSE_TURN)
    return due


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

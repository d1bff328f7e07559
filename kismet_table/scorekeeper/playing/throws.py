"""What becomes of a landing: a roll, a question, a waiting throw, or half of a throw seen twice.

Every landing is joined with its keepers, and queues as a throw. The first is rolled as soon as the game can
take it, or asked about if it is unsure, and the rest wait behind it. Nothing here ever fills a box.
"""

from dataclasses import dataclass, replace

from kismet_table.engine.game.dice import DICE, ROLLS_PER_TURN, Faces, ascending, is_among
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.keepers import join
from kismet_table.engine.game.landing import Landing, Turn
from kismet_table.engine.game.moves import Roll, TakeBack, Undo
from kismet_table.engine.game.throw import Source, Throw
from kismet_table.scorekeeper.playing import guessing
from kismet_table.scorekeeper.playing.pending import Pending, Queued
from kismet_table.scorekeeper.playing.play import Play

MOST_WAITING = 12  # four whole turns; beyond that, someone is only playing with the dice

# Seconds between the camera's and the tray's report of one throw. A tray may take two to be sure of its
# dice, and a hand may hide them from the camera for much longer: then only equal faces show it is the same.
SAME_THROW_WITHIN = 3.0
SAME_FACES_WITHIN = 15.0


@dataclass(frozen=True, slots=True)
class Arrival:
    """The latest throw that only one station has reported so far."""

    queued: Queued
    time: float


def offer(play: Play, landing: Landing, time: float, previous: Arrival | None) -> tuple[Play, Arrival | None]:
    """The play once this landing is dealt with, and what to pass as `previous` with the next."""
    if play.game.over:
        return play, None
    if landing.amends:
        return _amend(play, landing), previous
    if landing.recalls:
        return _recall(play, landing, previous), None
    throw = _joined(play, landing, len(play.pending.queue))
    if previous and _is_second_report(throw, time, previous):
        return advance(_compare(play, previous.queued, throw)), None
    play, queued = _enqueue(play, throw, landing)
    return advance(play), Arrival(queued, time) if queued else None


def advance(play: Play) -> Play:
    """Rolls the throws at the front of the queue, for as long as they are due and sure."""
    while due := play.due:
        rest = play.pending.queue[1:]
        if due.landing:
            play = play.with_pending(play.pending.swapped(due, _in_its_turn(play, due, due.landing)))
        elif due.sure:
            roll = guessing.as_roll(play, due.throw, due.throw.faces)
            play = play.with_pending(replace(play.pending, queue=rest)).after(roll)
        elif _is_overtaken(play):
            # Its keepers came from the skipped throw, and not from the game's roll.
            rest = (replace(rest[0], landing=None), *rest[1:])
            play = play.with_pending(replace(play.pending, queue=rest, skipped=due))
        else:
            break
    return play


def turn_of(play: Play, advised: Faces | None) -> Turn:
    if play.game.over:
        return Turn()
    queued, computer = len(play.pending.queue), play.game.current.computer
    return Turn(
        playing=True,
        number=sum(len(player.card.boxes) for player in play.game.players if not player.computer),
        roll=0 if computer else play.game.roll,
        faces=dice_before(play, queued),
        held=() if queued or computer else play.held_faces,
        advised=None if queued or computer else advised,
        asked=play.asked.throw if play.asked else None,
    )


def dice_before(play: Play, place: int) -> Faces | None:
    """What a throw at this place in the queue may keep from. None while those dice are in question."""
    if place == 0:
        return play.game.faces if play.game.can_roll and not play.game.current.computer else ()
    earlier = play.pending.queue[place - 1]
    return earlier.throw.faces if earlier.sure else None


def _joined(play: Play, landing: Landing, place: int) -> Throw:
    if place or not play.game.rolls or play.game.current.computer:
        return join(landing, dice_before(play, place))
    return join(landing, dice_before(play, 0), play.held_faces, play.game.rolls[-1].runners_up)


def _in_its_turn(play: Play, due: Queued, landing: Landing) -> Queued:
    due = replace(due, throw=_joined(play, landing, 0), landing=None)
    inherits = landing.source is Source.CAMERA and due.throw.kept and not play.game.rolls
    return due.doubting(Doubt.LEFT_LYING) if inherits else due


def _amend(play: Play, landing: Landing) -> Play:
    """A station has had a better look at its last unsure throw. Too late, if that has been answered."""
    for place, queued in reversed(list(enumerate(play.pending.queue))):
        readings = {each.source: each for each in (queued.throw, queued.rival) if each}
        if (earlier := readings.pop(landing.source, None)) and not earlier.sure:
            other = next(iter(readings.values()), None)
            return advance(play.with_pending(_amended(play, queued, other, landing, place)))
    disputed = play.pending.disputed
    if disputed and disputed.rival and disputed.rival.source is landing.source:
        if not landing.dice:
            return play.with_pending(replace(play.pending, disputed=None))
        return _compare_with_roll(play, disputed, join(landing))
    return play


def _amended(play: Play, queued: Queued, other: Throw | None, landing: Landing, place: int) -> Pending:
    """`other` is the other station's reading, which stands even if this one is withdrawn."""
    if not (landing.dice or other):
        return play.pending.without(queued)
    if other is None:
        fresh = replace(queued, throw=_joined(play, landing, place), landing=landing)
    elif landing.dice:
        fresh = _seen_twice(queued, other, _joined(play, landing, place))
    else:
        fresh = replace(queued, throw=other, rival=None, landing=None)
    return play.pending.swapped(queued, fresh)


def _recall(play: Play, landing: Landing, previous: Arrival | None) -> Play:
    """A sure throw becomes a question after all, unless a tray saw it too or it has been acted on."""
    if previous is None or previous.queued.throw.source is not landing.source:
        return play
    throw = replace(previous.queued.throw, doubts=landing.doubts)
    for queued in play.pending.queue:
        if queued.id == previous.queued.id:
            return play.with_pending(play.pending.swapped(queued, replace(queued, throw=throw, landing=None)))
    move = play.last_move[0].move if play.game.rolls else None
    if (
        isinstance(move, Roll)
        and move.source is throw.source
        and ascending(move.faces) == ascending(throw.faces)
    ):
        return _enqueue(play.after(TakeBack()), throw)[0]
    return play


def _is_overtaken(play: Play) -> bool:
    """A sure throw follows the unsure one, and is this player's whether or not the unsure one counts."""
    queue = play.pending.queue
    if len(queue) < 2 or play.pending.skipped:
        return False
    return queue[1].sure and not queue[1].next_turn and play.game.roll + 2 <= ROLLS_PER_TURN


def _enqueue(play: Play, throw: Throw, landing: Landing | None = None) -> tuple[Play, Queued | None]:
    pending, queued = play.pending.queued(throw)
    queued = replace(queued, landing=landing)
    if pending.queue and _is_second_try(throw, last := pending.queue[-1]):
        if throw.source is not Source.PHOTO:  # the hold is that of the throw which it mends
            queued = replace(queued, throw=replace(throw, kept=last.throw.kept), landing=None)
        queued = replace(queued, next_turn=last.next_turn)
        return play.with_pending(pending.swapped(last, queued)), queued
    if len(pending.queue) >= MOST_WAITING:
        return play, None
    return play.with_pending(replace(pending, queue=(*pending.queue, queued))), queued


def _is_second_try(throw: Throw, earlier: Queued) -> bool:
    """A cocked die or one that fell off the table was thrown again, or a poor photo was taken again."""
    first = earlier.throw
    if first.sure or first.source is not throw.source:
        return False
    if throw.source is Source.PHOTO:
        return True
    if throw.kept is None:
        return Doubt.COCKED in first.doubts
    return len(throw.kept) >= DICE - 1 and (Doubt.COCKED in first.doubts or len(first.faces) < DICE)


def _is_second_report(throw: Throw, time: float, previous: Arrival) -> bool:
    first = previous.queued.throw
    if {first.source, throw.source} != {Source.CAMERA, Source.TRAY}:
        return False
    same_faces = ascending(first.faces) == ascending(throw.faces)
    return time - previous.time <= (SAME_FACES_WITHIN if same_faces else SAME_THROW_WITHIN)


def _compare(play: Play, first: Queued, throw: Throw) -> Play:
    """The first report may still be in the queue, or be the roll that is shown, or be over and done with."""
    for queued in play.pending.queue:
        if queued.id == first.id:
            return play.with_pending(play.pending.swapped(queued, _seen_twice(queued, queued.throw, throw)))
    if (
        play.game.rolls
        and not play.game.current.computer
        and guessing.agree(first.throw.faces, play.rolls_as_read[-1])
    ):
        return _compare_with_roll(play, first, throw)
    if any(guessing.agree(throw.faces, faces) for faces in (first.throw.faces, play.game.faces) if faces):
        return play
    return _enqueue(play, replace(throw, doubts=(*throw.doubts, Doubt.TOO_LATE)))[0]


def _seen_twice(queued: Queued, first: Throw, second: Throw) -> Queued:
    if guessing.agree(first.faces, second.faces):
        return replace(queued, throw=guessing.merged(first, second), rival=None, landing=None)
    return replace(queued, throw=first, rival=second, landing=None)


def _compare_with_roll(play: Play, first: Queued, throw: Throw) -> Play:
    shown = Throw(play.game.faces, first.throw.source)
    if not guessing.agree(shown.faces, throw.faces):
        return play.with_pending(replace(play.pending, disputed=Queued(first.id, shown, throw)))
    return _learn_hold(play.with_pending(replace(play.pending, disputed=None)), throw)


def _learn_hold(play: Play, throw: Throw) -> Play:
    """A tray seldom says which dice were kept, and usually reports before the camera, which does."""
    roll = play.last_move[0].move
    if not isinstance(roll, Roll) or play.game.rolls[-1].kept is not None:
        return play
    if throw.kept is None or not throw.sure or not is_among(throw.kept, roll.faces):
        return play
    return play.after(Undo()).after(roll.keeping(throw.kept)).with_pending(play.pending)

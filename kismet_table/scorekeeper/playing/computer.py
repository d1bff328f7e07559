"""A computer's turn, in steps small enough to watch. Each is saved, so a restart carries on from it."""

from kismet_table.engine.coach.computer import thrown
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import DICE, Faces, ascending
from kismet_table.engine.game.moves import Roll
from kismet_table.engine.game.throw import Source
from kismet_table.scorekeeper.playing import taps
from kismet_table.scorekeeper.playing.play import Play


def step_toward(choice: Box | Faces, play: Play) -> Play:
    """Fills the box. Dice to keep are first shown as held, and the rest are thrown in the step after."""
    if isinstance(choice, Box):
        return taps.tapped(play, taps.FillBox(choice))
    if ascending(play.held_faces) != choice:
        return taps.holding(play, _places(play, choice))
    fresh, held = thrown(play.log.start.seed, play.game), play.pending.held
    faces = tuple(play.game.faces[die] if die in held else fresh[die] for die in range(DICE))
    return play.after(Roll(faces, choice, Source.VIRTUAL))


def _places(play: Play, hold: Faces) -> tuple[int, ...]:
    """Of two dice alike, the one that was kept before."""
    dice = sorted(range(DICE), key=lambda die: die not in play.kept_dice)
    return tuple(
        die
        for face in set(hold)
        for die in [each for each in dice if play.game.faces[each] == face][: hold.count(face)]
    )

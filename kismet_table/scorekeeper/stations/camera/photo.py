"""A throw from a single photo, for a household with no webcam."""

from dataclasses import replace

from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.dice import DICE, is_among
from kismet_table.engine.game.throw import Source, Throw
from kismet_table.scorekeeper.events import Turn
from kismet_table.vision.following.keepers import count_doubt, join
from kismet_table.vision.following.landing import Landing
from kismet_table.vision.reading import Reading


class NoDice(KismetError):
    pass


def photo_landing(reading: Reading) -> Landing:
    if not reading.dice:
        raise NoDice(" ".join(("No dice were found in that photo.", *reading.problems)))
    doubts = [doubt.value for doubt in reading.picture_doubts]
    if len(reading.dice) > DICE:
        doubts.append(count_doubt(len(reading.dice)))
    likeliest = sorted(reading.dice, key=lambda die: die.confidence, reverse=True)[:DICE]
    return Landing(tuple(likeliest), doubts=tuple(doubts))


def photo_throw(landing: Landing, turn: Turn) -> Throw:
    """One picture cannot show which dice were kept, so only the tapped hold can say."""
    throw = join(landing, turn.faces, turn.held, Source.PHOTO)
    if not turn.faces:
        return throw
    return replace(throw, kept=turn.held if turn.held and is_among(turn.held, throw.faces) else None)

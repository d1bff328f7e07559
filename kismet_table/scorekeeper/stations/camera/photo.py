"""A landing from a single photo, for a household with no camera over the table."""

from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.dice import DICE
from kismet_table.engine.game.doubts import Doubt, in_words
from kismet_table.engine.game.landing import Landing
from kismet_table.engine.game.throw import Source
from kismet_table.vision.following.watcher import FilmedLanding
from kismet_table.vision.pictures import Frame
from kismet_table.vision.reading import Reading


class NoDice(KismetError):
    pass


def photographed(frame: Frame, reading: Reading) -> FilmedLanding:
    if not reading.dice:
        raise NoDice(" ".join(("No dice were found in that photo.", *in_words(reading.doubts))))
    doubts = (*reading.picture_doubts, *[Doubt.TOO_MANY] * (len(reading.dice) > DICE))
    likeliest = sorted(reading.dice, key=lambda die: die.confidence, reverse=True)[:DICE]
    dice = tuple(sorted(likeliest, key=lambda die: die.face))
    landing = Landing(Source.PHOTO, tuple(die.seen() for die in dice), knows_hold=False, doubts=doubts)
    return FilmedLanding(landing, frame, dice)

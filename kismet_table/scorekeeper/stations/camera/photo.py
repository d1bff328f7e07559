"""A landing from a single photo, for a household with no camera over the table."""

import functools
import hashlib
import threading
from dataclasses import replace

from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.dice import DICE
from kismet_table.engine.game.doubts import Doubt, in_words
from kismet_table.engine.game.landing import Landing
from kismet_table.engine.game.throw import Source
from kismet_table.scorekeeper.errors import Conflict
from kismet_table.scorekeeper.stations.camera.album import Album, counts
from kismet_table.scorekeeper.table import Table
from kismet_table.vision.annotate import with_strays_marked
from kismet_table.vision.following.watcher import FilmedLanding
from kismet_table.vision.pictures import Frame, open_picture
from kismet_table.vision.reader import Reader
from kismet_table.vision.reading import FrameReading

SENT_TWICE = "That photo was sent before, so it was not counted again."


class NoDice(KismetError):
    pass


class PhotoReader:
    def __init__(self, table: Table, album: Album) -> None:
        self._table, self._album = table, album
        self._reader = functools.cache(Reader)
        self._lock = threading.Lock()  # a reader serves one thread, and one photo takes memory enough

    def take(self, photo: bytes, version: int | None, began: float) -> None:
        # The id is saved with the roll, so the same file is known again even after a restart.
        picture = int.from_bytes(hashlib.blake2b(photo, digest_size=6).digest())
        with self._lock:
            play = self._table.play
            if play is None or play.game.over:
                raise Conflict("Start a game first, and then take the photo.")
            if counts(play, picture):
                self._table.notify("photo", SENT_TWICE)
                return
            self._table.notify("photo", None)
            frame = open_picture(photo)
            filmed = _photographed(frame, self._reader().read(frame))
            self._album.add(filmed, picture)
            self._table.offer_photo(replace(filmed.landing, picture=picture), version, began)


def _photographed(frame: Frame, reading: FrameReading) -> FilmedLanding:
    if not reading.dice:
        raise NoDice(" ".join(("No dice were found in that photo.", *in_words(reading.doubts))))
    doubts = (*reading.picture_doubts, *[Doubt.TOO_MANY] * (len(reading.dice) > DICE))
    likeliest = sorted(reading.dice, key=lambda die: die.confidence, reverse=True)[:DICE]
    dice = tuple(sorted(likeliest, key=lambda die: die.face))
    landing = Landing(Source.PHOTO, tuple(die.seen() for die in dice), knows_hold=False, doubts=doubts)
    return FilmedLanding(landing, with_strays_marked(frame, reading), dice)

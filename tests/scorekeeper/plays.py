"""A short way to write what happens at a table, for tests of the pure parts."""

from itertools import zip_longest

import msgspec

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import Landing, SeenDie
from kismet_table.engine.game.log import Log
from kismet_table.engine.game.moves import Seat, Start, Undo
from kismet_table.engine.game.rules import PLAIN
from kismet_table.engine.game.throw import Source
from kismet_table.scorekeeper.playing import rolling, taps, throws
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.views.questions import question_view, waiting_view

WEAK = Doubt.WEAK
COCKED = Doubt.COCKED


def dice(text):
    return tuple(map(int, text))


def spelled(faces):
    return "".join(map(str, faces))


def seen(faces, kept=None, doubt=None, source=Source.CAMERA, runners_up=(), remembered="", **details):
    """A landing with these faces in view, of which those in `kept` were not thrown."""
    to_keep, in_view = list(dice(kept or "")), []
    for face, runner_up in zip_longest(dice(faces), runners_up):
        in_view.append(SeenDie(face, face in to_keep, runner_up=runner_up))
        if face in to_keep:
            to_keep.remove(face)
    away = (SeenDie(face, kept=True, remembered=True) for face in dice(remembered))
    return Landing(source, (*in_view, *away), kept is not None, doubts=(doubt,) if doubt else (), **details)


class Evening:
    """Keeps a Play and a clock, as the table would."""

    def __init__(self, *names, rules=PLAIN):
        self.play = Play(Log.begin(Start(tuple(Seat(*seat) for seat in enumerate(names, 1)), rules)))
        self.time = 0.0
        self.first_report, self.number = None, 0

    def become(self, play):
        self.play = play.as_one_move_since(self.play)

    def offer(self, landing, later=30.0):
        self.time += later
        play, self.first_report = throws.offer(self.play, landing, self.time, self.first_report)
        self.become(play)

    def camera(self, faces, kept=None, doubt=None, later=30.0):
        self.number += 1
        self.offer(seen(faces, kept, doubt, number=self.number), later)

    def tray(self, faces, kept=None, doubt=None, later=30.0):
        self.offer(seen(faces, kept, doubt, Source.TRAY), later)

    def revise(self, faces, kept=None, doubt=None):
        self.offer(seen(faces, kept, doubt, number=self.number), later=0)

    def three_rolls(self):
        for faces in ("12346", "11346", "11146"):
            self.camera(faces)

    def tap(self, tap, chance=taps.FAIR_DICE):
        self.become(taps.tapped(self.play, tap, chance))

    def hold(self, *places):
        self.become(rolling.holding(self.play, places))

    def fill(self, box):
        self.tap(taps.FillBox(Box(box)))

    def undo(self):
        self.tap(Undo())

    def answer(self, faces):
        self.tap(taps.Answer(self.question["id"], dice(faces)))

    @property
    def shown(self):
        game = self.play.game
        return game.current.name, game.roll, spelled(game.faces)

    @property
    def sorted(self):
        name, roll, faces = self.shown
        return name, roll, "".join(sorted(faces))

    @property
    def kept(self):
        kept = self.play.game.rolls[-1].kept
        return None if kept is None else spelled(kept)

    @property
    def question(self):
        return msgspec.to_builtins(question_view(self.play))

    @property
    def waiting(self):
        return [spelled(throw.faces) for throw in waiting_view(self.play)]

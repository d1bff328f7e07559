"""Observations scripted for the follower: no pixels, no reader."""

from dataclasses import replace

from kismet_table.engine.game.dice import color_of
from kismet_table.engine.game.keepers import join
from kismet_table.vision.following.follower import Follower
from kismet_table.vision.following.sighting import Motion, Sighting
from kismet_table.vision.reading import Die, Reading

EDGE = 40


def die(face, column=0, row=0, doubt=None, runner_up=None, confidence=0.99):
    """At a point of a grid three die edges apart."""
    x, y = 3 * EDGE * (column + 1), 3 * EDGE * (row + 1)
    return Die(face, color_of(face), x, y, EDGE, confidence, runner_up or face % 6 + 1, doubt)


def row_of(faces, row=0):
    return [die(int(face), column, row) for column, face in enumerate(faces)]


class Script:
    def __init__(self, lying=(), rate=15):
        self.follower = Follower()
        self.dice = list(lying)
        self.picture_doubts = ()
        self.rate = rate
        self.frames = 0
        self.landings = []
        self.times = []
        self.wait(0.5)

    @property
    def now(self):
        return self.frames / self.rate

    @property
    def throws(self):
        """Each as (faces, kept, sure)."""
        joined = [join(landing) for landing in self.landings if not landing.amends]
        return [("".join(map(str, t.faces)), "".join(map(str, t.kept)), t.sure) for t in joined]

    def show(self, seconds, dice, motion, covered=False):
        for _ in range(max(1, round(seconds * self.rate))):
            self.frames += 1
            reading = Reading(tuple(dice), self.picture_doubts)
            if settled := self.follower.observe(Sighting(self.now, reading, motion, covered)):
                self.landings.append(settled.landing)
                self.times.append(self.now)
        return self

    def wait(self, seconds=3.0):
        return self.show(seconds, self.dice, Motion())

    def reach(self, seconds=0.4, hiding=()):
        """A hand moves in view."""
        return self.show(seconds, [die for die in self.dice if die not in hiding], Motion(reaching=True))

    def take(self, dice, seconds=0.5):
        self.dice = [die for die in self.dice if die not in dice]
        return self.reach(seconds)

    def pick_up(self, dice):
        """The hand leaves the picture with them."""
        return self.take(dice).wait(0.6)

    def roll(self, dice, seconds=0.4, hiding=()):
        """They tumble in and stop."""
        rolling = Motion(tuple((die.x - EDGE, die.y) for die in dice))
        self.reach(0.2, hiding).show(seconds, [die for die in self.dice if die not in hiding], rolling)
        self.dice += dice
        return self

    def set_down(self, dice):
        """They appear from under a hand or a cup."""
        self.reach()
        self.dice += dice
        return self.reach(0.2)

    def slide(self, old, new, seconds=0.6):
        """Under the hand all the way."""
        return self.take([old], seconds).set_down([new])

    def reread(self, old, **changes):
        self.dice[self.dice.index(old)] = new = replace(old, **changes)
        return new

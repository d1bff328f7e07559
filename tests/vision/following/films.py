"""Plays scripted films through the real reader, to a follower and a game."""

from functools import cache

import numpy as np

from kismet_table.calibration.profile import Profile
from kismet_table.vision.following.watcher import Watcher
from kismet_table.vision.reader import Reader
from kismet_table.vision.render.surfaces import felt
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import View
from tests.scorekeeper.plays import Evening
from training.play.film import Film
from training.play.lens import Lens

VIEW = View(640, 360, edge=30, tilt=0.2)
ROLL = [2, 3, 5, 5, 6]
SIDE = (-7, 0)

reader = cache(Reader)


@cache
def table():
    return Tabletop(VIEW, felt(np.random.default_rng(1), VIEW))


def after_a_roll(seed=1, **details):
    """Of 2-3-5-5-6."""
    film = Film(seed, table(), Lens(rate=10, noise=0), **details)
    film.throw(ROLL, rest=0.6)
    return film


def played(film, taps=(), reading=None):
    """Ann and Bo's evening. Each of `taps` is a time, and what they do to the evening then."""
    film.wait(0.8)
    evening, watcher, taps = Evening("Ann", "Bo"), Watcher(reading or reader()), list(taps)
    evening.asked = []
    for shot in film.shots():
        if taps and taps[0][0] <= shot.time:
            taps.pop(0)[1](evening)
        if filmed := watcher.see(shot, Profile()):
            evening.offer(filmed.landing)
            evening.asked += [evening.question] * bool(evening.question)
    return evening

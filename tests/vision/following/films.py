"""Plays scripted films to a follower, and tells what it reports."""

from dataclasses import replace

import numpy as np

from kismet_table.engine.game.keepers import join
from kismet_table.engine.game.landing import Turn
from kismet_table.vision.following.follower import Follower
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import View
from training.play.stand_in import StandIn

TABLE = Tabletop(View(640, 360, edge=28, tilt=0.2), np.empty(0))
ROLL = [2, 3, 5, 5, 6]
FIRST = ("23556", "", True)
SIDE = (-7, 0)


def landings(film, turn=lambda time: Turn(), change=lambda seen: seen):
    film.wait(3)
    follower = Follower()
    reports = [
        (seen.time, follower.observe(change(seen), turn(seen.time))) for seen in StandIn(film).sightings()
    ]
    return [(time, report.landing) for time, report in reports if report]


def throws(film, **how):
    """Each as (faces, kept, sure), as it stands after any amendment."""
    shown = []
    for _, landing in landings(film, **how):
        shown[len(shown) - landing.amends :] = [join(landing)] * bool(landing.dice)
    return [("".join(map(str, t.faces)), "".join(map(str, t.kept)), t.sure) for t in shown]


def later(film, **how):
    first, *rest = throws(film, **how)
    assert first == FIRST
    return rest


def reread(shown, during=(0, 99), **changes):
    def change(seen):
        dice = (replace(die, **changes) if die.face == shown else die for die in seen.dice)
        return replace(seen, dice=tuple(dice)) if during[0] <= seen.time < during[1] else seen

    return change

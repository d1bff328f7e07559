"""Rendered dice, with where they truly lie."""

from collections import namedtuple

import numpy as np

from kismet_table.calibration.ink import measure_ink, top_face
from kismet_table.calibration.practice import Practice
from kismet_table.engine.game.dice import color_of
from kismet_table.vision.render.cube import KISMET_INKS, Cube, Make
from kismet_table.vision.render.surfaces import felt
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import Light, View

Seen = namedtuple("Seen", "face x y size ink")


def inked(inks):
    return Make(inks=tuple({**KISMET_INKS, **inks}[color_of(face)] for face in range(1, 7)))


def picture(faces, make=None, light=None, edge=44, size=(480, 270)):
    view = View(*size, edge=edge, tilt=0.1)
    cubes = [
        Cube(face, 1.7 * (place - 2), place % 2 - 0.5, spin=place + face, make=make or Make())
        for place, face in enumerate(faces)
    ]
    frame = Tabletop(view, felt(np.random.default_rng(0), view), light or Light()).draw(cubes)
    places = [(*view.project(cube.top_center), view.edge_at(cube.top_center)) for cube in cubes]
    inks = [measure_ink(top_face(frame, *place)) for place in places]
    return frame, [Seen(face, *place, ink) for face, place, ink in zip(faces, places, inks, strict=True)]


def practiced(**how):
    practice = Practice()
    for faces in ([1, 2, 3, 4, 5], [6, 6, 2, 3, 1], [4, 5, 5, 6, 3]):
        practice = practice.with_throw(*picture(faces, **how))
    return practice

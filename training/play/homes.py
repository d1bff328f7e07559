"""Random homes: a table, a lamp, a camera and a set of dice."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from kismet_table.engine.game.dice import FACES, color_of
from kismet_table.vision.render.canvas import Canvas
from kismet_table.vision.render.cube import Make
from kismet_table.vision.render.surfaces import felt, wood
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import Lamp, Light, View
from training import palette
from training.clutter import drop_something
from training.play.film import Film
from training.play.lens import Lens
from training.tables import checks

CAMERAS = {
    "steady": (8, Lens()),
    "phone": (1.5, Lens(thrifty=True)),
    "dim": (1.5, Lens(rate=5, noise=5, exposure=0.55)),
    "hunting": (1.3, Lens(hunting=0.11)),
    "swaying": (1, Lens(sway=0.2)),
    "flicker": (0.5, Lens(flicker=0.1)),
    "leaning": (1, Lens(leaning=0.45)),
    "stalling": (1.2, Lens(stalls=0.3, repeats=True)),
    "dropping": (0.7, Lens(stalls=0.3)),
}


def home(seed: int) -> tuple[Film, str]:
    """A film with nothing in it yet, and its kind of camera."""
    rng = np.random.default_rng(seed)
    camera = palette.pick(rng, {name: share for name, (share, _) in CAMERAS.items()})
    lens = replace(CAMERAS[camera][1], metering=rng.choice((0, 0, 0.7)))
    if camera == "steady":
        lens = replace(lens, rate=rng.choice((5, 8, 10, 15, 15, 15, 20)), noise=rng.choice((0, 2, 3)))
    film = Film(seed, _table(rng), lens, tray=rng.random() < 0.08)
    inks = {color: palette.ink(rng, color) for color in map(color_of, (1, 2, 3))}
    film.make = Make(inks=tuple(inks[color_of(face)] for face in FACES), pip_radius=rng.uniform(0.085, 0.105))
    return film, camera


def _table(rng: Generator) -> Tabletop:
    tilt = math.radians(rng.uniform(0, 35) if rng.random() < 0.65 else rng.uniform(35, 65))
    view = View(640, 360, edge=rng.uniform(25, 31) + 5 * tilt, tilt=tilt, distance=rng.uniform(26, 40))
    warmth, direct = rng.normal(0.1, 0.2), rng.uniform(0.3, 0.8)
    lamp_color, ambient = (
        (s * math.exp(-warmth), s, s * math.exp(warmth / 2)) for s in (direct, 0.95 - direct)
    )
    lamp = Lamp(rng.uniform(0, math.tau), rng.uniform(0.5, 1.4), lamp_color, rng.uniform(0.03, 0.25))
    surfaces = (
        lambda: wood(rng, view, palette.timber(rng)),
        lambda: felt(rng, view, palette.shade(rng, value=(0.2, 0.6))),
        lambda: felt(rng, view, palette.white(rng), nap=0.01),
        lambda: checks(rng, view),
    )
    canvas = Canvas(view, Light((), (1, 1, 1)), surfaces[rng.choice(4, p=(0.4, 0.3, 0.18, 0.12))]())
    surface, canvas.light = canvas.pixels.copy(), Light((lamp,))
    for _ in range(rng.integers(6)):
        drop_something(rng, canvas)
    middle = np.s_[view.height // 8 : -view.height // 8, view.width // 8 : -view.width // 8]
    canvas.pixels[middle] = surface[middle]  # people keep the clutter out of the dice's way
    return Tabletop(view, canvas.pixels, Light((lamp,), ambient))

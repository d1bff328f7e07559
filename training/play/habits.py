"""Random families: their table, their camera, and how each of them handles dice."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from kismet_table.engine.game.dice import DICE, FACES, ROLLS_PER_TURN, Faces, ascending, color_of
from kismet_table.vision.render.canvas import Canvas
from kismet_table.vision.render.cube import Make
from kismet_table.vision.render.surfaces import felt, wood
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import Lamp, Light, View
from training import palette
from training.clutter import drop_something
from training.play.film import Film, Throwing, TrueThrow
from training.play.lens import Lens
from training.play.motion import Arm, Piece

# How often each habit is seen, over all families. Each family has its own favorites.
THROWING = {"roll": 9, "drop": 3.5, "cup": 3, "pour": 1, "palm": 1, "runaway": 1.1, "cocked": 0.4}
THROWING |= {"snatch": 1.5, "in two goes": 0.6}
KEEPING = {"left lying": 4, "dragged": 3, "lifted out": 3.5, "two hands": 1, "carried": 1.5}
IDLING = {"none": 12, "count": 1, "look": 2, "hover": 1.5, "nudge": 1, "flick": 0.7}
IDLING |= {"light": 0.5, "knock": 0.7, "brought back": 0.7}
ENDING = {"none": 4, "push": 2, "push and tip": 2, "tidy": 1, "put back": 1.5, "lift and lay out": 0.5}
LOADED = 0.06  # of open throws that repeat their faces, which fair dice do too seldom to learn from
TAKEN_BACK = "taken back"  # a keeper out of view is thrown after all, and no camera can see which
FAULTS = {
    "none": (8, Lens()),
    "dim": (1.5, Lens(rate=5, noise=5, exposure=0.55)),
    "hunting": (1.3, Lens(hunting=0.11)),
    "swaying": (1, Lens(sway=0.2)),
    "flicker": (0.5, Lens(flicker=0.1)),
    "leaning": (1, Lens(leaning=0.45)),
    "stalling": (1.2, Lens(stalls=0.3, repeats=True)),
    "dropping": (0.7, Lens(stalls=0.3)),
    "phone": (1.5, Lens(thrifty=True)),
}


@dataclass(frozen=True, slots=True)
class Played:
    """A throw, and what the players did on the page before it."""

    throw: TrueThrow
    habits: tuple[str, ...]
    turn: int
    roll: int
    advised: Faces | None = None
    tapped: Faces = ()
    box_tapped: float = 0.0  # when the turn before was scored, which may be after this throw


@dataclass(frozen=True, slots=True)
class Evening:
    film: Film
    played: list[Played]


def evening(seed: int, turns: int = 3, *, for_fitting: bool = False) -> Evening:
    """For fitting, the dice are `LOADED`, and the table has no surface, which saves the time to paint it."""
    return Family(seed, _table(seed, bare=for_fitting), LOADED * for_fitting).play(turns)


class Family:
    def __init__(self, seed: int, table: Tabletop, loaded: float) -> None:
        self._loaded = loaded
        self.rng = rng = random.Random(seed)
        self._fault = rng.choices(list(FAULTS), [share for share, _ in FAULTS.values()])[0]
        lens = FAULTS[self._fault][1]
        if self._fault == "none":
            lens = replace(lens, rate=rng.choice((5, 8, 10, 15, 15, 15, 30)), noise=rng.choice((0, 2, 3)))
        self._tray = rng.random() < 0.08
        self.film = film = Film(seed, table, lens, tray=self._tray)
        film.make = _make(seed)
        film.pace = rng.uniform(0.65, 1.4)
        self._taps_holds = rng.random() < 0.15
        self._tastes = {habit: rng.gammavariate(1.2, 1) for habit in THROWING | KEEPING | IDLING | ENDING}
        self._players = [self._player() for _ in range(2)]
        self._habits: list[str] = []
        _dress(film, np.random.default_rng([seed, 1]))

    def play(self, turns: int) -> Evening:
        film, rng, played = self.film, self.rng, list[Played]()
        fidget = film.seat(rng.choice((0.6, 2.5, 3.7, 5.7)), 0.7, stays=True) if rng.random() < 0.15 else None
        if rng.random() < 0.12:
            self._lay_out()
        for turn in range(turns):
            film.arm, other = self._players[turn % 2]
            box_tapped = film.now + rng.choice((-1, 0, 1, 6))
            for roll in range(1, rng.choices((1, 2, ROLLS_PER_TURN), (1, 2, 12))[0] + 1):
                dice = film.lying + film.aside
                advised = _sensible(rng, [die.face for die in dice]) if roll > 1 else None
                self._throw(self._keepers(dice, advised), other)
                true = film.throws[-1]
                tapped = true.kept if self._taps_holds and rng.random() < 0.8 else ()
                habits, self._habits = (*self._habits, self._fault), []
                played.append(Played(true, habits, turn, roll, advised, tapped, box_tapped))
                self._idle()
            self._end_turn()
        film.wait(1.5)
        if fidget:
            self._fidget(fidget)
        return Evening(film, played)

    def _choose(self, habits: dict[str, float]) -> str:
        habit = self.rng.choices(list(habits), [share * self._tastes[h] for h, share in habits.items()])[0]
        self._habits += [habit] * (habit != "none")
        return habit

    def _player(self) -> tuple[Arm, Arm]:
        rng = self.rng
        seat = rng.choice((0, 0.5, 0.5, 1, 1.5)) * math.pi + rng.uniform(-0.4, 0.4)
        child = rng.random() < 0.25
        tone = rng.uniform(0.3, 1.05)
        skin = 150 * tone * rng.uniform(0.7, 1.05), 172 * tone * rng.uniform(0.9, 1.05), 220 * tone**0.8
        size = rng.uniform(0.65, 0.8) if child else rng.uniform(0.9, 1.15)
        stays = child and rng.random() < 0.6
        return self.film.seat(seat, size, skin, stays), self.film.seat(seat + 0.9, size, skin)

    def _lay_out(self) -> None:
        """The set comes out of its box."""
        dice = [Piece(self.rng.choice(FACES)) for _ in range(DICE)]
        self.film.pieces += dice
        self.film.arm = self._players[0][0]
        for die in dice:
            self.film.set_down([die])
        self.film.wait(1.5)
        self._habits.append("laid out")

    def _keepers(self, dice: Sequence[Piece], advised: Faces | None) -> list[Piece]:
        if advised is None:
            return []
        rng, faces = self.rng, [die.face for die in dice]
        holds = advised, _sensible(rng, faces), rng.sample(faces, rng.randrange(DICE))
        wanted, keepers = Counter(rng.choices(holds, (5, 3, 2))[0]), []
        for die in sorted(dice, key=lambda die: die not in self.film.aside):
            if wanted[die.face]:
                wanted[die.face] -= 1
                keepers.append(die)
        # Players seldom take back what they have put away.
        if rng.random() < 0.85 and len({*keepers, *self.film.aside}) < DICE:
            keepers += [die for die in self.film.aside if die not in keepers]
        return keepers

    def _throw(self, keepers: list[Piece], other: Arm) -> None:
        film, rng = self.film, self.rng
        in_view, rest = [die for die in keepers if die in film.lying], rng.uniform(0.45, 1.3)
        thrown = [die for die in film.lying if die not in keepers]
        if self._tray and thrown and all(die in keepers for die in film.aside):
            self._habits.append("tray")
            film.set_aside(in_view)
            film.shake_tray(rest)
            return
        self._keep(in_view, other)
        film.in_hand += [die for die in film.aside if die not in keepers]
        self._habits += [TAKEN_BACK] * bool(keepers and film.in_hand)
        film.aside = [die for die in film.aside if die in keepers]
        if len(thrown) > 1 and rng.random() < 0.1:
            self._habits.append("two trips")
            film.pick_up([thrown.pop()], leaving=rng.random() < 0.3)
        faces, habit = rng.choices(FACES, k=DICE - len(keepers)), self._choose(THROWING)
        if rng.random() < self._loaded and habit == "roll":
            faces = [die.face for die in film.in_hand + thrown] or faces
        film.pick_up(thrown, sweeping=rng.random() < 0.55, leaving=habit != "snatch" and rng.random() < 0.8)
        film.wait(0 if habit == "snatch" else rng.choice((0, 0, 0.3, 1)))
        if habit in ("drop", "cup"):
            film.drop(faces, rest, cup=habit == "cup")
        else:
            film.throw(faces, rest, cast(Throwing, habit))

    def _keep(self, keepers: list[Piece], other: Arm) -> None:
        film, rng = self.film, self.rng
        habit, side = self._choose(KEEPING) if keepers else None, self._side()
        if habit == "dragged":
            film.slide(keepers, side, together=rng.random() < 0.2)
            film.wait(rng.choice((0, 0.5)))
        elif habit == "lifted out":
            film.set_aside(keepers, sweeping=rng.random() < 0.6)
            film.wait(rng.choice((0, 0, 0.3, 1)))
        elif habit == "carried":
            film.pick_up(keepers, sweeping=rng.random() < 0.3, leaving=False)
            film.set_down(keepers, side, together=rng.random() < 0.5)
        elif habit == "two hands":
            arm, start, film.arm = film.arm, film.now, other
            film.slide(keepers, side, together=True)
            film.arm, film.now = arm, rng.uniform(start + 0.2, film.now)

    def _idle(self) -> None:
        film, rng = self.film, self.rng
        die = rng.choice(film.lying)
        match self._choose(IDLING):
            case "count":
                film.count()
            case "look":
                place = die.place
                film.pick_up([die], leaving=rng.random() < 0.7)
                film.move(film.edge(film.arm.seat, rng.choice((-1, 6))), 0.2, fist=0.9)
                film.wait(rng.uniform(0.2, 1.5))
                film.set_down([die], rng.choice((place, place, None)))
            case "hover":
                film.hover(rng.choice((0, 1, 5)))
            case "nudge":
                film.slide([die], die.place)
            case "flick":
                film.flick([die])
            case "brought back" if film.aside:
                film.set_down(film.aside, self._side(), together=rng.random() < 0.5)
            case "light":
                film.relight(rng.uniform(0.55, 1.1))
            case "knock":
                film.knock(rng.uniform(-25, 25), rng.uniform(-15, 15), rng.uniform(-2, 2))
            case _:
                return
        film.wait(rng.uniform(0.1, 0.9))

    def _end_turn(self) -> None:
        film, rng = self.film, self.rng
        match self._choose(ENDING):
            case "push" | "push and tip" as habit:
                some = rng.sample(film.lying, rng.randint(1, len(film.lying)))
                pushed = film.lying if rng.random() < 0.75 else some
                film.slide(pushed, self._side(), together=True, tipping=habit != "push")
            case "tidy":
                film.slide(film.lying, self._side(), tipping=rng.random() < 0.1)
            case "put back" if film.aside:
                film.set_down(film.aside, together=rng.random() < 0.5)
            case "lift and lay out":
                film.pick_up(film.lying, sweeping=True)
                film.set_down(film.in_hand)
        film.wait(rng.uniform(0.2, 1.2))

    def _fidget(self, arm: Arm) -> None:
        """All evening, someone else's hand plays about at the picture's edge."""
        film, rng, end = self.film, self.rng, self.film.now
        film.arm, film.now = arm, 0.0
        while film.now < end - 2:
            to = film.edge(film.arm.seat + rng.uniform(-0.1, 0.1), rng.uniform(1, 2.5))
            film.move(to, 0.7, fist=rng.random())
            film.wait(rng.choice((0, 0, 1)))
        film.now = end

    def _side(self) -> tuple[float, float]:
        return self.rng.choice((-1, 1)) * self.film.reach[0], self.rng.uniform(-1, 1) * self.film.reach[1]


def _sensible(rng: random.Random, faces: Sequence[int]) -> Faces:
    """A hold that a player might choose: matching faces, one color, or the makings of a straight."""
    commonest = max(faces, key=lambda face: (faces.count(face), face))
    holds = [
        [face for face in faces if face == commonest],
        [face for face in faces if faces.count(face) > 1],
        [face for face in faces if color_of(face) is color_of(commonest)],
        list({face for face in faces if 1 < face < 6}),
    ]
    return ascending(rng.choices(holds, (4, 2, 2, 1.5))[0][: DICE - 1])


def _table(seed: int, bare: bool) -> Tabletop:
    rng = np.random.default_rng(seed)
    tilt = math.radians(rng.uniform(0, 35) if rng.random() < 0.65 else rng.uniform(35, 65))
    view = View(640, 360, edge=rng.uniform(25, 31) + 5 * tilt, tilt=tilt, distance=rng.uniform(26, 40))
    if bare:
        return Tabletop(view, np.empty(0))
    warmth, direct = rng.normal(0.1, 0.2), rng.uniform(0.3, 0.8)
    lamp_color, ambient = (
        (s * math.exp(-warmth), s, s * math.exp(warmth / 2)) for s in (direct, 0.95 - direct)
    )
    lamp = Lamp(rng.uniform(0, math.tau), rng.uniform(0.5, 1.4), lamp_color, rng.uniform(0.03, 0.25))
    surfaces = (
        lambda: wood(rng, view, palette.timber(rng)),
        lambda: felt(rng, view, palette.shade(rng, value=(0.2, 0.6))),
        lambda: felt(rng, view, palette.white(rng), nap=0.01),
    )
    canvas = Canvas(view, Light((), (1, 1, 1)), surfaces[rng.choice(3, p=(0.45, 0.35, 0.2))]())
    surface, canvas.light = canvas.pixels.copy(), Light((lamp,))
    for _ in range(rng.integers(6)):
        drop_something(rng, canvas)
    middle = np.s_[view.height // 8 : -view.height // 8, view.width // 8 : -view.width // 8]
    canvas.pixels[middle] = surface[middle]  # people keep the clutter out of the dice's way
    return Tabletop(view, canvas.pixels, Light((lamp,), ambient))


def _dress(film: Film, rng: np.random.Generator) -> None:
    """What changes only the pictures: sleeves, and a camera that sets its own exposure."""
    film.lens = replace(film.lens, metering=rng.choice((0, 0, 0.7)))
    for arm in film.arms:
        blue, green, red = (rng.uniform(0.1, 1) * rng.uniform(100, 240, 3)).tolist()
        arm.sleeve = (blue, green, red) if rng.random() < 0.5 else None


def _make(seed: int) -> Make:
    rng = np.random.default_rng(seed)
    inks = {color: palette.ink(rng, color) for color in map(color_of, (1, 2, 3))}
    return Make(inks=tuple(inks[color_of(face)] for face in FACES), pip_radius=rng.uniform(0.085, 0.105))

"""Composes play at random: any action that the moment allows, on any dice, with either hand.

No habit is written down here. Each family only favors some actions, and the one aim of a roll is that every
die which is not kept gets thrown.
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import cast

from kismet_table.engine.game.dice import DICE, FACES, ROLLS_PER_TURN, Faces, color_of
from training.play.film import Tossing
from training.play.homes import home
from training.play.lens import Outage
from training.play.motion import Arm, Piece, Place
from training.play.stage import TrueThrow

LOOK_UP = 1.2  # seconds from the dice at rest until the players look at the page


class Action(StrEnum):
    PICK_UP = auto()  # of dice that are to be thrown
    LIFT = auto()  # of keepers
    SWEEP_ALL = auto()  # keepers and others in one handful
    SET_DOWN = auto()
    PUT_AWAY = auto()
    BRING_BACK = auto()
    SLIDE = auto()
    TIP = auto()
    FLICK = auto()
    POINT = auto()
    COVER = auto()
    PAUSE = auto()
    TWO_HANDS = auto()
    TOSS = auto()
    ROLL = auto()
    SNATCH = auto()
    POUR = auto()
    PALM = auto()
    DROP = auto()
    CUP = auto()
    SHAKE = auto()
    SINGLY = auto()
    RUNAWAY = auto()
    COCKED = auto()
    IDLE_ROLL = auto()
    TAKE_BACK = auto()  # a keeper out of view is thrown after all, and no camera can see which
    RELIGHT = auto()
    KNOCK = auto()
    JUMP = auto()
    OUTAGE = auto()
    RESTART = auto()


A = Action
# The odds of each action, wherever it is possible.
TOWARD_A_THROW = {
    A.PICK_UP: 10,
    A.TOSS: 16,
    A.SHAKE: 60,
    A.SWEEP_ALL: 0.8,
    A.LIFT: 7,
    A.SLIDE: 3.5,
    A.TWO_HANDS: 0.6,
}
WITH_KEEPERS_IN_HAND = {A.SET_DOWN: 150, A.PUT_AWAY: 300}
FIDGETING = {A.BRING_BACK: 1.5, A.FLICK: 0.25, A.POINT: 0.4, A.COVER: 0.6, A.PAUSE: 1.5}
BETWEEN_TURNS = {A.PAUSE: 5, A.SLIDE: 3, A.TIP: 1.5, A.BRING_BACK: 3, A.LIFT: 0.7, A.IDLE_ROLL: 1}
TOSSING = {A.ROLL: 9, A.DROP: 3.5, A.CUP: 3, A.SNATCH: 1.5, A.POUR: 1, A.PALM: 1}
# Chances, for each toss and for each action.
MISHAPS = {A.SINGLY: 0.1, A.RUNAWAY: 0.04, A.COCKED: 0.015}
ACCIDENTS = {A.RELIGHT: 0.005, A.KNOCK: 0.005, A.JUMP: 0.008, A.OUTAGE: 0.008, A.RESTART: 0.002}


@dataclass(frozen=True, slots=True)
class Played:
    throw: TrueThrow
    turn: int
    roll: int  # 0 for a die that is rolled idly between turns
    actions: frozenset[Action]  # since the throw before
    tapped: Faces = ()  # the hold, if the players tap it on the page


class Family:
    def __init__(self, seed: int) -> None:
        self.film, self.camera = film, _ = home(seed)
        self.rng = rng = random.Random(-seed)
        self.played: list[Played] = []
        film.pace, film.scatter = rng.uniform(0.65, 1.4), rng.uniform(2.5, 8)
        self._tastes = {action: rng.gammavariate(1.2, 1 / 1.2) for action in Action} | {
            A.PICK_UP: 1,
            A.TOSS: 1,
        }
        self._taps_holds, self._sweeps, self._withdraws = (
            rng.random() < 0.15,
            rng.random(),
            rng.uniform(0.4, 1),
        )
        self._players = [self._player() for _ in range(2)]
        self._hands = self._players[0]
        self._actions: set[Action] = set()
        self._to_throw: list[Piece] = []

    def play(self, turns: int) -> list[Played]:
        film, rng = self.film, self.rng
        bystander = self._arm(rng.choice((0.6, 2.5, 3.7, 5.7)), stays=True) if rng.random() < 0.25 else None
        film.in_hand, film.arm = film.unpack(DICE), self._hands[0]
        if rng.random() < 0.4:  # the set comes out of its box
            film.set_down(film.in_hand, together=rng.random() < 0.5)
            film.withdraw()
            film.wait(1.5)
        for turn in range(turns):
            self._hands = self._players[turn % 2]
            for roll in range(1, rng.choices((1, 2, ROLLS_PER_TURN), (1, 2, 12))[0] + 1):
                self._throw(turn, roll, self._keepers() if roll > 1 else [])
            # The box is tapped from what the page shows, so the players wait for the camera.
            film.now = max([film.now, *(outage.end + LOOK_UP for outage in film.outages)])
            self._between_turns(turn)
        film.wait(LOOK_UP)
        if bystander:
            self._fidget(bystander)
        return self.played

    def _throw(self, turn: int, roll: int, keepers: Sequence[Piece]) -> None:
        film = self.film
        self._to_throw = [die for die in film.pieces if die not in keepers]
        taken_back = [die for die in film.aside if die not in keepers]
        self._actions |= {A.TAKE_BACK} if taken_back and len(taken_back) < len(film.aside) else set()
        film.take_back(taken_back)
        while self._to_throw:
            self._act(TOWARD_A_THROW | WITH_KEEPERS_IN_HAND | FIDGETING)
        film.land(self.rng.uniform(0.6, 1.5))
        film.aside, film.in_hand = film.aside + film.in_hand, []
        tapped = film.throws[-1].kept if self._taps_holds and self.rng.random() < 0.8 else ()
        self.played.append(Played(film.throws[-1], turn, roll, frozenset(self._actions), tapped))
        self._actions = set()

    def _between_turns(self, turn: int) -> None:
        film = self.film
        for _ in range(self.rng.choice((1, 1, 2))):
            if self._act(BETWEEN_TURNS) is A.IDLE_ROLL:
                idle = self.rng.sample(film.lying, min(len(film.lying), self.rng.choice((1, 1, 2))))
                self._throw(turn, 0, [die for die in film.pieces if die not in idle])
            while film.in_hand:
                self._act({A.SET_DOWN: 1})
        self._leave()

    def _act(self, odds: Mapping[Action, float]) -> Action:
        possible = {action: deed for action in odds if (deed := self._deed(action))}
        action, start = self._choose({action: odds[action] for action in possible}), self.film.now
        self.film.arm = (
            self._hands[self.rng.random() < 0.15 and not self.film.in_hand]
            if self._at_home()
            else self.film.arm
        )
        possible[action]()
        if self.rng.random() < self._withdraws:
            self.film.withdraw()
        self._accidents(start)
        return action

    def _deed(self, action: Action) -> Callable[[], object] | None:
        """What carries the action out, if it is possible now."""
        film, rng, to_throw = self.film, self.rng, self._to_throw
        waiting = [die for die in film.lying if die in to_throw]
        keepers = [die for die in film.lying if die not in to_throw and not self._is_new(die)]
        carried = [die for die in film.in_hand if die not in to_throw]
        free = not film.in_hand
        sweeping, together = rng.random() < self._sweeps, rng.random() < 0.4

        def pick_up(dice: Sequence[Piece]) -> None:
            film.pick_up(dice, sweeping=sweeping, leaving=False)

        def slide(dice: Sequence[Piece], tipping: bool = False) -> None:
            film.slide(dice, self._place(dice[0]), together=together or tipping, tipping=tipping)

        def pause() -> None:
            film.withdraw()
            film.wait(rng.expovariate(0.8))

        def set_down() -> None:
            dice = self._some(carried)
            film.set_down(dice, self._place(dice[0]), together=together)

        # Keepers that were swept up with the rest are seldom put away: the thrower would lose track too.
        may_put_away = carried and (len(carried) == len(film.in_hand) or rng.random() < 0.05)
        deeds: dict[Action, tuple[object, Callable[[], object]]] = {
            A.PICK_UP: (waiting, lambda: pick_up(self._some(waiting))),
            A.LIFT: (keepers and (free or rng.random() < 0.1), lambda: pick_up(self._some(keepers))),
            A.SWEEP_ALL: (free and keepers and waiting, lambda: pick_up(film.lying)),
            A.SET_DOWN: (carried, set_down),
            A.PUT_AWAY: (may_put_away, lambda: film.put_away(carried, rng.uniform(0, 6))),
            A.BRING_BACK: (free and film.aside, lambda: film.set_down(film.aside, together=together)),
            A.SLIDE: (free and film.lying, lambda: slide(self._some(keepers or film.lying))),
            A.TIP: (film.lying, lambda: slide(self._some(film.lying), tipping=True)),
            A.FLICK: (free and film.lying, lambda: film.flick([rng.choice(film.lying)])),
            A.POINT: (free and film.lying, lambda: film.point_at(self._some(film.lying))),
            A.COVER: (True, lambda: film.hover(rng.choice((0, 0, 1, 4)))),
            A.PAUSE: (True, pause),
            A.TWO_HANDS: (
                free and keepers and waiting,
                lambda: self._at_once(lambda: slide(keepers), lambda: pick_up(waiting)),
            ),
            A.TOSS: (to_throw and not waiting, self._toss),
            A.SHAKE: (film.tray and waiting == film.lying and len(waiting) == len(to_throw), self._shake),
            A.IDLE_ROLL: (film.lying, lambda: None),
        }
        possible, deed = deeds[action]
        return deed if possible else None

    def _toss(self) -> None:
        film, rng = self.film, self.rng
        singly = A.SINGLY in self._actions or (self._to_throw[1:] and self._happens(A.SINGLY, MISHAPS))
        dice = self._to_throw[: rng.choice((1, 1, 1, 2, 3))] if singly else self._to_throw
        how = self._choose({A.ROLL: 3, A.DROP: 1} if singly or self._tossed() else TOSSING)
        film.toss(dice, rng.choices(FACES, k=len(dice)), cast(Tossing, how))
        self._to_throw = [die for die in self._to_throw if die not in dice]
        for mishap, befall in ((A.RUNAWAY, film.lose), (A.COCKED, film.cock)):
            if (
                how not in (A.DROP, A.CUP)
                and dice[0] not in self._to_throw
                and self._happens(mishap, MISHAPS)
            ):
                befall(dice[0])
                self._to_throw.append(dice[0])
                film.wait(rng.uniform(1, 4))
        film.wait(rng.uniform(0, 0.8) * bool(self._to_throw))

    def _shake(self) -> None:
        self.film.shake_tray()
        self._to_throw = []

    def _at_once(self, aside: Callable[[], None], main: Callable[[], None]) -> None:
        film, start = self.film, self.film.now
        arm, film.arm = film.arm, self._hands[film.arm is self._hands[0]]
        aside()
        film.withdraw()
        film.arm, end, film.now = arm, film.now, self.rng.uniform(start + 0.2, film.now)
        main()
        film.now = max(film.now, end)

    def _accidents(self, start: float) -> None:
        film, rng = self.film, self.rng
        time = rng.uniform(start, film.now)
        if self._happens(A.RELIGHT, ACCIDENTS):
            film.relight(rng.uniform(0.55, 1.1))
        if self._happens(A.KNOCK, ACCIDENTS):
            film.knock(rng.uniform(-25, 25), rng.uniform(-15, 15), rng.uniform(-2, 2))
        if self._happens(A.JUMP, ACCIDENTS):
            film.change_lens(time)
        for action in (A.OUTAGE, A.RESTART):
            if all(outage.end < start - LOOK_UP for outage in film.outages) and self._happens(
                action, ACCIDENTS
            ):
                film.outages.append(Outage(time, time + rng.uniform(1.5, 8), restart=action is A.RESTART))

    def _keepers(self) -> list[Piece]:
        film, rng = self.film, self.rng
        faces = [die.face for die in film.pieces]
        commonest = max(faces, key=lambda face: (faces.count(face), face))
        holds = [
            [face for face in faces if face == commonest],
            [face for face in faces if faces.count(face) > 1],
            [face for face in faces if color_of(face) is color_of(commonest)],
            list({face for face in faces if 1 < face < 6}),
            rng.sample(faces, rng.randrange(DICE)),
        ]
        wanted, keepers = Counter(rng.choices(holds, (4, 2, 2, 1.5, 3))[0][: DICE - 1]), []
        for die in sorted(film.pieces, key=lambda die: die not in film.aside):
            if wanted[die.face]:
                wanted[die.face] -= 1
                keepers.append(die)
        if rng.random() < 0.9:  # players seldom take back what they have put away
            keepers = [*film.aside, *(die for die in keepers if die not in film.aside)][: DICE - 1]
        return keepers

    def _choose(self, odds: Mapping[Action, float]) -> Action:
        (action,) = self.rng.choices(list(odds), [share * self._tastes[each] for each, share in odds.items()])
        self._actions.add(action)
        return action

    def _happens(self, action: Action, chances: Mapping[Action, float]) -> bool:
        if happens := self.rng.random() < chances[action] * self._tastes[action]:
            self._actions.add(action)
        return happens

    def _some(self, dice: Sequence[Piece]) -> list[Piece]:
        return (
            list(dice) if self.rng.random() < 0.7 else self.rng.sample(dice, self.rng.randint(1, len(dice)))
        )

    def _place(self, die: Piece) -> Place:
        """Where it lay, at the side, or anywhere."""
        film, rng = self.film, self.rng
        side = rng.choice((-1, 1)) * film.reach[0], rng.uniform(-1, 1) * film.reach[1]
        lay = next(((leg.cube.x, leg.cube.y) for leg in reversed(die.legs) if leg.cube), side)
        return rng.choices((lay, side, film.anywhere()), (1, 3, 1))[0]

    def _tossed(self) -> bool:
        """Some dice of this throw have been tossed already."""
        return any(map(self._is_new, self.film.pieces))

    def _is_new(self, die: Piece) -> bool:
        return die in self.film.tossed

    def _at_home(self) -> bool:
        return self.film.arm.course.keyframes[-1] == self.film.arm.home

    def _leave(self) -> None:
        self.film.withdraw()
        self.film.wait(self.rng.uniform(0, 0.8))

    def _player(self) -> tuple[Arm, Arm]:
        seat = self.rng.choice((0, 0.5, 0.5, 1, 1.5)) * math.pi + self.rng.uniform(-0.4, 0.4)
        arm = self._arm(seat, stays=self.rng.random() < 0.25)
        return arm, self.film.seat(seat + 0.9, arm.size, arm.skin)

    def _arm(self, seat: float, stays: bool) -> Arm:
        rng = self.rng
        tone = rng.uniform(0.3, 1.05)
        skin = 150 * tone * rng.uniform(0.7, 1.05), 172 * tone * rng.uniform(0.9, 1.05), 220 * tone**0.8
        arm = self.film.seat(seat, rng.uniform(0.65, 1.15), skin, stays)
        if rng.random() < 0.5:
            shade = rng.uniform(0.1, 1)
            arm.sleeve = (
                shade * rng.uniform(100, 240),
                shade * rng.uniform(100, 240),
                shade * rng.uniform(100, 240),
            )
        return arm

    def _fidget(self, arm: Arm) -> None:
        """All evening, someone else's hand plays about at the picture's edge, and now and then crosses it."""
        film, rng, end = self.film, self.rng, self.film.now
        film.arm, film.now = arm, 0.0
        while film.now < end - 3:
            if rng.random() < 0.04:
                film.hover()
            film.move(
                film.edge(arm.seat + rng.uniform(-0.1, 0.1), rng.uniform(1, 2.5)), 0.7, fist=rng.random()
            )
            film.wait(rng.choice((0, 0, 1, 3)))
        film.now = end

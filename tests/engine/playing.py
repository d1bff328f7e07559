"""Short ways to write dice, cards and games."""

from itertools import product

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.dice import DICE, FACES
from kismet_table.engine.game.log import Log
from kismet_table.engine.game.moves import Roll, Seat, Start
from kismet_table.engine.game.rules import PLAIN, Rules
from kismet_table.engine.game.throw import Source

ANN, BO, CY = 1, 2, 3
EVERY_THROW = list(product(FACES, repeat=DICE))


def dice(text):
    return tuple(map(int, text))


def start(*names, rules="", first=0):
    seats = tuple(Seat(number, name) for number, name in enumerate(names, start=1))
    return Log.begin(Start(seats, Rules.parse(rules), first))


def roll(log, faces, kept=None, source=Source.CAMERA):
    return log.after(Roll(dice(faces), None if kept is None else dice(kept), source))


def score(log, box):
    return log.after(log.game.scoring(Box.parse(box)))


def turns(log, *played):
    """Each is the dice and the box: "66666 kismet"."""
    for turn in played:
        faces, box = turn.split()
        log = score(roll(log, faces), box)
    return log


def card_with_open(*open_boxes, rules=PLAIN, **filled):
    """The boxes that are neither open nor given hold zeros."""
    return Card.of({box: 0 for box in rules.boxes if box not in open_boxes} | filled, rules)

"""Reads the coach's why, claim by claim, and checks each against the numbers. It knows no other words."""

import re
from dataclasses import dataclass

import numpy as np

from kismet_table.engine.coach.advice import Suggestion
from kismet_table.engine.coach.odds import odds_under
from kismet_table.engine.coach.outlook import Outlook
from kismet_table.engine.coach.wording import percent
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.dice import ALL_ROLLS, spell

BOXES = {box.label: box for box in Box}
BOX = "|".join(sorted(BOXES, key=len, reverse=True))
NAME = rf"(?:keeping )?(?:one \d|\d(?:-\d)+)|throwing all five|(?:a zero in )?(?:{BOX})"
HAND = rf"(?:a |\d+ (?:or more )?in )?(?:{BOX})|at least one \d|\w+ (?:or more )?\ds"
THAN = rf"(?: than (?P<other>{NAME}))?"
UNLIKE = rf"(?:, unlike (?P<other>{NAME}))?"
WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
COUNTS = np.array([[roll.count(face) for roll in ALL_ROLLS] for face in range(7)])


@dataclass
class Move:
    card: Card
    said: Suggestion
    outlook: Outlook
    points: dict  # what each roll scores in each box

    @property
    def names(self):
        box, hold = self.said.box, self.said.hold
        if box:
            return [box.label if self.said.points else f"a zero in {box.label}"]
        if len(hold) > 1:
            return [f"keeping {spell(hold)}", spell(hold)]
        return [f"keeping one {hold[0]}" if hold else "throwing all five"]

    @property
    def card_after(self):
        return self.card.written(self.said.box, self.said.points) if self.said.box else self.card

    def fills(self, box):
        return self.outlook.filled[self.card.rules.boxes.index(box)]

    def gets(self, hand):
        if dice := re.fullmatch(r"(?:at least )?(\w+) (?:or more )?(\d)s?", hand):
            rolls = COUNTS[int(dice[2])] >= WORDS[dice[1]]
        else:
            least, label = re.fullmatch(rf"(?:a |(\d+) (?:or more )?in )?({BOX})", hand).groups()
            rolls = self.points[BOXES[label]] >= int(least or 1)
        return self.outlook.last_rolls @ rolls


def gain(part, move, other):
    return getattr(move.outlook.parts, part) - getattr(other.outlook.parts, part)


def scores_more(move, other, about, points):
    more = gain("now", move, other)
    if points is None:
        return 0 < more < 1
    return abs(more - int(points)) <= 0.5 if about else more == int(points)


def leaves_open(move, other, usually, box, purpose):
    box = other.said.box if box == "that box" else BOXES[box]
    points, rules = other.said.points, move.card.rules
    return all(
        [
            box is other.said.box,
            0 < move.fills(box) < 0.5 if usually else move.fills(box) == 0,
            "bonus" not in purpose or (box.face and points < 3 * box.face and gain("bonus", move, other) > 0),
            purpose == "the bonus" or gain("later", move, other) > 0,
            "better roll" not in purpose or points < rules.possible_points(box)[-1],
            "worse roll" not in purpose or (box is Box.YARBOROUGH and points > 17.5),
        ]
    )


def keeps_in_reach(move, other, bonus):
    reach = [[goal.bonus for goal in each.card_after.goals] for each in (move, other)]
    return int(bonus) in reach[0] and int(bonus) > max([*reach[1], other.card_after.bonus])


def earns(move, other, bonus):
    return move.card_after.bonus == int(bonus) > max(move.card.bonus, other.outlook.parts.bonus)


def is_hard(move, box):
    return odds_under(move.card.rules)[move.card.rules.boxes.index(box)].three_rolls < 1 / 3


def likelier(move, other, own, rival):
    figures = own is None or (own, rival) == (percent(move.said.chance), percent(other.said.chance))
    return (
        figures
        and move.said.chance >= other.said.chance
        and move.outlook.option.chance > other.outlook.option.chance
    )


# What a move can be said to do: the words, the parts that it must be ahead in, and what else must hold.
CLAIMS = [
    (
        rf"scores (?P<about>about )?(?:(?P<points>\d+)|a little) more(?: now| this turn)?{THAN}",
        "now",
        scores_more,
    ),
    (
        rf"scores (?P<points>\d+) while (?P<box>{BOX}) would get a zero",
        "now",
        lambda move, other, points, box: (
            (move.said.points, other.said.points, other.said.box) == (int(points), 0, BOXES[box])
        ),
    ),
    (rf"earns the (?P<bonus>\d+) bonus(?: for sure)?{UNLIKE}", "bonus", earns),
    (rf"keeps the (?P<bonus>\d+) bonus in reach{UNLIKE}", "bonus", keeps_in_reach),
    (rf"helps the bonus more{THAN}", "bonus", lambda move, other: True),
    (
        rf"gets more (?P<face>\d)s for the bonus{THAN}",
        "bonus",
        lambda move, other, face: (
            COUNTS[int(face)] @ (move.outlook.last_rolls - other.outlook.last_rolls) > 0
            and tuple(Box)[int(face) - 1] in move.card.open_boxes
        ),
    ),
    *(
        (
            rf"(?P<usually>usually )?leaves (?P<box>{BOX}|that box) open for (?P<purpose>{purpose})",
            parts,
            leaves_open,
        )
        for purpose, parts in [
            ("a better roll and the bonus", "later bonus"),
            ("the bonus", "bonus"),
            ("a better roll|a worse roll|a roll that fits nowhere|later", "later"),
        ]
    ),
    (
        rf"is sure to leave (?P<box>{BOX}) for later{UNLIKE}",
        "later",
        lambda move, other, box: move.fills(BOXES[box]) == 0 < other.fills(BOXES[box]),
    ),
    (
        rf"is less likely{THAN} to use up (?P<box>{BOX})",
        "later",
        lambda move, other, box: move.fills(BOXES[box]) < other.fills(BOXES[box]),
    ),
    (
        rf"is more likely{THAN} to fill (?P<box>{BOX}), a hard box",
        "later",
        lambda move, other, box: (
            move.fills(BOXES[box]) > other.fills(BOXES[box]) and is_hard(move, BOXES[box])
        ),
    ),
    (rf"is sure to fill a hard box{UNLIKE}", "later", lambda move, other: is_hard(move, move.said.box)),
    (rf"leaves better boxes for later{THAN}", "later", lambda move, other: True),
    (
        rf"gets (?P<hand>{HAND}) more often{THAN}",
        "",
        lambda move, other, hand: move.gets(hand) > other.gets(hand),
    ),
    (
        rf"gets (?P<hand>{HAND}) at least as often as (?P<other>{NAME})",
        "",
        lambda move, other, hand: move.gets(hand) > other.gets(hand) - 1e-8,
    ),
    (
        rf"is just as good as (?P<other>{NAME})",
        "",
        lambda move, other: abs(move.said.expected - other.said.expected) < 0.01,
    ),
    ("gets more points on average", "", lambda move, other: move.said.expected > other.said.expected),
    (rf"is more likely to win{THAN}(?:: (?P<own>.+%) against (?P<rival>.+%))?", "", likelier),
    ("is sure to win", "", lambda move, other: move.said.chance == 1 and move.outlook.option.certain),
    ("is not", "", lambda move, other: move.said.chance < 1),
    ("cannot win", "", lambda move, other: move.said.chance == 0 and move.outlook.option.certain),
    ("still can", "", lambda move, other: move.outlook.option.chance > 0),
]
CLAIMS = [(re.compile(words), parts.split(), holds) for words, parts, holds in CLAIMS]
SUBJECT = re.compile(rf"(?:^|, but |, and )({NAME}) (?=[a-z])")
JOINT = re.compile(r",? and ")
END = re.compile(rf"(?:, so (it|{BOX}) is worth using up)?\.$")


def hear(sentence, better, worse):
    """Fails on anything untrue. Returns the claims that were made, and the parts credited to `better`."""
    if not re.match(BOX, sentence):
        sentence = sentence[0].lower() + sentence[1:]
    place, made, credited = 0, set(), set()
    while not END.match(sentence, place):
        if subject := SUBJECT.match(sentence, place):
            move, other = (better, worse) if subject[1] in better.names else (worse, better)
            assert subject[1] in move.names
        place = (subject or JOINT.match(sentence, place)).end()
        words, parts, holds = next(claim for claim in CLAIMS if claim[0].match(sentence, place))
        found = words.match(sentence, place)
        details = found.groupdict()
        assert details.pop("other", None) in (None, *other.names)
        assert holds(move, other, **details), found[0]
        assert all(gain(part, move, other) > 0 for part in parts), found[0]
        made.add(words)
        credited.update(parts if move is better else ())
        place = found.end()
    assert END.match(sentence, place)[1] in (None, "it", *better.names)
    return made, credited

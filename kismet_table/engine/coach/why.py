"""Why one move beats another, in one sentence, from the part of their worth that decides it.

tests/engine/coach/listener.py checks each claim against the numbers, so a new phrase needs a line there.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kismet_table.engine.coach.hoped_hands import HopedHand, chance_of
from kismet_table.engine.coach.outlook import Outlook
from kismet_table.engine.coach.wording import Goal, capitalized, doing, percent
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.card import PACE_DICE, Card
from kismet_table.engine.game.dice import ALL_ROLLS, FACES

SAME_POINTS = 0.005  # closer than this is rounding
# Beside the part that decides, another is mentioned if it comes to these points and to this share of it.
NOTICEABLE = 0.5
SHARE = 0.3
MORE_OFTEN = 0.02  # a smaller difference between two chances is not worth a mention
# Even a turn that is played for one of these makes it less than one time in three.
HARD_BOXES = (Box.STRAIGHT, Box.FLUSH, Box.FULL_HOUSE_SAME_COLOR, Box.KISMET)
FAIR_YARBOROUGH = 18  # the dice average 17.5

_SECOND_KEEPING = re.compile(r"keeping (?=\d)")  # "Keeping 5-5 beats 5-5-2"
_COUNTS = np.array([[roll.count(face) for roll in ALL_ROLLS] for face in FACES])  # [face - 1, roll]


@dataclass(frozen=True)
class Side:
    """One of the two moves that are compared."""

    card: Card
    outlook: Outlook
    hands: list[HopedHand]  # those that its reason names
    chance: float | None  # as it is shown

    @property
    def box(self) -> Box | None:
        return self.outlook.option.box

    @property
    def points(self) -> int:
        return self.outlook.option.points or 0

    def chance_of(self, hand: HopedHand) -> float:
        return chance_of(hand.rolls, self.outlook.last_rolls)

    @cached_property
    def name(self) -> str:
        return doing(self.outlook.option)

    @cached_property
    def card_after(self) -> Card:
        """As far as the bonus goes: only a Basic box changes it."""
        return self.card.written(self.box, self.points) if self.box and self.box.face else self.card


class Advantage(NamedTuple):
    """What one move has over the other, in words that follow its name."""

    brief: str  # where the sentence has named the other move already
    alone: str


def why(better: Side, worse: Side, goal: Goal) -> str:
    for_points = better.outlook.option.chance == worse.outlook.option.chance
    sentence = capitalized(_for_points(better, worse) if for_points else _for_the_win(better, worse, goal))
    return _SECOND_KEEPING.sub("", sentence) if sentence.startswith("Keeping") else sentence


def _for_the_win(better: Side, worse: Side, goal: Goal) -> str:
    first, second = percent(better.chance or 0), percent(worse.chance or 0)
    if better.chance == 1:
        return f"{better.name} is sure to {goal.words}, and {worse.name} is not."
    if worse.chance == 0:
        return f"{worse.name} cannot {goal.words}, but {better.name} still can."
    figures = f": {first} against {second}." if goal.quotes_chances and first != second else "."
    likelier = f"{better.name} is more likely to {goal.words}"
    if worse.outlook.option.expected - better.outlook.option.expected > SAME_POINTS:
        return f"{worse.name} gets more points on average, but {likelier}{figures}"
    return f"{likelier} than {worse.name}{figures}"


def _for_points(better: Side, worse: Side) -> str:
    if better.outlook.option.expected - worse.outlook.option.expected < SAME_POINTS:
        return f"{better.name} is just as good as {worse.name}."
    ahead, behind = better.outlook.parts, worse.outlook.parts
    gains: dict[Callable[[Side, Side], Advantage], float] = {
        _now: ahead.now - behind.now,
        _bonus: ahead.bonus - behind.bonus,
        _later: ahead.later - behind.later,
    }
    decider, second, price = sorted(gains, key=lambda part: -gains[part])
    noticeable = max(NOTICEABLE, SHARE * gains[decider])
    advantage = decider(better, worse)

    def outweighing(words: str) -> str:
        """It may take both of the other parts to outweigh the price."""
        return _both(words, second(better, worse).brief) if gains[decider] < -gains[price] else words

    if worse.hands and better.hands and better.hands[0].chance < worse.hands[0].chance < 1:
        # The odds that the two reasons give make the worse hold look the better one.
        hand = worse.hands[0]
        if better.chance_of(hand) < hand.chance:
            return _granting(worse, f"gets {hand.label} more often", better, outweighing(advantage.brief))
        often = "more often than" if better.chance_of(hand) > hand.chance else "at least as often as"
        return f"{better.name} gets {hand.label} {often} {worse.name}, and {advantage.brief}."
    # Between two boxes of the Kismet Section, the bonus moves only through later play, which nobody can see.
    unseen = _bonus if all(side.box and not side.box.face for side in (better, worse)) else None
    if gains[price] <= -noticeable and price is not unseen:
        if price is not _later:
            return _granting(worse, price(worse, better).brief, better, outweighing(advantage.brief))
        # A weak hold often leaves the good boxes open, but nobody picks it for that.
        if better.box and better.points:
            wins = outweighing(advantage.alone)
            subject = better.name if worse.box and worse.box.label in wins else "it"
            return f"{better.name} {wins}, so {subject} is worth using up."
    if gains[second] >= noticeable and second is not unseen:
        return f"{better.name} {_both(advantage.alone, second(better, worse).brief, ',')}."
    if decider is _now and better.hands and not worse.box:
        hand = better.hands[0]
        if worse.chance_of(hand) < hand.chance - MORE_OFTEN:
            return f"{better.name} gets {hand.label} more often than {worse.name}, and {advantage.brief}."
    return f"{better.name} {advantage.alone}."


def _granting(worse: Side, granted: str, better: Side, wins: str) -> str:
    if worse.box and " open " not in granted:
        wins = wins.replace(f"leaves {worse.box.label} open", "leaves that box open")
    return f"{worse.name} {granted}, but {better.name} {wins}."


def _both(first: str, second: str, pause: str = "") -> str:
    """Without saying "leaves Fives open" twice."""
    left, is_left, _ = first.partition(" open for ")
    if is_left and second.startswith(left + is_left):
        return f"{left} open for a better roll and the bonus"
    return f"{first}{pause} and {second}"


def _comparing(words: str, other: Side) -> Advantage:
    return Advantage(words, f"{words} than {other.name}")


def _unlike(words: str, other: Side) -> Advantage:
    return Advantage(words, f"{words}, unlike {other.name}")


def _leaving(side: Side, box: Box, purpose: str) -> Advantage | None:
    """None where this move is likely to fill the box too."""
    used = side.outlook.filled[side.card.rules.boxes.index(box)]
    words = f"{'usually ' if used else ''}leaves {box.label} open for {purpose}"
    return Advantage(words, words) if used < 0.5 else None


def _now(side: Side, other: Side) -> Advantage:
    gain = side.outlook.parts.now - other.outlook.parts.now
    if side.box and other.box:
        rest = f"more than {other.name}" if other.points else f"while {other.box.label} would get a zero"
        return Advantage(f"scores {gain:.0f} more now", f"scores {gain:.0f} {rest}")
    return _comparing(f"scores {f'about {gain:.0f}' if gain >= 1 else 'a little'} more this turn", other)


def _bonus(side: Side, other: Side) -> Advantage:
    if side.points and (earned := side.card_after.bonus) > other.outlook.parts.bonus + SAME_POINTS:
        return _unlike(f"earns the {earned} bonus{'' if other.box else ' for sure'}", other)
    if other.box and other.box.face:
        # Some of this move's games end with a bonus that the other has given up.
        most = max((goal.bonus for goal in other.card_after.goals), default=other.card_after.bonus)
        lost = [goal.bonus for goal in side.card_after.goals if goal.bonus > most]
        if lost and side.outlook.parts.bonus > most + SAME_POINTS:
            return _unlike(f"keeps the {lost[0]} bonus in reach", other)
        if other.points < PACE_DICE * other.box.face and (leaving := _leaving(side, other.box, "the bonus")):
            return leaving
    if side.box is None and (face := _collected(side, other)):
        return Advantage(
            f"gets more {face}s for the bonus", f"gets more {face}s for the bonus than {other.name}"
        )
    return _comparing("helps the bonus more", other)


def _collected(side: Side, other: Side) -> int | None:
    """A face that this hold keeps, ends with more of, and scores in its own box more often."""
    gained = _COUNTS @ (side.outlook.last_rolls - other.outlook.last_rolls)
    oftener = side.outlook.filled - other.outlook.filled  # the Basic boxes come first
    hold = side.outlook.option.hold or ()
    faces = (face for face in hold if gained[face - 1] > MORE_OFTEN and oftener[face - 1] > MORE_OFTEN)
    return max(faces, key=lambda face: (hold.count(face), face), default=None)


def _later(side: Side, other: Side) -> Advantage:
    if other.box and (leaving := _leaving(side, other.box, _kept_for(other.card, other.box, other.points))):
        return leaving
    # Each box counts by how much more often it is filled, and by how much more that leaves than usual.
    oftener = side.outlook.filled - other.outlook.filled
    usual = (side.outlook.parts.later + other.outlook.parts.later) / 2
    gains = side.outlook.later - other.outlook.later - usual * oftener
    hoped_for = {hand.box for hand in side.hands + other.hands}
    for place in sorted(np.flatnonzero(gains > SHARE * gains.max()), key=lambda place: -gains[place]):
        box = side.card.rules.boxes[place]
        if oftener[place] < -MORE_OFTEN and side.box:
            return _unlike(f"is sure to leave {box.label} for later", other)
        if oftener[place] < -MORE_OFTEN and box not in hoped_for:
            spent = f"to use up {box.label}"
            return Advantage(f"is less likely {spent}", f"is less likely than {other.name} {spent}")
        if oftener[place] > MORE_OFTEN and box in HARD_BOXES:
            if side.points:
                return _unlike("is sure to fill a hard box", other)
            if any(hand.box is box for hand in side.hands):
                filled = f"to fill {box.label}, a hard box"
                return Advantage(f"is more likely {filled}", f"is more likely than {other.name} {filled}")
    return _comparing("leaves better boxes for later", other)


def _kept_for(card: Card, box: Box, points: int) -> str:
    """What a box that would get these points is better kept for."""
    if box is Box.YARBOROUGH:
        return "a worse roll" if points >= FAIR_YARBOROUGH else "a roll that fits nowhere"
    if box.face:
        return "a better roll" if points < (PACE_DICE + 1) * box.face else "later"
    made = card.rules.possible_points(box)[1:]
    return "a better roll" if points < made[len(made) // 2] else "later"

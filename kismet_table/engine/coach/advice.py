"""Ranked moves put into words. These values are the advice as the page and other programs get it."""

from typing import Literal

import msgspec
import numpy as np

from kismet_table.engine.coach.chances import shown_chances
from kismet_table.engine.coach.hoped_hands import HopedHand, hoped_hands, worth_naming
from kismet_table.engine.coach.ledger import roll_scored
from kismet_table.engine.coach.outlook import Parts, outlooks
from kismet_table.engine.coach.race import rank_at_table
from kismet_table.engine.coach.why import SAME_POINTS, Side, why
from kismet_table.engine.coach.wording import Goal, action_of, brief_of, capitalized, counted, percent
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import Faces, ascending, is_among, spell
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.log import Step
from kismet_table.engine.game.moves import Roll, Score, TurnRoll, Write
from kismet_table.engine.solver.endgame import CHANCE_DIGITS
from kismet_table.engine.solver.ranking import POINT_DIGITS, RankedMove, Ranking
from kismet_table.engine.solver.solution import Solution

TOSS_UP_POINTS = 0.3
TOSS_UP_CHANCE = 0.01  # of the smaller of the chances to win and to lose: near the ends, every bit matters
SLIP_POINTS = 3
SLIP_CHANCE = 0.03


class Odds(msgspec.Struct, frozen=True):
    box: Box
    label: str
    chance: float


class Suggestion(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A legal move: either `hold`, the faces to keep, or `box` with the `points` that it would get."""

    hold: Faces | None = None
    box: Box | None = None
    label: str | None = None  # the box's
    points: int | None = None
    expected: float
    chance: float | None = None  # only when playing to win
    parts: Parts
    brief: str  # "Keep the blacks"
    action: str  # "Keep 6-6-1-1"
    reason: str  # "Keep 6-6-1-1: a Flush 56% of the time"
    why: str  # why the best move beats this one; of the best, why it beats the next
    odds: tuple[Odds, ...]
    cost: float  # in expected points, against the move with the best average
    cost_text: str  # against the best move
    toss_up: bool  # as good as the best move
    slip: bool  # so much worse that a teacher would speak up

    @property
    def move(self) -> Box | Faces:
        return self.box or self.hold or ()


class Advice(msgspec.Struct, frozen=True):
    options: tuple[Suggestion, ...]  # every legal move, best first
    goal: Literal["average", "win"]
    note: str | None  # where playing to win differs from playing for the best average
    held: Suggestion | None = None  # the option for the dice that are tapped as held

    def option_for(self, move: Box | Faces | None) -> Suggestion | None:
        return next((option for option in self.options if option.move == move), None)

    def holding(self, faces: Faces) -> "Advice":
        """Dice are tapped one by one, so what is on the way to a fair hold is no slip yet."""
        held = self.option_for(ascending(faces)) if faces else None
        if held and any(each.hold and not each.slip and is_among(faces, each.hold) for each in self.options):
            held = msgspec.structs.replace(held, slip=False)
        return msgspec.structs.replace(self, held=held)


class Slip(msgspec.Struct, frozen=True):
    """A costly move, noticed just after it was made."""

    player: int
    text: str
    played: Suggestion  # its `why` says why the other was better
    better: Suggestion
    roll: int  # which roll the dice were judged as: a turn's only roll, if tapped in, counts as its last


def advise(solution: Solution, game: Game, best: int | None = None, chances: bool = True) -> Advice:
    """For the dice that are shown. `best` is the total to beat for someone who plays alone."""
    goal = Goal("win" if len(game.contenders) > 1 else f"beat your best of {best}", chances)
    return put_into_words(solution, rank_at_table(solution, game, best), goal)


def slip_in(solution: Solution, step: Step, best: int | None, chances: bool) -> Slip | None:
    """In the box that this step filled, or in the hold that led to its roll."""
    game = step.before
    if not (choice := _choice_in(step)):
        return None
    roll, move = choice
    advice = advise(solution, game.showing(roll), best, chances)
    played, better = advice.option_for(move), advice.options[0]
    if not (played and played.slip):
        return None
    action = better.action[0].lower() + better.action[1:]
    when = f"{game.current.name}, it" if played.box else f"With {spell(roll.faces)}, it"
    return Slip(game.current.id, f"{when} was better to {action}.", played, better, roll.number)


def _choice_in(step: Step) -> tuple[TurnRoll, Box | Faces | None] | None:
    if isinstance(step.move, Score) and not isinstance(step.move, Write):
        return roll_scored(step.before), step.move.box
    if isinstance(step.move, Roll) and step.before.rolls:
        earlier, latest = step.after.rolls[-2:]
        return earlier, latest.hold_from(earlier)
    return None


def put_into_words(solution: Solution, ranking: Ranking, goal: Goal) -> Advice:
    card, roll, first = ranking.position.card, ranking.position.roll, ranking.options[0]
    each_outlook = outlooks(solution, ranking)
    hoped_for = hoped_hands(ranking, np.array([each.last_rolls for each in each_outlook]))
    hands = [[] if option.box else own for option, own in zip(ranking.options, hoped_for, strict=True)]
    sides = [
        Side(card, outlook, worth_naming(own), chance)
        for outlook, own, chance in zip(each_outlook, hands, shown_chances(ranking.options), strict=True)
    ]
    whys = [why(sides[0], side, goal) for side in sides[1:]]
    whys.insert(0, whys[0] if whys else _no_choice(sides[0]))
    best_average = max(sides, key=lambda side: side.outlook.option.expected)

    def suggestion(side: Side, hands: list[HopedHand], sentence: str) -> Suggestion:
        option = side.outlook.option
        action, reason = capitalized(action_of(option, roll)), _reason(side, goal)
        toss_up = option is not first and _is_toss_up(first, option)
        return Suggestion(
            hold=option.hold,
            box=option.box,
            label=option.box.label if option.box else None,
            points=option.points,
            expected=round(option.expected, POINT_DIGITS),
            chance=side.chance,
            parts=_rounded(side),
            brief=brief_of(option, ranking.position.faces),
            action=action,
            reason=f"{action}: {reason}" if reason else action,
            why=sentence,
            odds=tuple(
                Odds(hand.box, hand.label, round(hand.chance, CHANCE_DIGITS))
                for hand in hands
                if hand.chance < 1
            ),
            cost=round(best_average.outlook.option.expected - option.expected, POINT_DIGITS),
            cost_text="A toss-up" if toss_up else _cost_text(first, option, goal),
            toss_up=toss_up,
            slip=_is_slip(first, option),
        )

    return Advice(
        tuple(map(suggestion, sides, hands, whys)),
        "average" if first.chance is None else "win",
        _note(sides[0], best_average, roll, goal),
    )


def _rounded(side: Side) -> Parts:
    """The last part takes up the rounding, so that they still add up."""
    parts, expected = side.outlook.parts, round(side.outlook.option.expected, POINT_DIGITS)
    now, bonus = round(parts.now, POINT_DIGITS), round(parts.bonus, POINT_DIGITS)
    later = round(expected - sum(side.card.boxes.values()) - now - bonus, POINT_DIGITS)
    return Parts(now, bonus, later if parts.later else 0.0)


def _no_choice(side: Side) -> str:
    is_last = len(side.card.open_boxes) == 1
    return f"{side.card.fillable[0].label} is {'the only box left' if is_last else 'next on the card'}."


def _reason(side: Side, goal: Goal) -> str | None:
    """What the move is for. Of a box, only what its points do not say for themselves."""
    if side.box:
        if side.chance == 1:
            return f"that is {'' if side.points else 'still '}sure to {goal.words}"
        if not side.box.face:
            return None
        before, after = side.card.bonus, side.card_after.bonus
        return (
            f"that {'raises the bonus to' if before else 'earns the bonus of'} {after}"
            if after > before
            else None
        )
    if not side.hands:
        return "this turn would end in a zero"
    first, *second = side.hands
    if first.chance == 1:
        return f"{first.average:.0f} in {first.box.label} on average"
    rest = "".join(f", {hand.label} {percent(hand.chance)}" for hand in second)
    return f"{first.label} {percent(first.chance)} of the time{rest}"


def _is_toss_up(first: RankedMove, option: RankedMove) -> bool:
    if first.chance and option.chance is not None and first.chance != option.chance:
        return first.chance - option.chance < TOSS_UP_CHANCE * min(first.chance, 1 - first.chance)
    return first.expected - option.expected < TOSS_UP_POINTS


def _is_slip(first: RankedMove, option: RankedMove) -> bool:
    lost_chance = (first.chance or 0) - (option.chance or 0)
    return lost_chance > SLIP_CHANCE or first.expected - option.expected > SLIP_POINTS


def _cost_text(first: RankedMove, option: RankedMove, goal: Goal) -> str:
    if option is first:
        return "Best"
    if gap := (first.chance or 0) - (option.chance or 0):
        by = f"{percent(gap)} " if goal.quotes_chances and gap < 1 else ""
        return capitalized(f"{by}less chance to {goal.words}")
    return f"Costs {counted(first.expected - option.expected, 'point')}"


def _note(first: Side, best_average: Side, roll: int, goal: Goal) -> str | None:
    to_win, for_points = first.outlook.option, best_average.outlook.option
    if for_points.expected - to_win.expected < SAME_POINTS:
        return None
    chance, otherwise = percent(first.chance or 0), percent(best_average.chance or 0)
    odds = f"{chance} against {otherwise}" if chance != otherwise else "by a whisker"
    return (
        f"For the best chance to {goal.words}, {action_of(to_win, roll)}"
        f"{f' ({odds})' if goal.quotes_chances else ''}. For the best average, {action_of(for_points, roll)}."
    )

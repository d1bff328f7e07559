"""Ranked moves put into words: what each is going for, and what it costs."""

from dataclasses import dataclass
from typing import Any

from kismet_table.engine.coach.hoped_hands import Aim, aims_by_hold
from kismet_table.engine.coach.wording import capitalized, counted, keeping, percent, scoring
from kismet_table.engine.game.dice import ROLLS_PER_TURN
from kismet_table.engine.solver.ranking import CHANCE_DIGITS, POINT_DIGITS, Option, Ranking

TOSS_UP_POINTS = 0.3
TOSS_UP_CHANCE = 0.01  # of the smaller of the chances to win and to lose: near the ends, every bit matters
SAME_POINTS = 0.005  # closer than this is rounding
SECOND_AIM = 0.6  # a second aim is mentioned if it counts for this much of the first
LONG_SHOT = 0.1


@dataclass(frozen=True, slots=True)
class Suggestion:
    option: Option
    action: str  # "Keep 6-6-1-1"
    reason: str  # "Keep 6-6-1-1: a Flush 56% of the time"
    aims: tuple[Aim, ...]
    cost: float  # in expected points, against the move with the best average
    cost_text: str  # against the first suggestion
    toss_up: bool  # as good as the first suggestion

    def as_json(self) -> dict[str, Any]:
        odds = [
            {"box": str(aim.box), "label": aim.label, "chance": round(aim.chance, CHANCE_DIGITS)}
            for aim in self.aims
            if aim.chance < 1
        ]
        return self.option.as_json() | {
            "action": self.action,
            "reason": self.reason,
            "odds": odds,
            "cost": round(self.cost, POINT_DIGITS),
            "cost_text": self.cost_text,
            "toss_up": self.toss_up,
        }


@dataclass(frozen=True, slots=True)
class Advice:
    options: tuple[Suggestion, ...]  # every legal move, best first
    note: str | None  # where playing to win differs from playing for the best average

    def as_json(self) -> dict[str, Any]:
        return {
            "options": [suggestion.as_json() for suggestion in self.options],
            "goal": "average" if self.options[0].option.chance is None else "win",
            "note": self.note,
        }


def put_into_words(ranking: Ranking, goal: str = "win") -> Advice:
    """`goal` is what the chances, if there are any, are chances to do: "win", "beat 300"."""
    aims = aims_by_hold(ranking)
    roll, first = ranking.position.roll, ranking.options[0]
    best_average = max(ranking.options, key=lambda option: option.expected)

    def suggestion(option: Option) -> Suggestion:
        action = capitalized(action_of(option, roll))
        own_aims = () if option.hold is None else tuple(aims[option.hold])
        reason = _reason_to_score(ranking, option) if option.hold is None else _reason_to_hold(own_aims)
        cost = best_average.expected - option.expected
        toss_up = option is not first and _is_toss_up(first, option)
        cost_text = "A toss-up" if toss_up else _cost_text(first, option, goal)
        sentence = f"{action}: {reason}" if reason else action
        return Suggestion(option, action, sentence, own_aims, cost, cost_text, toss_up)

    return Advice(tuple(map(suggestion, ranking.options)), _note(first, best_average, roll, goal))


def action_of(option: Option, roll: int) -> str:
    if option.box is None:
        return keeping(option.hold or ())
    stop = "stop and " if roll < ROLLS_PER_TURN else ""
    return stop + scoring(option.box, option.points or 0)


def _reason_to_hold(aims: tuple[Aim, ...]) -> str:
    if not aims:
        return "this turn would end in a zero"
    first, *others = aims
    if first.chance == 1:
        return f"{first.average:.0f} in {first.box.label} on average"
    second = next((aim for aim in others if _is_worth_adding(aim, first)), None)
    if second is None:
        return f"{first.label} {percent(first.chance)} of the time"
    likelier, rarer = sorted((first, second), key=lambda aim: -aim.chance)
    return f"{likelier.label} {percent(likelier.chance)} of the time, {rarer.label} {percent(rarer.chance)}"


def _is_worth_adding(aim: Aim, first: Aim) -> bool:
    """A long shot alone would make a good hold sound like a gamble."""
    steadies = first.chance < LONG_SHOT and aim.chance > first.chance
    return aim.chance < 1 and (steadies or aim.share >= SECOND_AIM * first.share)


def _reason_to_score(ranking: Ranking, option: Option) -> str | None:
    """Only what the box and its points do not say for themselves."""
    card, points = ranking.position.card, option.points or 0
    scored = card.written(option.box, points) if option.box else card
    if scored.bonus > card.bonus:
        return f"that {'raises the bonus to' if card.bonus else 'earns the bonus of'} {scored.bonus}"
    rivals = [other for other in ranking.options if other.box and other is not option]
    if option is not ranking.options[0] or not rivals:
        return None
    richest = max(rivals, key=lambda other: other.points or 0)
    if richest.box and (richest.points or 0) > points:
        return f"that saves {richest.box.label} for a better roll"
    return None if points else "it is the box that you will miss least"


def _is_toss_up(first: Option, option: Option) -> bool:
    if first.chance and option.chance is not None and first.chance != option.chance:
        return first.chance - option.chance < TOSS_UP_CHANCE * min(first.chance, 1 - first.chance)
    return first.expected - option.expected < TOSS_UP_POINTS


def _cost_text(first: Option, option: Option, goal: str) -> str:
    if option is first:
        return "Best"
    if gap := (first.chance or 0) - (option.chance or 0):
        return capitalized(f"{percent(gap)} less chance to {goal}")
    return f"Costs {counted(first.expected - option.expected, 'point')}"


def _note(first: Option, best_average: Option, roll: int, goal: str) -> str | None:
    if best_average.expected - first.expected < SAME_POINTS:
        return None
    chance, otherwise = percent(first.chance or 0), percent(best_average.chance or 0)
    odds = f"{chance} against {otherwise}" if chance != otherwise else "by a whisker"
    return (
        f"For the best chance to {goal}, {action_of(first, roll)} ({odds}). "
        f"For the best average, {action_of(best_average, roll)}."
    )

"""What has just happened that the table should hear or cheer: a roll, a Kismet, a bonus, a new leader."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from kismet_table.engine.game.game import Game
from kismet_table.engine.game.log import Log, Step
from kismet_table.engine.game.moves import Correct, Roll, Score, Undo, Write
from kismet_table.engine.game.player import Player
from kismet_table.engine.game.rules import is_kismet

RECENT_ENTRIES = 8  # more than one move adds: a box, and the throws that waited for it
SETTLING_ROUNDS = 3  # until then, a lead says more about the boxes that were picked than about the game


class Moment(Struct, frozen=True):
    id: int  # rises through a game, and is shared by the moments of one move
    kind: Literal["roll", "kismet", "bonus", "leader"]
    player: int
    text: str


def moments(log: Log) -> list[Moment]:
    """Oldest first, and none from before an undo, which must not bring a celebration back."""
    latest = range(len(log.entries))[-RECENT_ENTRIES:]
    since = max((place for place in latest if isinstance(log.entries[place], Undo)), default=latest[0])
    recent = [place for place, step in enumerate(log.steps) if step.position >= since]
    return [moment for place in recent for moment in _of_last(log.steps[: place + 1])]


def _of_last(steps: Sequence[Step]) -> Iterator[Moment]:
    last = steps[-1]
    position, move, mover, after = last.position, last.move, last.before.current, last.after
    if isinstance(move, Roll):
        yield Moment(position, "roll", mover.id, f"Roll {after.roll}")
    if _makes_five_alike(last):
        yield Moment(position, "kismet", mover.id, "Kismet!")
    if not isinstance(move, Score):
        return
    if (bonus := after.player(mover.id).card.bonus) > mover.card.bonus:
        yield Moment(position, "bonus", mover.id, f"{mover.name} earns the {bonus} bonus!")
    if (leader := _leader_of_round(after)) and not after.over and len(leader.card.boxes) > SETTLING_ROUNDS:
        earlier = (_leader_of_round(step.before) for step in reversed(steps))
        if next((each.id for each in earlier if each), None) != leader.id:
            yield Moment(position, "leader", leader.id, f"{leader.name} takes the lead!")


def _makes_five_alike(step: Step) -> bool:
    if isinstance(step.move, Write):
        return step.move.five_alike and not is_kismet(step.before.faces)
    shown = isinstance(step.move, Roll | Correct)
    return shown and is_kismet(step.after.faces) and step.after.faces != step.before.faces


def _leader_of_round(game: Game) -> Player | None:
    """Only once all have had as many turns: in between, the lead passes to whoever played last."""
    if len(game.contenders) < 2 or len({len(each.card.boxes) for each in game.contenders}) > 1:
        return None
    first, second, *_ = sorted(game.contenders, key=lambda each: -each.card.total)
    return first if first.card.total > second.card.total else None

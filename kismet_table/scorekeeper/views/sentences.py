"""What happened, in words: moves, to show beside Undo and to be spoken."""

from collections.abc import Sequence
from typing import assert_never

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import spell
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.log import Step
from kismet_table.engine.game.moves import (
    Correct,
    Edit,
    Finish,
    GiveTurn,
    Join,
    Leave,
    Refill,
    Rename,
    Return,
    Roll,
    Score,
    SetRollCount,
    TakeBack,
)
from kismet_table.engine.game.player import Player


def describe(step: Step) -> str:
    before = step.before
    name = before.current.name
    match step.move:
        case Roll(faces):
            return f"{name} rolled {spell(faces)}."
        case Correct(faces):
            return f"{name}'s dice were corrected to {spell(faces)}."
        case SetRollCount(count):
            return f"This became {name}'s roll {count}."
        case TakeBack():
            return f"{name}'s {spell(before.faces)} was taken back."
        case Score(box, points, zeroed):
            scored = f"{name} scored {points} in {box.label}."
            return f"{scored} {penalty(before, step.move)}" if zeroed else scored
        case Edit(player_id, box, points):
            player = before.player(player_id)
            return f"{player.name}'s {box.label} changed from {player.card.boxes[box]} to {points}."
        case Refill():
            return _refill(before.player(step.move.player), step.move)
        case Join(_, latecomer):
            return f"{latecomer} joined the game."
        case Finish():
            return "The game was finished early."
        case Rename(player_id, new_name):
            return f"{before.player(player_id).name} is now called {new_name}."
        case Leave(player_id):
            return f"{before.player(player_id).name} left the game."
        case Return(player_id):
            return f"{before.player(player_id).name} came back."
        case GiveTurn(player_id):
            return f"The turn went to {before.player(player_id).name}."
        case _:
            assert_never(step.move)


def penalty(game: Game, score: Score) -> str:
    losers = [game.player(zero.player).name for zero in score.zeroed]
    lost = f"{listing(losers)} {'loses' if len(losers) == 1 else 'lose'} a turn"
    return f"A further Kismet! {lost}" + (f", and {game.current.name} goes again." if score.again else ".")


def leaving(player: Player, leads: bool) -> str:
    if not player.card.is_full:
        return f"{player.name}'s card stays as it is, but takes no more turns and cannot win."
    lead = ", in the lead" if leads else ""
    return (
        f"{player.name}'s card is full, with {player.card.total}{lead}. Leaving gives up any win, "
        "and the game will not count in their record. They can go home without leaving the game."
    )


def games(count: int) -> str:
    return f"{count:,} game{'' if count == 1 else 's'}"


def turn_in(player: Player, box: Box) -> str:
    """By its dice, or by its points where it has none."""
    faces = player.turn_in(box).faces
    return spell(faces) if faces else str(player.card.boxes[box])


def _refill(player: Player, refill: Refill) -> str:
    box, to, faces = refill.box, refill.to, turn_in(player, refill.box)
    moved = f"{player.name}'s {faces} moved from {box.label} to {to.label}, for {refill.points}"
    if refill.swapped is None:
        return f"{moved}."
    return f"{moved}, and {turn_in(player, to)} the other way, for {refill.swapped}."


def listing(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]

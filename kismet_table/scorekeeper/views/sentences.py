"""Moves in words, to show beside Undo and to be spoken."""

from collections.abc import Sequence
from typing import assert_never

from kismet_table.engine.game.dice import spell
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.log import Step
from kismet_table.engine.game.moves import (
    Correct,
    Edit,
    GiveTurn,
    Leave,
    Rename,
    Roll,
    Score,
    SetRollCount,
    TakeBack,
)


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
        case Rename(player_id, new_name):
            return f"{before.player(player_id).name} is now called {new_name}."
        case Leave(player_id):
            return f"{before.player(player_id).name} left the game."
        case GiveTurn(player_id):
            return f"The turn went to {before.player(player_id).name}."
        case _:
            assert_never(step.move)


def penalty(game: Game, score: Score) -> str:
    losers = [game.player(zero.player).name for zero in score.zeroed]
    lost = f"{_listing(losers)} {'loses' if len(losers) == 1 else 'lose'} a turn"
    return f"A further Kismet! {lost}" + (f", and {game.current.name} goes again." if score.again else ".")


def _listing(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]

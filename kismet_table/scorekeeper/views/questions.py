"""The open question and the waiting throws, each answer with the move that gives it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from kismet_table.engine.game.dice import Faces, spell
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.throw import problems
from kismet_table.scorekeeper.playing.guessing import best_guess, corrections, runners_up
from kismet_table.scorekeeper.playing.pending import Queued
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.playing.taps import Answer, Discard, Dismiss, PassOn, Recount, Tap


class Choice(Struct, frozen=True):
    label: str
    move: Tap
    faces: Faces | None = None


class GuessedDie(Struct, frozen=True):
    face: int
    guessed: bool  # it was not seen at all
    doubted: bool  # it was seen, and is what the question is about
    others: list[int]


class Question(Struct, frozen=True):
    id: int
    kind: Literal["unsure", "disagree", "count"]
    text: str
    reasons: Sequence[str]
    choices: list[Choice]
    dice: Sequence[GuessedDie] = ()


class Waiting(Struct, frozen=True):
    faces: Faces
    text: str
    move: Discard


def question_view(play: Play) -> Question | None:
    """One question at a time, the one that holds up the game first."""
    if asked := play.asked:
        refusals = _refusals(play.game, asked)
        return _disagreement(play, asked, refusals) if asked.rival else _unsure(play, asked, refusals)
    if play.pending.disputed:
        return _disagreement(play, play.pending.disputed, [])
    if play.pending.skipped and play.game.can_roll:
        return _count(play.game, play.pending.skipped)
    return None


def waiting_view(play: Play) -> list[Waiting]:
    if play.game.over:
        return []
    return [
        Waiting(each.throw.faces, _awaited(play), Discard(each.id))
        for each in play.pending.queue
        if each is not play.asked
    ]


def pass_on_label(game: Game) -> str:
    if game.next_player and game.next_player.id != game.current.id:
        return f"That was {game.next_player.name}'s throw"
    return "That was next turn's throw"


def _awaited(play: Play) -> str:
    game, following = play.game, play.game.next_player
    if play.asked:
        return "Waiting for an answer"
    if following and following.id != game.current.id:
        return f"Waiting for {following.name}"
    return "No turn is left for this throw" if game.rolls and not following else "Waiting for the next turn"


def _unsure(play: Play, asked: Queued, refusals: list[Choice]) -> Question:
    throw = asked.throw
    guess = best_guess(play, throw)
    dice = [
        GuessedDie(face, die >= len(throw.faces), die in throw.doubted, corrections(face, runner_up))
        for die, (face, runner_up) in enumerate(zip(guess, runners_up(throw), strict=True))
    ]
    text = f"Is this {play.game.current.name}'s roll?"
    return Question(
        asked.id, "unsure", text, problems(throw), [_answer(asked, "Yes", guess), *refusals], dice
    )


def _disagreement(play: Play, queued: Queued, refusals: list[Choice]) -> Question:
    readings = sorted(filter(None, (queued.throw, queued.rival)), key=lambda throw: not throw.sure)
    choices = [_answer(queued, f"The {each.source}'s", best_guess(play, each)) for each in readings]
    reasons = [f"The {each.source} read {spell(each.faces)}." for each in readings]
    text = "The camera and the tray disagree. Which dice are right?"
    return Question(queued.id, "disagree", text, reasons, choices + refusals)


def _count(game: Game, skipped: Queued) -> Question:
    choices = [
        Choice(f"Yes, this is roll {game.roll + 1}", Recount(game.roll + 1)),
        Choice(f"No, this is roll {game.roll}", Dismiss(skipped.id)),
    ]
    reasons = [f"It looked like {spell(skipped.throw.faces)}, but nobody confirmed it."]
    return Question(skipped.id, "count", "Did the earlier throw count as a roll?", reasons, choices)


def _refusals(game: Game, asked: Queued) -> list[Choice]:
    not_a_throw = Choice("Not a throw", Dismiss(asked.id))
    if game.next_player is None:
        return [not_a_throw]
    return [not_a_throw, Choice(pass_on_label(game), PassOn(asked.id))]


def _answer(about: Queued, label: str, faces: Faces) -> Choice:
    return Choice(label, Answer(about.id, faces), faces)

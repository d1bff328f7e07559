"""The open question and the waiting throws, each answer with the move that gives it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from kismet_table.engine.game.dice import Faces, ascending, spell
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.throw import Throw, problems
from kismet_table.scorekeeper.playing.guessing import best_guess, corrections, runners_up
from kismet_table.scorekeeper.playing.pending import Queued
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.playing.taps import Answer, Discard, Dismiss, PassOn, Tap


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
    kind: Literal["unsure", "disagree"]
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
        others = _other_answers(play, asked)
        if asked.rival:
            return _disagreement(play, asked, others)
        which = "roll" if play.game.can_roll else "third roll"
        return _unsure(play, asked, asked.throw, f"Is this {play.game.current.name}'s {which}?", others)
    if (disputed := play.pending.disputed) and disputed.rival:
        if disputed.rival.source is not disputed.throw.source:
            return _disagreement(play, disputed, [])
        differs = ascending(best_guess(play, disputed.rival)) != ascending(play.game.faces)
        as_shown = [Choice(f"No, it is {spell(play.game.faces)}", Dismiss(disputed.id))] * differs
        return _unsure(
            play, disputed, disputed.rival, f"Are these {play.game.current.name}'s dice?", as_shown
        )
    return None


def waiting_view(play: Play) -> list[Waiting]:
    if play.game.over:
        return []
    return [
        Waiting(each.throw.faces, _awaited(play, each), Discard(each.id))
        for each in play.pending.queue
        if each is not play.asked
    ]


def pass_on_label(game: Game) -> str:
    if opponent := game.next_opponent:
        return f"That was {opponent.name}'s throw"
    return "That was next turn's throw"


def _awaited(play: Play, queued: Queued) -> str:
    game, following = play.game, play.game.next_player
    if queued.is_unfinished:
        return "Waiting for the other dice"
    if play.asked:
        return "Waiting for an answer"
    if following and following.id != game.current.id:
        return f"Waiting for {following.name}"
    return "No turn is left for this throw" if game.rolls and not following else "Waiting for the next turn"


def _unsure(play: Play, asked: Queued, throw: Throw, text: str, refusals: list[Choice]) -> Question:
    guess = best_guess(play, throw)
    dice = [
        GuessedDie(face, die >= len(throw.faces), die in throw.doubted, corrections(face, runner_up))
        for die, (face, runner_up) in enumerate(zip(guess, runners_up(throw), strict=True))
    ]
    return Question(
        asked.id, "unsure", text, problems(throw), [_answer(asked, "Yes", guess), *refusals], dice
    )


def _disagreement(play: Play, queued: Queued, refusals: list[Choice]) -> Question:
    readings = sorted(filter(None, (queued.throw, queued.rival)), key=lambda throw: not throw.sure)
    choices = [_answer(queued, f"The {each.source}'s", best_guess(play, each)) for each in readings]
    reasons = [f"The {each.source} read {spell(each.faces)}." for each in readings]
    text = "The camera and the tray disagree. Which dice are right?"
    return Question(queued.id, "disagree", text, reasons, choices + refusals)


def _other_answers(play: Play, asked: Queued) -> list[Choice]:
    game, faces = play.game, best_guess(play, asked.throw)
    choices = [Choice("Not a throw", Dismiss(asked.id))]
    if game.rolls and {Doubt.MAYBE_MOVED, Doubt.UNWATCHED} & set(asked.throw.doubts):
        return [
            *choices,
            Choice("Same roll, with these dice", Answer(asked.id, faces, same_roll=True), faces),
        ]
    return [*choices, Choice(pass_on_label(game), PassOn(asked.id))] if game.next_player else choices


def _answer(about: Queued, label: str, faces: Faces) -> Choice:
    return Choice(label, Answer(about.id, faces), faces)

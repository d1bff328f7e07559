"""What the coach says beside the advice: what a last turn needs, a slip, and what the computers are doing."""

from itertools import takewhile

import msgspec

from kismet_table.engine.coach.advice import Slip
from kismet_table.engine.coach.race import Needs, needs
from kismet_table.engine.game.dice import spell
from kismet_table.engine.game.moves import Score
from kismet_table.scorekeeper.analysis import Analysis
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.views.sentences import describe


class CoachView(msgspec.Struct, frozen=True):
    shows_chances: bool
    needs: Needs | None = None
    slip: Slip | None = None
    computer: str | None = None  # what it is doing, during its turn
    computer_scored: str | None = None  # since a person last moved


def coach_view(play: Play, analysis: Analysis) -> CoachView:
    game = play.game
    theirs = takewhile(lambda step: step.before.current.computer, reversed(play.log.steps))
    scores = [describe(step) for step in theirs if isinstance(step.move, Score)]
    return CoachView(
        analysis.shows_chances,
        needs(game, analysis.best),
        analysis.slip,
        _doing(play) if game.current.computer and not game.over else None,
        scores[0] if scores else None,
    )


def _doing(play: Play) -> str:
    name = play.game.current.name
    if play.held_faces:
        return f"{name} keeps {spell(play.held_faces)}."
    return f"{name} is thinking…" if play.game.rolls else f"{name} picks up the dice."

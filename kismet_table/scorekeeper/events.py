"""What the table tells its listeners, once a change is saved."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec import Struct

from kismet_table.engine.game import moves
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import Faces
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.log import Step
from kismet_table.engine.game.rules import is_kismet
from kismet_table.engine.game.throw import Source, Throw
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.playing.taps import Answer, Tap, TapIn
from kismet_table.scorekeeper.storage.saved import SavedGame
from kismet_table.scorekeeper.views.questions import question_view
from kismet_table.scorekeeper.views.sentences import describe


class Rolled(Struct, frozen=True, tag="roll"):
    player: int
    name: str
    roll: int
    faces: Faces
    source: Source
    kismet: bool  # five alike


class Asked(Struct, frozen=True, tag="question"):
    id: int
    kind: str
    text: str


class Scored(Struct, frozen=True, tag="score"):
    player: int
    name: str
    faces: Faces
    kismet: bool
    box: Box
    points: int
    total: int


class TurnBegan(Struct, frozen=True, tag="turn"):
    player: int
    name: str


class Undone(Struct, frozen=True, tag="undo"):
    text: str  # what was taken back


class Over(Struct, frozen=True, tag="over"):
    winners: list[str]
    total: int


Happening = Rolled | Asked | Scored | TurnBegan | Undone | Over


@dataclass(frozen=True, slots=True)
class Changed:
    """One saved change to the game on the table."""

    before: SavedGame | None
    after: SavedGame
    tap: Tap | None = None  # that made it

    @property
    def earlier(self) -> Play | None:
        """The same game before the change. None if it has just begun, or been resumed."""
        return self.before.play if self.before and self.before.id == self.after.id else None

    @property
    def confirmed(self) -> Throw | None:
        """An unsure throw that the players found to be just as it was read."""
        if not (isinstance(self.tap, Answer | TapIn) and self.earlier and (asked := self.earlier.asked)):
            return None
        as_read = sorted(self.tap.faces) == sorted(asked.throw.faces)
        return asked.throw if as_read and asked not in self.after.play.pending.queue else None

    @property
    def ends_a_persons_turn(self) -> bool:
        if self.earlier is None:
            return True
        before, after = self.earlier.game, self.after.play.game
        filled = len(after.current.card.boxes) != len(before.current.card.boxes)
        return not before.current.computer and (after.turn != before.turn or filled)

    @property
    def happenings(self) -> list[Happening]:
        play, earlier = self.after.play, self.earlier
        found: list[Happening] = []
        if earlier is None:
            found += [] if play.game.over else [_turn(play.game)]
        elif len(play.log.steps) < len(earlier.log.steps) and earlier.last_move:
            found.append(Undone(describe(earlier.last_move[0])))
            found += [] if play.game.over or play.game.turn == earlier.game.turn else [_turn(play.game)]
        else:
            # A roll that is only written again, with its hold, adds no step.
            found += (each for step in play.log.steps[len(earlier.log.steps) :] for each in _of_step(step))
        question, was_open = question_view(play), earlier and question_view(earlier)
        if question and not (was_open and (was_open.id, was_open.kind) == (question.id, question.kind)):
            found.append(Asked(question.id, question.kind, question.text))
        return found


def _of_step(step: Step) -> Iterator[Happening]:
    before, after, player = step.before, step.after, step.before.current
    match step.move:
        case moves.Roll(faces, _, source):
            yield Rolled(player.id, player.name, after.roll, faces, source, is_kismet(faces))
        case moves.Score(box, points):
            scorer = after.player(player.id)
            turn = scorer.turns[-1]
            yield Scored(player.id, player.name, turn.faces, turn.five_alike, box, points, scorer.card.total)
    if after.over and not before.over:
        yield Over([each.name for each in after.winners], max(each.card.total for each in after.contenders))
    elif isinstance(step.move, moves.Score) or after.turn != before.turn or before.over > after.over:
        yield _turn(after)


def _turn(game: Game) -> TurnBegan:
    return TurnBegan(game.current.id, game.current.name)

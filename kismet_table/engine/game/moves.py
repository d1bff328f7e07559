"""The entries of a game's log. Each checks its own form; `game` judges whether it is legal.

Saved games hold these as JSON, so no tag or field may change its name or meaning.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import final

from msgspec import Struct, field, structs

from kismet_table.engine.errors import BadInput
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import (
    DICE,
    FACES,
    Faces,
    ascending,
    check_roll,
    check_roll_number,
    is_among,
)
from kismet_table.engine.game.rules import PLAIN, Rules
from kismet_table.engine.game.throw import Source

MAX_PLAYERS = 8

_RUNNERS_UP, _NO_RUNNERS_UP = frozenset({*FACES, None}), (None,) * DICE


class Strength(StrEnum):
    EASY = "easy"
    GOOD = "good"
    PERFECT = "perfect"


class Seat(Struct, frozen=True, omit_defaults=True):
    player: int = field(name="id")  # it outlives a change of name
    name: str
    computer: Strength | None = None
    person: str | None = None  # who this is from game to game


class Zero(Struct, frozen=True):
    """An opponent's box, lost to a further Kismet."""

    player: int
    box: Box


@final
@dataclass(frozen=True, slots=True)
class Start:
    """The first entry of every log, and no other."""

    seats: tuple[Seat, ...]  # in the order of play
    rules: Rules = PLAIN
    first: int = 0  # indexes `seats`
    seed: int | None = None  # of the computers' dice, so that an undo never gives them fresh ones

    def __post_init__(self) -> None:
        if not 1 <= len(self.seats) <= MAX_PLAYERS:
            raise BadInput(f"A game takes 1 to {MAX_PLAYERS} players, not {len(self.seats)}.")
        if len({seat.player for seat in self.seats}) < len(self.seats):
            raise BadInput("A player can take only one seat.")
        if all(seat.computer for seat in self.seats):
            raise BadInput("At least one player must be a person.")
        if self.first not in range(len(self.seats)):
            raise BadInput("The player who starts must be one of the players.")


class Roll(Struct, frozen=True, tag="roll", gc=False):
    faces: Faces  # in the order in which they are shown
    kept: Faces | None = None  # the dice that were not thrown; None is unknown, () is none
    source: Source = Source.TAP
    runners_up: tuple[int | None, ...] = ()  # each die's next likeliest face, or empty
    # Saved only for a photo, whose id is its digest. The camera's pictures end with the process.
    picture: int | None = None

    def __post_init__(self) -> None:
        check_roll(self.faces)
        if self.kept and not is_among(self.kept, self.faces):
            raise BadInput("The kept dice must be among the five that are shown.")
        if self.runners_up and not (len(self.runners_up) == DICE and _RUNNERS_UP.issuperset(self.runners_up)):
            raise BadInput("Give a next likeliest face for all five dice or for none.")

    def keeping(self, kept: Faces) -> "Roll":
        return structs.replace(self, kept=kept)


class Correct(Struct, frozen=True, tag="correct"):
    """The latest roll really shows these faces: a die was misread, or was cocked and thrown again."""

    faces: Faces

    def __post_init__(self) -> None:
        check_roll(self.faces)


class SetRollCount(Struct, frozen=True, tag="set_roll_count"):
    """The dice that are shown are really this roll of the turn."""

    count: int

    def __post_init__(self) -> None:
        check_roll_number(self.count)


class TakeBack(Struct, frozen=True, tag="take_back"):
    """The latest roll was not this player's, so the one before it stands."""


class Score(Struct, frozen=True, tag="score", gc=False):
    """What happened when a box was filled; `Game.scoring` works it out.

    Replaying takes it at its word, so neither an edit nor a fix to the rules rewrites later turns.
    """

    box: Box
    points: int
    zeroed: tuple[Zero, ...] = ()
    again: bool = False  # the same player rolls next


class Write(Score, frozen=True, tag="write"):
    """A box filled with no dice, as on paper; `Game.writing` works it out. The turn's rolls are dropped."""

    five_alike: bool = False


class Edit(Struct, frozen=True, tag="edit"):
    """A filled box is given other points."""

    player: int
    box: Box
    points: int


class Refill(Struct, frozen=True, tag="refill"):
    """The dice that filled `box` go to another. Like a score, it is taken at its word."""

    player: int
    box: Box
    to: Box
    points: int
    swapped: int | None = None  # where `to` was filled too: what its dice now score in `box`


class Join(Struct, frozen=True, tag="join", omit_defaults=True):
    """A latecomer takes the last seat, and is owed the rounds that the others have played."""

    player: int
    name: str
    person: str | None = None


class Finish(Struct, frozen=True, tag="finish"):
    """The game ends with boxes still open."""


class Rename(Struct, frozen=True, tag="rename", omit_defaults=True):
    """The card is somebody else's after all, in this game only."""

    player: int
    name: str
    person: str | None = None


class Leave(Struct, frozen=True, tag="leave"):
    """The player's card stays as it is, takes no more turns or penalties, and cannot win."""

    player: int


class Return(Struct, frozen=True, tag="return"):
    """A player who left takes their card up again, and is owed the rounds that they missed."""

    player: int


class GiveTurn(Struct, frozen=True, tag="give_turn"):
    """This player begins a fresh turn."""

    player: int


@final
class Undo(Struct, frozen=True, tag="undo"):
    """Takes back the latest move that still stands, with all that it caused."""


Move = (
    Roll
    | Correct
    | SetRollCount
    | TakeBack
    | Score
    | Write
    | Edit
    | Refill
    | Join
    | Finish
    | Rename
    | Leave
    | Return
    | GiveTurn
)
Entry = Start | Move | Undo


class TurnRoll(Struct, frozen=True, gc=False):
    number: int  # 1 to 3; a turn may lack a number, where the count was put right
    faces: Faces
    kept: Faces | None  # ascending; None is unknown
    source: Source
    runners_up: tuple[int | None, ...]  # one for each die
    picture: int | None = None

    @classmethod
    def of(cls, roll: Roll, number: int) -> "TurnRoll":
        # A die that the last player left lying is not a hold.
        kept = () if number == 1 else roll.kept and ascending(roll.kept)
        return cls(number, roll.faces, kept, roll.source, roll.runners_up or _NO_RUNNERS_UP, roll.picture)

    def corrected(self, faces: Faces) -> "TurnRoll":
        """A changed die offers its old face first, and a changed keeper puts the hold in doubt."""
        runners_up = tuple(
            runner_up if old == new else old
            for old, new, runner_up in zip(self.faces, faces, self.runners_up, strict=True)
        )
        hold_stands = self.kept is not None and is_among(self.kept, faces)
        return structs.replace(
            self, faces=faces, kept=self.kept if hold_stands else None, runners_up=runners_up
        )

    def renumbered(self, number: int) -> "TurnRoll":
        return structs.replace(self, number=number, kept=() if number == 1 else None)

    def hold_from(self, earlier: "TurnRoll") -> Faces | None:
        """The hold that led from the earlier roll to this one, if it was seen and fits both."""
        if self.number != earlier.number + 1 or self.kept is None:
            return None
        return self.kept if len(self.kept) < DICE and is_among(self.kept, earlier.faces) else None

"""What a player has in front of them when they must choose."""

from dataclasses import dataclass

from engine.card import Card
from engine.dice import ROLLS_PER_TURN, Faces, check_roll, check_roll_number, holds_of
from engine.errors import IllegalMove


@dataclass(frozen=True, slots=True)
class Position:
    card: Card
    faces: Faces
    roll: int

    def __post_init__(self) -> None:
        check_roll(self.faces)
        check_roll_number(self.roll)
        if self.card.is_full:
            raise IllegalMove("That card is full, so there is no move left.")

    @property
    def holds(self) -> list[Faces]:
        return holds_of(self.faces) if self.roll < ROLLS_PER_TURN else []

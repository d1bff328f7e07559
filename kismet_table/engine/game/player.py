"""One player in a game: their card, and the turns that filled it."""

from msgspec import Struct
from msgspec.structs import replace

from kismet_table.engine.errors import BadInput, IllegalMove
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.dice import Faces
from kismet_table.engine.game.moves import Edit, Refill, Strength, TurnRoll
from kismet_table.engine.game.rules import HouseRule


class ScoredTurn(Struct, frozen=True, gc=False):
    number: int  # among all players' turns, from 0
    rolls: tuple[TurnRoll, ...]  # none, where its points were written as on paper
    box: Box  # where its dice stand now
    penalized: bool = False  # it was a further Kismet, and cost the others a turn
    five_alike: bool = False

    @property
    def faces(self) -> Faces:
        return self.rolls[-1].faces if self.rolls else ()


class Player(Struct, frozen=True, gc=False):
    id: int
    name: str
    card: Card
    left: bool = False
    zeroed: frozenset[Box] = frozenset()  # by an opponent's further Kismet
    edited: frozenset[Box] = frozenset()
    computer: Strength | None = None
    turns: tuple[ScoredTurn, ...] = ()
    missed: int = 0  # the turns that a latecomer is still owed
    person: str | None = None  # who this is from game to game; a computer is nobody

    @property
    def has_turns(self) -> bool:
        return not (self.left or self.card.is_full)

    def turn_in(self, box: Box) -> ScoredTurn:
        self._check_filled(box)
        for turn in self.turns:
            if turn.box is box:
                return turn
        raise IllegalMove(
            f"{self.name}'s {box.label} was lost to a further Kismet, so it has no dice to move."
        )

    def refilling(self, box: Box, to: Box, *, swap: bool = False, points: int | None = None) -> Refill:
        """The entry that moves the turn in `box` to an open box, or swaps it with the one in a filled box.

        A turn with no dice scores the `points` given, or else keeps its own where they fit.
        """
        turn = self.turn_in(box)
        if points is not None:
            if turn.rolls:
                raise BadInput("That turn has dice, and they decide its points.")
            self.card.rules.check_points(to, points)
        if HouseRule.DOWN_THE_CARD in self.card.rules:
            raise IllegalMove("This game goes down the card, so each turn stays in its box.")
        if to is box:
            raise IllegalMove(f"Those dice are in {box.label} already.")
        if not swap:
            self.card.check_open(to)
        moved = {turn.number: to} | ({self.turn_in(to).number: box} if swap else {})
        back = self._points(self.turn_in(to), moved) if swap else None
        return Refill(self.id, box, to, self._points(turn, moved) if points is None else points, back)

    def refilled(self, refill: Refill) -> "Player":
        self.turn_in(refill.box)
        if refill.swapped is None:
            self.card.check_open(refill.to)
            card, edited = self.card.rubbed_out(refill.box), self.edited - {refill.box}
        else:
            self.turn_in(refill.to)
            card, edited = self.card.written(refill.box, refill.swapped), self.edited | {refill.box}
        other = {refill.box: refill.to, refill.to: refill.box}
        turns = tuple(
            replace(turn, box=other[turn.box]) if turn.box in other else turn for turn in self.turns
        )
        return replace(
            self, card=card.written(refill.to, refill.points), edited=edited | {refill.to}, turns=turns
        )

    def zeroed_in(self, box: Box) -> "Player":
        self.card.check_open(box)
        return replace(self, card=self.card.written(box, 0), zeroed=self.zeroed | {box})

    def edited_by(self, edit: Edit) -> "Player":
        self.card.rules.check_points(edit.box, edit.points)
        self._check_filled(edit.box)
        return replace(self, card=self.card.written(edit.box, edit.points), edited=self.edited | {edit.box})

    def _points(self, turn: ScoredTurn, moved: dict[int, Box]) -> int:
        """Five alike is a joker only if an earlier turn stands in the Kismet box, with points."""
        rules = self.card.rules
        if not turn.rolls:
            written = self.card.boxes[turn.box]
            return written if written in rules.possible_points(moved[turn.number]) else 0
        kismet_scored = any(
            each.five_alike if each.number in moved else self.card.kismet_scored
            for each in self.turns
            if each.number < turn.number and moved.get(each.number, each.box) is Box.KISMET
        )
        return rules.points(moved[turn.number], turn.faces, kismet_scored=kismet_scored)

    def _check_filled(self, box: Box) -> None:
        if box not in self.card.boxes:
            raise IllegalMove(f"{self.name} has not filled {box.label} yet.")

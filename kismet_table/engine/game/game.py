"""A game at one moment, and what each move makes of it. Pure: no clock, no disk, no dice."""

from dataclasses import dataclass, replace
from typing import assert_never

from kismet_table.engine.errors import BadInput, IllegalMove
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.dice import ROLLS_PER_TURN, Faces
from kismet_table.engine.game.moves import (
    Correct,
    Edit,
    GiveTurn,
    Leave,
    Move,
    Rename,
    Roll,
    Score,
    SetRollCount,
    Start,
    TakeBack,
    TurnRoll,
    Zero,
)
from kismet_table.engine.game.rules import Rules


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    card: Card
    left: bool = False
    zeroed: frozenset[Box] = frozenset()  # by an opponent's further Kismet
    edited: frozenset[Box] = frozenset()

    @property
    def has_turns(self) -> bool:
        return not (self.left or self.card.is_full)


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    players: tuple[Player, ...]
    turn: int  # indexes `players`; once the game is over it stays on whoever moved last
    rolls: tuple[TurnRoll, ...] = ()  # of this turn

    @classmethod
    def begin(cls, start: Start) -> "Game":
        players = tuple(Player(seat.player, seat.name, Card(start.rules)) for seat in start.seats)
        return cls(start.rules, players, start.first)

    @property
    def current(self) -> Player:
        return self.players[self.turn]

    @property
    def roll(self) -> int:
        """Which roll of the turn is shown; 0 before the first."""
        return self.rolls[-1].number if self.rolls else 0

    @property
    def faces(self) -> Faces:
        return self.rolls[-1].faces if self.rolls else ()

    @property
    def previews(self) -> dict[Box, int]:
        return self.current.card.previews(self.faces) if self.rolls else {}

    @property
    def over(self) -> bool:
        return not any(player.has_turns for player in self.players)

    @property
    def can_roll(self) -> bool:
        return self.roll < ROLLS_PER_TURN and not self.over

    @property
    def contenders(self) -> tuple[Player, ...]:
        """Those who have not left."""
        return tuple(player for player in self.players if not player.left)

    @property
    def winners(self) -> tuple[Player, ...]:
        """None until the game is over; several in a tie."""
        if not self.over:
            return ()
        best = max(player.card.total for player in self.contenders)
        return tuple(player for player in self.contenders if player.card.total == best)

    @property
    def penalty(self) -> tuple[Zero, ...]:
        """The boxes that the opponents would lose if the dice that are shown were scored."""
        if not self.current.card.penalizes(self.faces):
            return ()
        opponents = (player for player in self.players if player.has_turns and player is not self.current)
        return tuple(Zero(player.id, player.card.open_boxes[0]) for player in opponents)

    @property
    def next_player(self) -> Player | None:
        """Who would roll once the dice that are shown were scored; None if that would end the game."""
        if not self.rolls:
            return None
        then = self.after(self.scoring(self.current.card.fillable[0]))
        return None if then.over else then.current

    def player(self, player_id: int) -> Player:
        for player in self.players:
            if player.id == player_id:
                return player
        raise BadInput("There is no such player in this game.")

    def scoring(self, box: Box) -> Score:
        """The entry that fills this box with the dice that are shown."""
        self._check_rolled()
        card = self.current.card
        card.check_fillable(box)
        again = card.penalizes(self.faces) and len(card.open_boxes) > 1
        return Score(box, card.points(box, self.faces), self.penalty, again)

    def after(self, move: Move) -> "Game":
        """Raises IllegalMove where the rules forbid the move."""
        match move:
            case Roll():
                return self._roll(move)
            case Correct(faces):
                self._check_rolled()
                return replace(self, rolls=(*self.rolls[:-1], self.rolls[-1].corrected(faces)))
            case SetRollCount(count):
                return self._set_roll_count(count)
            case TakeBack():
                self._check_rolled()
                return replace(self, rolls=self.rolls[:-1])
            case Score():
                return self._score(move)
            case Edit():
                return self._edit(move)
            case Rename(player_id, name):
                return self._with(replace(self.player(player_id), name=name))
            case Leave(player_id):
                return self._leave(self.player(player_id))
            case GiveTurn(player_id):
                return self._give_turn(self.player(player_id))
            case _:
                assert_never(move)

    def _roll(self, roll: Roll) -> "Game":
        self._check_not_over()
        if not self.can_roll:
            raise IllegalMove(f"{self.current.name} has had three rolls; pick a box.")
        return replace(self, rolls=(*self.rolls, TurnRoll.of(roll, self.roll + 1)))

    def _set_roll_count(self, count: int) -> "Game":
        self._check_rolled()
        if count == self.roll:
            raise IllegalMove(f"This is already roll {count}.")
        earlier = (roll for roll in self.rolls[:-1] if roll.number < count)
        return replace(self, rolls=(*earlier, self.rolls[-1].renumbered(count)))

    def _score(self, score: Score) -> "Game":
        self._check_rolled()
        game = self._fill(self.current, score.box, score.points)
        for zero in score.zeroed:
            opponent = game.player(zero.player)
            game = game._fill(replace(opponent, zeroed=opponent.zeroed | {zero.box}), zero.box, 0)
        return game._turn_from(self.turn if score.again else self.turn + 1)

    def _fill(self, player: Player, box: Box, points: int) -> "Game":
        player.card.check_open(box)
        return self._with(replace(player, card=player.card.written(box, points)))

    def _edit(self, edit: Edit) -> "Game":
        player = self.player(edit.player)
        self.rules.check_points(edit.box, edit.points)
        if edit.box not in player.card.boxes:
            raise IllegalMove(f"{player.name} has not filled {edit.box.label} yet.")
        card = player.card.written(edit.box, edit.points)
        return self._with(replace(player, card=card, edited=player.edited | {edit.box}))

    def _leave(self, player: Player) -> "Game":
        self._check_present(player)
        if len(self.contenders) == 1:
            raise IllegalMove(f"{player.name} is the last player; start a new game instead.")
        game = self._with(replace(player, left=True))
        return game._turn_from(self.turn + 1) if player is self.current else game

    def _give_turn(self, player: Player) -> "Game":
        self._check_present(player)
        if player.card.is_full:
            raise IllegalMove(f"{player.name} has no box left to fill.")
        if player is self.current:
            raise IllegalMove(f"It is already {player.name}'s turn.")
        return self._turn_from(self.players.index(player))

    def _turn_from(self, seat: int) -> "Game":
        """A fresh turn for the first player from this seat on who still has one."""
        seats = ((seat + step) % len(self.players) for step in range(len(self.players)))
        turn = next((each for each in seats if self.players[each].has_turns), self.turn)
        return replace(self, turn=turn, rolls=())

    def _with(self, changed: Player) -> "Game":
        players = tuple(changed if player.id == changed.id else player for player in self.players)
        return replace(self, players=players)

    def _check_not_over(self) -> None:
        if self.over:
            raise IllegalMove("The game is over.")

    def _check_rolled(self) -> None:
        self._check_not_over()
        if not self.rolls:
            raise IllegalMove(f"{self.current.name} has not rolled yet.")

    def _check_present(self, player: Player) -> None:
        self._check_not_over()
        if player.left:
            raise IllegalMove(f"{player.name} has left the game.")

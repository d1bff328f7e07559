"""A game at one moment, and what each move makes of it. Pure: no clock, no disk, no dice."""

from collections.abc import Iterator
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from kismet_table.engine.errors import BadInput, IllegalMove
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.dice import ROLLS_PER_TURN, Faces
from kismet_table.engine.game.moves import (
    MAX_PLAYERS,
    Correct,
    Edit,
    Finish,
    GiveTurn,
    Join,
    Leave,
    Move,
    Refill,
    Rename,
    Return,
    Roll,
    Score,
    SetRollCount,
    Start,
    TakeBack,
    TurnRoll,
    Write,
    Zero,
)
from kismet_table.engine.game.player import Player, ScoredTurn
from kismet_table.engine.game.rules import Rules, is_kismet


class Game(Struct, frozen=True, gc=False):
    rules: Rules
    players: tuple[Player, ...]
    turn: int  # indexes `players`; once the game is over it stays on whoever moved last
    rolls: tuple[TurnRoll, ...] = ()  # of this turn
    extra: bool = False  # this turn follows one by the same player, for a further Kismet or to catch up
    ended_early: bool = False
    turns_played: int = 0  # by all players

    @classmethod
    def begin(cls, start: Start) -> "Game":
        players = tuple(
            Player(seat.player, seat.name, Card(start.rules), computer=seat.computer, person=seat.person)
            for seat in start.seats
        )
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
        if self.rolls or self.ended_early:
            return self.ended_early
        return not (self.current.has_turns or any(player.has_turns for player in self.players))

    @property
    def can_roll(self) -> bool:
        return self.roll < ROLLS_PER_TURN and not self.over

    @property
    def contenders(self) -> tuple[Player, ...]:
        """Those who have not left."""
        return tuple(player for player in self.players if not player.left)

    @property
    def winners(self) -> tuple[Player, ...]:
        """None until the game is over, or if it ended before any box was filled; several in a tie."""
        if not (self.over and any(player.card.boxes for player in self.contenders)):
            return ()
        best = max(player.card.total for player in self.contenders)
        return tuple(player for player in self.contenders if player.card.total == best)

    @property
    def penalty(self) -> tuple[Zero, ...]:
        """The boxes that the opponents would lose if the dice that are shown were scored."""
        return self._aftermath(is_kismet(self.faces))[0]

    @property
    def next_player(self) -> Player | None:
        """The person who would roll once the dice that are shown were scored, or once a computer is done."""
        if self.over or not (self.rolls or self.current.computer):
            return None
        then = self.after(self.scoring(self.current.card.fillable[0])) if self.rolls else self
        players = (then.players[seat] for seat in then._seats_from(then.turn))
        return next((player for player in players if not player.computer), None)

    @property
    def next_opponent(self) -> Player | None:
        """`next_player`, unless that is the player to move again."""
        following = self.next_player
        return following if following and following.id != self.current.id else None

    def player(self, player_id: int) -> Player:
        for player in self.players:
            if player.id == player_id:
                return player
        raise BadInput("There is no such player in this game.")

    def showing(self, roll: TurnRoll) -> "Game":
        """As if this were the only roll of the turn."""
        return replace(self, rolls=(roll,))

    def scoring(self, box: Box) -> Score:
        """The entry that fills this box with the dice that are shown."""
        self._check_rolled()
        card, faces = self.current.card, self.faces
        card.check_fillable(box)
        return Score(box, card.points(box, faces), *self._aftermath(is_kismet(faces)))

    def writing(self, box: Box, points: int, five_alike: bool = False) -> Write:
        """The entry that fills this box with no dice. Some points can only be five alike, said or not."""
        self._check_not_over()
        card = self.current.card
        self.rules.check_points(box, points)
        card.check_fillable(box)
        ways = card.ways_to_write(box)
        five_alike = five_alike or (points, False) not in ways
        if (points, five_alike) not in ways:
            raise BadInput(f"Five alike cannot score {points} in {box.label} on {self.current.name}'s card.")
        return Write(box, points, *self._aftermath(five_alike), five_alike)

    def _aftermath(self, five_alike: bool) -> tuple[tuple[Zero, ...], bool]:
        """Of filling a box: what the opponents lose, and whether the same player goes again."""
        mover = self.current
        if five_alike and mover.card.five_alike_penalizes:
            losers = (each for each in self.players if each.has_turns and each is not mover)
            zeroes = tuple(Zero(each.id, each.card.open_boxes[0]) for each in losers)
            return zeroes, len(mover.card.open_boxes) > 1
        # A latecomer takes two turns a round, so that nobody waits long for them.
        return (), mover.missed > 0 and not self.extra and len(mover.card.open_boxes) > 1

    def check_worked_out(self, move: Move) -> None:
        """For a move from elsewhere. Raises unless play would give it these points and effects."""
        if type(move) is Score:
            fair: Move = self.scoring(move.box)
        elif isinstance(move, Write):
            fair = self.writing(move.box, move.points, move.five_alike)
        elif isinstance(move, Refill):
            player = self.player(move.player)
            points = None if player.turn_in(move.box).rolls else move.points
            fair = player.refilling(move.box, move.to, swap=move.swapped is not None, points=points)
        else:
            return
        if move != fair:
            raise IllegalMove(f"No turn could have scored {move.points} there.")

    def after(self, move: Move) -> "Game":
        """Raises IllegalMove where the rules forbid the move."""
        match move:
            case Roll():
                return self._roll(move)
            case Score():
                return self._score(move)
            case Correct(faces):
                self._check_rolled()
                return replace(self, rolls=(*self.rolls[:-1], self.rolls[-1].corrected(faces)))
            case SetRollCount(count):
                return self._set_roll_count(count)
            case TakeBack():
                self._check_rolled()
                return replace(self, rolls=self.rolls[:-1])
            case Edit():
                return self._with(self.player(move.player).edited_by(move))
            case Refill():
                return self._with(self.player(move.player).refilled(move))
            case Join():
                return self._join(move)
            case Finish():
                self._check_not_over()
                return replace(self, rolls=(), ended_early=True)
            case Rename(player_id, name, person):
                return self._with(replace(self.player(player_id), name=name, person=person))
            case Leave(player_id):
                return self._leave(self.player(player_id))
            case Return(player_id):
                return self._return(self.player(player_id))
            case GiveTurn(player_id):
                return self._give_turn(self.player(player_id))
            case _:
                assert_never(move)

    def _roll(self, roll: Roll) -> "Game":
        if not (rolls := self.rolls):
            self._check_not_over()
        if (number := rolls[-1].number + 1 if rolls else 1) > ROLLS_PER_TURN:
            raise IllegalMove(f"{self.current.name} has had three rolls; pick a box.")
        return replace(self, rolls=(*rolls, TurnRoll.of(roll, number)))

    def _set_roll_count(self, count: int) -> "Game":
        self._check_rolled()
        if count == self.roll:
            raise IllegalMove(f"This is already roll {count}.")
        earlier = (roll for roll in self.rolls[:-1] if roll.number < count)
        return replace(self, rolls=(*earlier, self.rolls[-1].renumbered(count)))

    def _score(self, score: Score) -> "Game":
        rolls: tuple[TurnRoll, ...]
        if type(score) is Write:
            self._check_not_over()
            rolls, five_alike = (), score.five_alike
        else:
            self._check_rolled()
            rolls, five_alike = self.rolls, is_kismet(self.faces)
        player, number = self.players[self.turn], self.turns_played
        card = player.card
        card.check_open(score.box)
        made_up = player.missed > 0 and score.again and not (five_alike and card.five_alike_penalizes)
        players = list(self.players)
        players[self.turn] = replace(
            player,
            card=card.written(score.box, score.points),
            turns=(*player.turns, ScoredTurn(number, rolls, score.box, bool(score.zeroed), five_alike)),
            missed=player.missed - made_up,
        )
        game = replace(self, players=tuple(players), turns_played=number + 1)
        for zero in score.zeroed:
            game = game._with(game.player(zero.player).zeroed_in(zero.box))
        return game._turn_from(self.turn, extra=True) if score.again else game._turn_from(self.turn + 1)

    def _join(self, join: Join) -> "Game":
        self._check_not_over()
        if len(self.players) == MAX_PLAYERS:
            raise IllegalMove(f"All {MAX_PLAYERS} seats are taken.")
        if any(player.id == join.player for player in self.players):
            raise BadInput("A player can take only one seat.")
        latecomer = Player(
            join.player, join.name, Card(self.rules), missed=self._rounds_played, person=join.person
        )
        return replace(self, players=(*self.players, latecomer))

    @property
    def _rounds_played(self) -> int:
        return min(len(player.card.boxes) + player.missed for player in self.contenders)

    def _return(self, player: Player) -> "Game":
        """Even once the others have filled their cards: the game then goes on until this one is full."""
        if self.ended_early:
            raise IllegalMove("The game is over.")
        if not player.left:
            raise IllegalMove(f"{player.name} is in the game already.")
        missed = max(0, self._rounds_played - len(player.card.boxes))
        game = self._with(replace(player, left=False, missed=missed))
        return game._turn_from(self.turn) if self.over else game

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

    def _turn_from(self, seat: int, extra: bool = False) -> "Game":
        """A fresh turn for the first player from this seat on who still has one."""
        seat %= len(self.players)
        turn = seat if self.players[seat].has_turns else next(self._seats_from(seat), self.turn)
        return replace(self, turn=turn, rolls=(), extra=extra)

    def _seats_from(self, seat: int) -> Iterator[int]:
        for place in range(seat, seat + len(self.players)):
            if self.players[each := place % len(self.players)].has_turns:
                yield each

    def _with(self, changed: Player) -> "Game":
        players = [changed if player.id == changed.id else player for player in self.players]
        return replace(self, players=tuple(players))

    def _check_not_over(self) -> None:
        if self.over:
            raise IllegalMove("The game is over.")

    def _check_rolled(self) -> None:
        if not self.rolls:
            self._check_not_over()
            raise IllegalMove(f"{self.current.name} has not rolled yet.")

    def _check_present(self, player: Player) -> None:
        self._check_not_over()
        if player.left:
            raise IllegalMove(f"{player.name} has left the game.")

"""Turns typed names into people. One person takes one seat."""

from collections.abc import Iterable, Sequence

from kismet_table.engine.game.game import Game
from kismet_table.engine.game.moves import Rename, Return, Seat, Strength
from kismet_table.engine.game.player import Player
from kismet_table.scorekeeper.people import People, new_identity
from kismet_table.scorekeeper.players import check_one_seat_each, checked_name, person_called
from kismet_table.scorekeeper.playing.taps import SeatLatecomer, Tap


def seats_of(people: People, names: Sequence[str], strengths: Sequence[Strength | None]) -> tuple[Seat, ...]:
    seats = []
    for number, (name, strength) in enumerate(zip(names, strengths, strict=True), 1):
        label, person = (name, None) if strength else _named(people, name)
        seats.append(Seat(number, label, strength, person))
    check_one_seat_each(seat.name for seat in seats if not seat.computer)
    return tuple(seats)


def with_person(people: People, game: Game, tap: Tap) -> Tap:
    """The same tap, saying whom it names. To seat somebody who has left is to bring them back."""
    match tap:
        case SeatLatecomer(name):
            name = checked_name(name)
            for player in game.players:
                if player.left and player.person and person_called(player.name) == person_called(name):
                    return with_person(people, game, Return(player.id))
            _check_unseated(name, game.players)
            return SeatLatecomer(*_named(people, name))
        case Return(player_id) if (player := game.player(player_id)).left and not player.computer:
            _check_unseated(player.name, game.contenders)  # they may have been merged meanwhile
        case Rename(player_id, name):
            name, player = checked_name(name), game.player(player_id)
            if player.computer:
                return Rename(player_id, name)
            _check_unseated(name, (each for each in game.players if each is not player))
            return Rename(player_id, *_named(people, name))
    return tap


def _check_unseated(name: str, players: Iterable[Player]) -> None:
    for player in players:
        if not player.computer:
            check_one_seat_each([player.name, name])


def _named(people: People, name: str) -> tuple[str, str]:
    """The name that goes on the card, and the identity."""
    known = people.called(name)
    return (people.label(known.id, name), known.id) if known else (name, new_identity())

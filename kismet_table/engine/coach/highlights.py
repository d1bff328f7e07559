"""What a family will remember of a finished game. It goes by the cards as they now stand, with any edits."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.player import Player

HIGHLIGHTS = 3
COMEBACK = 25  # points behind, which is more than one ordinary turn
LEAD_CHANGES = 3
LONG_LEAD = 8  # rounds


class Memory(NamedTuple):
    symbol: str
    text: str
    players: tuple[Player, ...] = ()


def highlights(game: Game) -> list[Memory]:
    """The rarest first. Big turns make up the number, first of those who have had no mention."""
    rare = list(islice(chain(_kismets(game), _race(game), _cards(game)), HIGHLIGHTS))
    mentioned = {player.id for memory in rare for player in memory.players}
    if len(mentioned) == 1 < len(game.players):  # one person does not get them all
        del rare[HIGHLIGHTS - 1 :]
    turns = [
        (place, player.id in mentioned, -points, player.id, box)
        for player in game.players
        for place, (points, box) in enumerate(_best_boxes(player))
    ]
    big = (
        Memory("🎯", f"{game.player(player).name} scored {-points} in {box.label}.", (game.player(player),))
        for *_, points, player, box in sorted(turns)
    )
    return list(islice(chain(rare, big), HIGHLIGHTS))


def names_of(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _together(symbol: str, players: Sequence[Player], deed: str) -> Iterator[Memory]:
    if players:
        yield Memory(symbol, f"{names_of([each.name for each in players])} {deed}.", tuple(players))


def _best_boxes(player: Player) -> list[tuple[int, Box]]:
    filled = [(points, box) for box, points in player.card.boxes.items() if points and box is not Box.KISMET]
    return sorted(filled, key=lambda each: -each[0])


def _kismets(game: Game) -> Iterator[Memory]:
    def count(player: Player) -> int:
        others = sum(turn.five_alike for turn in player.turns if turn.box is not Box.KISMET)
        return player.card.kismet_scored + others

    for most in sorted({count(player) for player in game.players} - {0}, reverse=True):
        rollers = [player for player in game.players if count(player) == most]
        each = "each " * (len(rollers) > 1)
        yield from _together("🎲", rollers, f"{each}rolled {'a Kismet' if most == 1 else f'{most} Kismets'}")


def _race(game: Game) -> Iterator[Memory]:
    rounds = _totals_by_round(game)
    if len(game.contenders) < 2 or len(game.winners) != 1 or len(rounds) < 2:
        return
    (winner,) = game.winners
    leads = [each[winner.id] - max(each[rival] for rival in each if rival != winner.id) for each in rounds]
    if leads[-2] < 0 and not game.ended_early:
        yield from _together("⚡", [winner], f"was {-leads[-2]} behind going into the last round, and won")
    elif min(leads) <= -COMEBACK:
        yield from _together("📈", [winner], f"came back from {-min(leads)} points behind")
    elif min(leads) > 0 and len(rounds) >= LONG_LEAD:
        yield from _together("🏁", [winner], "led from the first round to the last")
    tops = ([player for player, total in each.items() if total == max(each.values())] for each in rounds)
    changes = sum(one != other for one, other in pairwise(top for top in tops if len(top) == 1))
    if changes >= LEAD_CHANGES:
        yield Memory("🔁", f"The lead changed hands {changes} times.")


def _totals_by_round(game: Game) -> list[dict[int, int]]:
    """Each contender's total once they had filled one box, two, and so on."""
    cards = {player.id: [Card(game.rules)] for player in game.contenders}
    turns = ((turn, player) for player in game.players for turn in player.turns)
    for turn, mover in sorted(turns, key=lambda each: each[0].number):
        for player, own in cards.items():
            if player == mover.id:
                own.append(own[-1].written(turn.box, mover.card.boxes[turn.box]))
            elif turn.penalized and len(own) <= len(game.rules.boxes):
                own.append(own[-1])
    rounds = range(1, min(map(len, cards.values())))
    return [{player: own[number].total for player, own in cards.items()} for number in rounds]


def _cards(game: Game) -> Iterator[Memory]:
    clean = [each for each in game.players if each.card.is_full and all(each.card.boxes.values())]
    yield from _together("✨", clean, "filled every box without a zero")
    for bonus in sorted({player.card.bonus for player in game.players} - {0}, reverse=True):
        earners = [player for player in game.players if player.card.bonus == bonus]
        yield from _together("🎁", earners, f"earned the bonus of {bonus}")

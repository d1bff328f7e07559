"""Past games as the history lists them."""

from msgspec import Struct

from kismet_table.engine.game.moves import Strength
from kismet_table.scorekeeper.analysis import Analysis
from kismet_table.scorekeeper.storage.history import History, Record, Shelf
from kismet_table.scorekeeper.storage.results import Summary
from kismet_table.scorekeeper.storage.saved import SavedGame
from kismet_table.scorekeeper.views.game import GameView, game_view
from kismet_table.scorekeeper.views.rules import rule_labels


class ListedPlayer(Struct):
    name: str
    total: int
    won: bool
    left: bool
    computer: Strength | None


class ListedGame(Struct):
    id: int
    started: str
    current: bool
    over: bool
    early: bool
    edited: bool
    virtual: bool
    demo: bool
    rule_labels: list[str]
    players: list[ListedPlayer]


class HistoryView(Struct):
    games: list[ListedGame]
    more: int | None
    records: list[Record]


class PastGame(Struct):
    started: str
    deleted: bool
    game: GameView


def history_view(history: History, before: int | None, shelf: Shelf, current: int | None) -> HistoryView:
    games, more = history.page(before, shelf)
    return HistoryView([_listed(game, current) for game in games], more, history.records(shelf))


def past_game_view(history: History, saved: SavedGame) -> PastGame:
    analysis = Analysis(saved.play.game, history.solo_best(saved.id, saved.play.game))
    return PastGame(saved.started, saved.deleted, game_view(saved, analysis))


def _listed(game: Summary, current: int | None) -> ListedGame:
    return ListedGame(
        id=game.id,
        started=game.started,
        current=game.id == current,
        over=game.over,
        early=game.early,
        edited=any(result.edited for result in game.results),
        virtual=game.virtual,
        demo=game.demo,
        rule_labels=rule_labels(game.rules),
        players=[
            ListedPlayer(each.name, each.total, each.won, each.left, each.computer) for each in game.results
        ],
    )

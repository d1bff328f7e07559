"""Past games as the history lists them, and the players whom a new game remembers."""

from msgspec import Struct

from kismet_table.engine.game.moves import MAX_PLAYERS, Strength
from kismet_table.scorekeeper.analysis import Analysis
from kismet_table.scorekeeper.players import LONGEST_NAME, Hints
from kismet_table.scorekeeper.storage.history import History, Record, Shelf, Summary
from kismet_table.scorekeeper.storage.saved import SavedGame
from kismet_table.scorekeeper.views.game import GameView, game_view
from kismet_table.scorekeeper.views.rules import HOUSE_RULES, HouseRuleView, rule_labels

REMEMBERED_PLAYERS = 24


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


class Person(Struct):
    name: str
    hints: Hints


class People(Struct):
    people: list[Person]


class Limits(Struct):
    players: int = MAX_PLAYERS
    name: int = LONGEST_NAME


class Setup(Struct):
    players: list[Person]
    rules: list[HouseRuleView]
    limits: Limits


def history_view(history: History, before: int | None, shelf: Shelf, current: int | None) -> HistoryView:
    games, more = history.page(before, shelf)
    return HistoryView([_listed(game, current) for game in games], more, history.records(shelf))


def past_game_view(history: History, saved: SavedGame) -> PastGame:
    analysis = Analysis(saved.play.game, history.solo_best(saved.id, saved.play.game))
    return PastGame(saved.started, saved.deleted, game_view(saved, analysis))


def people_view(history: History) -> People:
    return People([Person(*each) for each in history.people().items()])


def setup_view(history: History) -> Setup:
    return Setup(people_view(history).people[:REMEMBERED_PLAYERS], HOUSE_RULES, Limits())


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

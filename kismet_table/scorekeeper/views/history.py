"""Past games as the history lists them."""

from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct

from kismet_table.engine.game.moves import Strength
from kismet_table.scorekeeper.analysis import Analysis
from kismet_table.scorekeeper.people import People
from kismet_table.scorekeeper.seasons.periods import year_of
from kismet_table.scorekeeper.storage.results import Summary
from kismet_table.scorekeeper.storage.saved import SavedGame
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.views.game import GameView, game_view
from kismet_table.scorekeeper.views.rules import rule_labels
from kismet_table.scorekeeper.views.seasons import Someone, Standing, seated, standings

GAMES_PER_PAGE = 30


class Shelf(StrEnum):
    """Which games the history lists."""

    ALL = "all"
    REAL = "real"
    SCREEN = "screen"
    DELETED = "deleted"


SHELVES: dict[Shelf, Callable[[Summary], bool]] = {
    Shelf.ALL: lambda game: not game.deleted,
    Shelf.REAL: lambda game: not (game.deleted or game.virtual or (game.simulated and game.left_out)),
    Shelf.SCREEN: lambda game: game.virtual and not game.deleted,
    Shelf.DELETED: lambda game: game.deleted,
}


class ListedPlayer(Someone):
    total: int
    won: bool
    left: bool
    computer: Strength | None


class ListedGame(Struct):
    id: int
    started: str
    over: bool
    early: bool
    edited: bool
    virtual: bool
    demo: bool  # it is left out of the records, for whatever reason
    simulated: bool  # the demo's own game
    paper: bool
    deleted: bool
    rule_labels: list[str]
    players: list[ListedPlayer]


class HistoryView(Struct):
    games: list[ListedGame]
    more: int | None  # the `before` of the next page
    records: list[Standing]
    years: list[int]  # of any game, latest first


class PastGame(Struct):
    started: str
    deleted: bool
    simulated: bool
    game: GameView


def history_view(store: Store, shelf: Shelf, year: int | None, before: int | None) -> HistoryView:
    """The newest games before the one with this id, and the standings of the whole shelf."""
    every_game, people = store.history.summaries(), store.people()
    games = [game for game in filter(SHELVES[shelf], every_game) if year is None or year_of(game) == year]
    older = games
    if before is not None:  # that game may have been erased since
        last = max((game for game in every_game if game.id <= before), key=lambda game: game.id, default=None)
        older = [game for game in games if last and game.order < (last.order[0], before)]
    shown = older[-GAMES_PER_PAGE:][::-1]
    return HistoryView(
        [_listed(game, people) for game in shown],
        shown[-1].id if len(older) > len(shown) else None,
        standings([game for game in games if game.counts], people),
        sorted(set(map(year_of, every_game)), reverse=True),
    )


def past_game_view(saved: SavedGame) -> PastGame:
    analysis = Analysis(saved.play.game, saved.best)
    return PastGame(saved.started, saved.deleted, saved.simulated, game_view(saved, analysis))


def _listed(game: Summary, people: People) -> ListedGame:
    return ListedGame(
        id=game.id,
        started=game.started,
        over=game.over,
        early=game.early,
        edited=any(result.edited for result in game.results),
        virtual=game.virtual,
        demo=game.left_out,
        simulated=game.simulated,
        paper=game.paper,
        deleted=game.deleted,
        rule_labels=rule_labels(game.rules),
        players=[
            ListedPlayer(who.name, who.color, who.emoji, each.total, each.won, each.left, each.computer)
            for each, who in zip(game.results, seated(game, people), strict=True)
        ],
    )

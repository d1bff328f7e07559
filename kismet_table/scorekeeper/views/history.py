"""Past games as the history lists them."""

from dataclasses import asdict

from kismet_table.scorekeeper.storage.history import History, Summary
from kismet_table.scorekeeper.views.rules import rule_labels
from kismet_table.scorekeeper.views.values import View


def history_view(history: History, before: int | None, current: int | None) -> View:
    games, more = history.page(before)
    return {
        "games": [_listed(game) | {"current": game.id == current} for game in games],
        "more": more,
        "records": [asdict(record) for record in history.records()],
    }


def _listed(game: Summary) -> View:
    return {
        "id": game.id,
        "started": game.started,
        "over": game.over,
        "edited": any(result.edited for result in game.results),
        "virtual": game.virtual,
        "rule_labels": rule_labels(game.rules),
        "players": [
            {"name": result.name, "total": result.total, "won": result.won, "left": result.left}
            for result in game.results
        ],
    }

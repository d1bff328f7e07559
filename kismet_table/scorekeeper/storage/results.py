"""Each player's result in a game: the summary of a log that spares the history a replay."""

import json
import sqlite3

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.game import Player
from kismet_table.engine.game.log import Log
from kismet_table.engine.game.moves import Score
from kismet_table.engine.game.rules import is_kismet


def _kismets(log: Log, player: Player) -> int:
    """The turns that ended on five alike. The Kismet box speaks for itself, since it may have been edited."""
    elsewhere = (
        step.before for step in log.steps if isinstance(step.move, Score) and step.move.box is not Box.KISMET
    )
    others = sum(game.current.id == player.id and is_kismet(game.faces) for game in elsewhere)
    return player.card.kismet_scored + others


def write_results(writer: sqlite3.Connection, game_id: int, log: Log) -> None:
    game = log.game
    solo = len(game.players) == 1
    rows = (
        {
            "game": game_id,
            "seat": seat,
            "name": player.name,
            "boxes": json.dumps(player.card.boxes),
            "bonus": player.card.bonus,
            "total": player.card.total,
            "kismets": _kismets(log, player),
            "edited": bool(player.edited),
            "left_early": player.left,
            "over": game.over,
            "won": player in game.winners and not solo,
            "solo": solo,
        }
        for seat, player in enumerate(game.players)
    )
    writer.executemany(
        "INSERT OR REPLACE INTO results VALUES (:game, :seat, :name, :boxes, :bonus, :total, :kismets,"
        " :edited, :left_early, :over, :won, :solo)",
        rows,
    )

"""Tables with a few games, and backups of them, made by a table or by hand."""

import io
import json
import zipfile

from kismet_table.engine.game.moves import Finish
from kismet_table.scorekeeper.storage import archive, restoring
from kismet_table.scorekeeper.views import keeping
from tests.scorekeeper.tables import open_table, play_turn, tap


def table_with(folder, *names):
    """A solo game for each, left after one turn."""
    table = open_table(folder)
    for name in names:
        table.start([name])
        play_turn(table, "55522", "fives")
    return table


def finish_game(table, *names):
    table.start(names)
    play_turn(table, "66665", "sixes")
    tap(table, Finish())


def backup_of(table):
    file = io.BytesIO()
    table.store.backups.write(file)
    return file.getvalue()


def restore(table, backup, **how):
    fates = restoring.restore(table.store, io.BytesIO(backup), **how)
    table.catch_up()
    return keeping.restored(fates)


def cards(table):
    """The first of each game that is not deleted."""
    games = (game for game in table.store.history.summaries() if not game.deleted)
    return sorted((game.results[0].name, game.results[0].total) for game in games)


def counted(table):
    """How many games count for each name."""
    names = [each.name for game in table.store.history.summaries() if game.counts for each in game.results]
    return {name: names.count(name) for name in names}


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return file.getvalue()


def unzipped(backup):
    with zipfile.ZipFile(io.BytesIO(backup)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def repacked(backup, **changes):
    return zipped(unzipped(backup) | changes)


def first_format_backup(*games, settings=None):
    return zipped(
        {
            "manifest.json": json.dumps({"kind": archive.KIND, "format": 1}),
            "settings.json": json.dumps(settings or {}),
            "games.jsonl": "".join(json.dumps(game) + "\n" for game in games),
        }
    )


def first_format_game(*entries, name="Cy", **fields):
    start = {"type": "start", "format": 1, "players": [{"id": 1, "name": name}], "rules": [], "first": 0}
    moves = "".join(json.dumps([entry], separators=(",", ":")) + "\n" for entry in (start, *entries))
    return {"id": 1, "started": "2026-01-01T10:00:00+00:00", "moves": moves} | fields

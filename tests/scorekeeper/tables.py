"""Tables for tests. None starts a thread, so none solves anything unless a test runs its solver."""

import json
import threading
from contextlib import contextmanager

from kismet_table.engine.game.boxes import Box
from kismet_table.scorekeeper.playing import taps
from kismet_table.scorekeeper.solver import Solver
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.table import Table
from kismet_table.startup.housekeeping import look_after_games
from tests.scorekeeper.plays import dice


def open_table(folder, solved_folder=None):
    return Table(Store(folder / "games.sqlite3"), Solver(solved_folder or folder / "solved"))


def tap(table, what):
    table.move(table.live.state.version, what)


def play_turn(table, faces, box):
    tap(table, taps.TapIn(dice(faces)))
    tap(table, taps.FillBox(Box(box)))


def play_out(table, faces_by_name, boxes_left=0):
    """Each player fills their card from the top, always with the same dice."""
    while True:
        game = table.state()["game"]
        player = game["players"][game["turn"]]
        open_boxes = [row["id"] for row in game["card"] if row["id"] not in player["boxes"]]
        if game["over"] or len(open_boxes) <= boxes_left:
            return
        play_turn(table, faces_by_name[player["name"]], open_boxes[0])


def lasting(table):
    """The state as a device gets it, less what a restart may change, and the random ids of people."""
    state = json.loads(table.live.text, object_hook=_without_person)
    return {key: state[key] for key in ("version", "game", "question", "waiting")}


def _without_person(fields):
    return {key: value for key, value in fields.items() if key != "person"}


def notices(table):
    return {notice["id"]: notice["text"] for notice in table.state()["notices"]}


def housekeeper(table, clock=lambda: 0):
    """Each call is one look at the saved games."""
    next(chore := look_after_games(table, clock))
    return chore.__next__


@contextmanager
def running(*loops):
    stop = threading.Event()
    threads = [threading.Thread(target=loop, args=(stop,)) for loop in loops]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()

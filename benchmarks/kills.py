"""Killing the running table at 200 random moments loses no answered move, and leaves no half of one.

A device plays over HTTP as fast as the real server answers, and SIGKILL lands a random time after its first
request. A witness, which is a table in this process that nobody kills, is sent every request that was
answered. Each restarted server must show the witness's state exactly, either as it is or after the one
request that the kill cut off. At the end, both must export the same history. It takes a few minutes.
"""

import http.client
import random
import sys
import tempfile
import threading
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.serving import Served, served
from kismet_table.engine.game.rules import PLAIN
from kismet_table.engine.solver.cache import solution_for
from kismet_table.home import solved_folder
from kismet_table.scorekeeper.solver import Solver
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.table import Table
from kismet_table.webui.app import create_app

KILLS = 200
LONGEST_LIFE = 0.3  # seconds
UNDO_SHARE = 0.1
# Further Kismets make moves that fill several boxes at once, and undos that empty them again.
ROLLS = ([6, 6, 6, 6, 6], [2, 2, 2, 2, 2], [1, 2, 3, 4, 6], [5, 5, 2, 3, 6])


class Request(NamedTuple):
    path: str
    body: dict[str, object]


class Witness:
    def __init__(self, store: Store, folder: Path) -> None:
        self._client = create_app(Table(store, Solver(folder))).test_client()

    def get(self, path: str) -> Any:
        return self._client.get(path).json

    def send(self, request: Request) -> None:
        assert self._client.post(request.path, json=request.body).status_code in (200, 201)


def next_request(state: Any, chance: random.Random) -> Request:
    game, move = state["game"], dict[str, object](version=state["version"])
    if game is None or game["over"]:
        return Request("/api/games", {"players": ["Ann", "Bo", "Cy"]})
    if game["last"] and chance.random() < UNDO_SHARE:
        return Request("/api/moves", move | {"type": "undo"})
    if not game["roll"]:
        return Request("/api/moves", move | {"type": "roll", "faces": chance.choice(ROLLS)})
    return Request("/api/moves", move | {"type": "score", "box": list(game["previews"])[-1]})


def play_until_killed(table: Served, chance: random.Random) -> list[Request]:
    """Every request that was sent. The last one got no answer."""
    state, sent = table.state(), []
    threading.Timer(chance.uniform(0, LONGEST_LIFE), table.process.kill).start()
    while True:
        sent.append(next_request(state, chance))
        try:
            status, state = table.call(*sent[-1])
        except (OSError, http.client.HTTPException):
            return sent
        if state is None:  # cut off within its headers
            return sent
        assert status in (200, 201), state


def lasting(state: Any) -> object:
    """What a restart must keep: all but the coach's analysis, which is worked out anew.

    Each table draws its own identities for people.
    """
    game = state["game"] or {"players": []}
    players = [player | dict.fromkeys(("projected", "chance", "person")) for player in game["players"]]
    return state["version"], state["notices"], game | {"players": players, "dice": None}


def cards(export: Any) -> list[object]:
    return [game | {"started": None} for game in export["games"]]


def count_faults(home: Path, witness: Witness) -> int:
    chance, cut_off = random.Random(0), None
    faults = answered = saved_unanswered = 0
    for kills in range(KILLS + 1):
        with served(home) as table:
            found = table.state()
            if cut_off and found["version"] > witness.get("/api/table")["version"]:
                witness.send(cut_off)
                saved_unanswered += 1
            faults += lasting(found) != lasting(witness.get("/api/table"))
            if kills == KILLS:
                faults += cards(table.call("/api/export.json")[1]) != cards(witness.get("/api/export.json"))
                break
            *requests, cut_off = play_until_killed(table, chance)
        for request in requests:
            witness.send(request)
        answered += len(requests)
    print(f"{KILLS} kills among {answered:,} answered moves; {saved_unanswered} fell between save and answer")
    return faults


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        tempfile.TemporaryDirectory() as calm,
        closing(Store(Path(calm) / "games.sqlite3")) as store,
    ):
        solution_for(PLAIN, Path(home) / solved_folder().name)  # no server would live to finish it
        faults = count_faults(Path(home), Witness(store, Path(calm)))
    print(f"Restarts that had lost a move or kept half of one: {faults} (target: 0)")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()

"""Plays a fixed evening in processes that it kills at random moments: `killed.py FOLDER KILLS`.

Each process carries on from what is saved. It prints, for each, the version that it found and the last that
it answered. Forking spares each the time to import everything.
"""

import json
import os
import random
import signal
import sys
import time
from pathlib import Path

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.moves import Undo
from kismet_table.scorekeeper.playing import taps
from tests.scorekeeper.plays import dice
from tests.scorekeeper.tables import open_table, tap

# Further Kismets make moves that fill several boxes at once, and undos that empty them again.
ROLLS = ("66666", "22222", "12346", "55236")
LONGEST_LIFE = 0.006  # seconds: a few moves


def next_move(table):
    """The same state always gets the same move."""
    state = table.state()
    game, chance = state["game"], random.Random(state["version"])
    if game is None or game["over"]:
        table.start(["Ann", "Bo", "Cy"])
    elif game["last"] and chance.random() < 0.1:
        tap(table, Undo())
    elif not game["roll"]:
        tap(table, taps.TapIn(dice(chance.choice(ROLLS))))
    else:
        tap(table, taps.FillBox(Box(list(game["previews"])[-1])))


def play_until_killed(folder, life):
    """The version that the process found, and the last that it answered."""
    listening, telling = os.pipe()
    if (child := os.fork()) == 0:
        try:
            table = open_table(folder)
            while True:
                os.write(telling, b"%d\n" % table.state()["version"])
                next_move(table)
        finally:
            os._exit(1)
    os.close(telling)
    with os.fdopen(listening) as lines:
        versions = [int(lines.readline())]
        time.sleep(life)
        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1]), "it failed before it was killed"
        versions += map(int, lines)
    return versions[0], versions[-1]


if __name__ == "__main__":
    warm = open_table(Path(sys.argv[1]) / "warm")  # fills the caches that each fork would fill again
    next_move(warm)
    warm.store.close()
    moments = random.Random(0)
    lives = [moments.uniform(0, LONGEST_LIFE) for _ in range(int(sys.argv[2]))]
    print(json.dumps([play_until_killed(Path(sys.argv[1]), life) for life in lives]))

"""Tables for tests. None starts a thread, so none solves anything unless a test runs its solver."""

from scorekeeper.coach import Coach
from scorekeeper.store import Store
from scorekeeper.table import Table


def open_table(folder, solved_folder=None):
    return Table(Store(folder / "games.sqlite3"), Coach(solved_folder or folder / "solved"))

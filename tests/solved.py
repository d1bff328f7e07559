"""Solved games for every test, since each set of rules costs seconds."""

import hashlib
from functools import cache
from pathlib import Path

from kismet_table import engine
from kismet_table.engine.game.rules import PLAIN
from kismet_table.engine.solver.cache import solution_for

SOLVER_MODULES = {
    "game": ("boxes", "dice", "rules"),
    "solver": ("holds", "lookahead", "sections", "solution", "states"),
}


def _fingerprint():
    """Of the solver's source, so that a table from an earlier run is used only if that has not changed."""
    root = Path(engine.__file__).parent
    sources = [root / part / f"{name}.py" for part, names in SOLVER_MODULES.items() for name in names]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]


SOLVED_FOLDER = Path(__file__).parent.parent / ".pytest_cache" / "solved" / _fingerprint()


def solved(rules=PLAIN):
    """Also leaves its table in SOLVED_FOLDER."""
    return _solved(rules)


@cache
def _solved(rules):
    return solution_for(rules, SOLVED_FOLDER)

"""Solved games for every test, since each set of rules costs seconds."""

import hashlib
from functools import cache
from pathlib import Path

import engine
from engine.cache import solution_for
from engine.rules import PLAIN

SOLVER_MODULES = ("boxes", "colors", "dice", "halves", "holds", "lookahead", "rules", "solution", "states")


def _fingerprint():
    """Of the solver's source, so that a table from an earlier run is used only if that has not changed."""
    sources = [Path(engine.__file__).with_name(f"{module}.py") for module in SOLVER_MODULES]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]


SOLVED_FOLDER = Path(__file__).parent.parent / ".pytest_cache" / "solved" / _fingerprint()


def solved(rules=PLAIN):
    """Also leaves its table in SOLVED_FOLDER."""
    return _solved(rules)


@cache
def _solved(rules):
    return solution_for(rules, SOLVED_FOLDER)

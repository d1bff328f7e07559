"""Solved tables on disk. One that is missing, damaged or out of date is simply solved again."""

import contextlib
import tempfile
import zlib
from pathlib import Path

import numpy as np

from kismet_table.engine.game.rules import HouseRule, Rules
from kismet_table.engine.solver.solution import Progress, Solution, solve, table_shape

SOLVER_VERSION = 1  # raise it when a rule or the numbering of states changes

_STORED_FLOAT = "<f4"
_CHECKSUM_BYTES = 4


def solution_for(rules: Rules, folder: Path, progress: Progress = lambda _: None) -> Solution:
    if solution := cached_solution(rules, folder):
        return solution
    solution = solve(rules, progress)
    with contextlib.suppress(OSError):  # a full or read-only folder costs only time, at the next start
        _save(solution, table_file(rules, folder))
    return solution


def cached_solution(rules: Rules, folder: Path) -> Solution | None:
    path = table_file(rules, folder)
    try:
        stored = path.read_bytes()
        table, checksum = stored[:-_CHECKSUM_BYTES], stored[-_CHECKSUM_BYTES:]
        if checksum != _checksum(table, path):
            return None
        return Solution(rules, np.frombuffer(table, _STORED_FLOAT).reshape(table_shape(rules)))
    except (OSError, ValueError):
        return None


def table_file(rules: Rules, folder: Path) -> Path:
    # Advice leaves out the penalty, so the game solves alike with and without it.
    return folder / f"{Rules(rules.house - {HouseRule.NO_PENALTY})}.v{SOLVER_VERSION}.table"


def _save(solution: Solution, path: Path) -> None:
    """Written aside and renamed, so that another process never reads half a table."""
    table = solution.to_come.astype(_STORED_FLOAT).tobytes()
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as aside:
        draft = Path(aside, path.name)
        draft.write_bytes(table + _checksum(table, path))
        draft.replace(path)


def _checksum(table: bytes, path: Path) -> bytes:
    """It covers the name too, since most rule sets have tables of the same size."""
    return zlib.crc32(table, zlib.crc32(path.name.encode())).to_bytes(_CHECKSUM_BYTES, "little")

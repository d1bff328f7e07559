"""Solved tables on disk. One that is missing, damaged or out of date is simply solved again."""

import contextlib
import hashlib
import os
import zlib
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path

import numpy as np

from kismet_table.engine.files import write_whole
from kismet_table.engine.game.rules import HouseRule, Rules
from kismet_table.engine.solver.solution import Solution, Solving, solve, table_shape

# All that decides what a table holds. Tables are named by a hash of it, so no change leaves stale advice.
SOURCES = {
    "game": ("boxes", "dice", "rules"),
    "solver": ("holds", "lookahead", "sections", "solution", "states"),
}
MOST_BYTES = 100_000_000  # of the whole folder: a dozen plain tables, or four of the largest

_STORED_FLOAT = "<f4"
_CHECKSUM_BYTES = 4


def solution_for(rules: Rules, folder: Path) -> Solution:
    return next(step for step in solving(rules, folder) if isinstance(step, Solution))


def solving(rules: Rules, folder: Path) -> Iterator[Solving | Solution]:
    """As `solve` does, unless the folder has the solution already."""
    if solution := cached_solution(rules, folder):
        yield solution
        return
    for step in solve(rules):
        if isinstance(step, Solution):
            with contextlib.suppress(OSError):  # a full or read-only folder costs only time
                _save(step, table_file(rules, folder))
                _make_room(folder)
        yield step


def cached_solution(rules: Rules, folder: Path) -> Solution | None:
    path = table_file(rules, folder)
    try:
        stored = memoryview(path.read_bytes())
        table, checksum = stored[:-_CHECKSUM_BYTES], stored[-_CHECKSUM_BYTES:]
        if checksum != _checksum(table, path):
            return None
        solution = Solution(rules, np.frombuffer(table, _STORED_FLOAT).reshape(table_shape(rules)))
    except (OSError, ValueError):
        return None
    with contextlib.suppress(OSError):
        os.utime(path)  # the tables that were used last are the last to go
    return solution


def table_file(rules: Rules, folder: Path) -> Path:
    # Advice leaves out the penalty, so the game solves alike with and without it.
    return folder / f"{Rules(rules.house - {HouseRule.NO_PENALTY})}.{fingerprint()}.table"


@cache
def fingerprint() -> str:
    engine = Path(__file__).parent.parent
    sources = (engine / part / f"{name}.py" for part, names in SOURCES.items() for name in names)
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:12]


def _save(solution: Solution, path: Path) -> None:
    table = solution.table.astype(_STORED_FLOAT).tobytes()
    write_whole(path, table + _checksum(table, path))


def _make_room(folder: Path) -> None:
    """Deletes the tables that were used longest ago. The newest always stays."""
    newest_first = sorted(folder.glob("*.table"), key=lambda path: -path.stat().st_mtime_ns)
    sizes = accumulate(path.stat().st_size for path in newest_first)
    for path, size in list(zip(newest_first, sizes, strict=True))[1:]:
        if size > MOST_BYTES:
            path.unlink()


def _checksum(table: bytes | memoryview, path: Path) -> bytes:
    """It covers the name too, since most rule sets have tables of the same size."""
    return zlib.crc32(table, zlib.crc32(path.name.encode())).to_bytes(_CHECKSUM_BYTES, "little")

"""A cold solve, and a cached `advise`, each as a whole process.

`kismet-table advise` runs on an empty folder, so the first figures include starting Python and saving
the table. Its CPU time and peak memory come from the operating system (Linux and macOS).
It then runs again on the same folder, and the median wall time is given.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time

from benchmarks.serving import COMMAND
from kismet_table.home import HOME_VARIABLE

CACHED_RUNS = 9
MEMORY_UNIT = 1 if sys.platform == "darwin" else 1024  # bytes, of ru_maxrss


def advise(home: str) -> float:
    """Its wall time in seconds."""
    began = time.perf_counter()
    environment = {**os.environ, HOME_VARIABLE: home}
    subprocess.run([*COMMAND, "advise", "55236"], env=environment, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def cpu_seconds() -> float:
    """Of every process that has run so far."""
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        advise(home)
        cold, peak = cpu_seconds(), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * MEMORY_UNIT
        cached = statistics.median(advise(home) for _ in range(CACHED_RUNS))
        cached_cpu = (cpu_seconds() - cold) / CACHED_RUNS
    print(f"Cold solve, plain rules: {cold:.1f} CPU-seconds (target: at most 6)")
    print(f"Its peak memory: {peak / 1e6:.0f} MB (target: at most 300)")
    print(f"Cached advise, whole process: {cached:.2f} s, {cached_cpu:.2f} CPU-seconds (target: under 0.5 s)")


if __name__ == "__main__":
    main()

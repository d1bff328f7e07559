"""A real `kismet-table serve` process on loopback, for the benchmarks and the tests."""

import contextlib
import http.client
import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kismet_table.home import HOME_VARIABLE

ROOT = Path(__file__).resolve().parent.parent
COMMAND = (sys.executable, "-m", "kismet_table")
ALONE = "--host 127.0.0.1 --port 0 --secure-port none --camera none"
PATIENCE = 60  # seconds


@dataclass(frozen=True)
class Served:
    process: subprocess.Popen[str]
    port: int

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def call(self, path: str, body: object = None, **headers: str) -> tuple[int, Any]:
        """The status and the JSON of the answer. With a body, it is a POST."""
        with contextlib.closing(self.connect()) as connection:
            data = body if body is None or isinstance(body, bytes) else json.dumps(body)
            method = "GET" if body is None else "POST"
            connection.request(method, path, data, {"Content-Type": "application/json", **headers})
            answer = connection.getresponse()
            return answer.status, json.load(answer) if "json" in answer.getheader(
                "Content-Type", ""
            ) else None

    def state(self) -> Any:
        return self.call("/api/table")[1]

    def move(self, kind: str, **fields: object) -> tuple[int, Any]:
        return self.call("/api/moves", {"version": self.state()["version"], "type": kind, **fields})

    def until(self, holds: Callable[[Any], object]) -> Any:
        """The first state of which it holds."""
        deadline = time.monotonic() + PATIENCE
        while not holds(state := self.state()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"the table stayed at {state}")
            time.sleep(0.002)
        return state

    def finish_solving(self) -> None:
        self.call("/api/games", {"players": ["Ann"]})
        self.move("roll", faces=[1, 2, 3, 4, 6])
        while not self.state()["advice"]:
            time.sleep(0.2)

    @property
    def key(self) -> str:
        return str(self.call("/api/invitation")[1]["key"])

    @property
    def secure_port(self) -> int:
        """Of a table that was given `--secure-port 0`. The page before the warning links to it."""
        with contextlib.closing(self.connect()) as connection:
            connection.request("GET", f"/camera?key={self.key}", headers={"Host": "table.test"})
            return int(re.findall(rb"https://table\.test:(\d+)", connection.getresponse().read())[0])


@contextlib.contextmanager
def served(home: Path, *arguments: str, command: Sequence[str] = COMMAND) -> Iterator[Served]:
    """On any free port, with no camera unless the arguments name one. It is killed at the end."""
    with subprocess.Popen(
        [*command, "serve", *ALONE.split(), *arguments],
        cwd=ROOT,
        env={**os.environ, HOME_VARIABLE: str(home)},
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            for line in process.stdout or ():
                if address := re.search(r"http://127\.0\.0\.1:(\d+)", line):
                    yield Served(process, int(address[1]))
                    return
            raise RuntimeError(f"the table exited with status {process.wait()} before it served")
        finally:
            process.kill()


def spread(seconds: Sequence[float]) -> str:
    median, most = (
        1000 * statistics.median(seconds),
        1000 * statistics.quantiles(seconds, n=20, method="inclusive")[-1],
    )
    return f"median {median:.0f} ms, 95% within {most:.0f} ms, at worst {1000 * max(seconds):.0f} ms"

"""How soon a move is answered with twenty devices at the table and stalled connections among them.

A real server runs on loopback. Each device polls five times a second on a connection of its own, with the
key and under a name that is not loopback, as a tablet does. As many connections again are stalled: silent,
halfway through a request, or never reading their answers or events. Ten more stall in a TLS handshake.
Meanwhile four players roll and score ten times a second, with advice and chances being worked out. Each move
is timed from its request to its answer. Then they play on while a backup of 5,000 games is restored.
"""

import itertools
import json
import random
import socket
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

from benchmarks import samples
from benchmarks.serving import Served, served, spread
from kismet_table.webui.joining import COOKIE

DEVICES = 20
POLL = 0.2  # seconds
MOVES = 240
BETWEEN_MOVES = 0.1
STALLS = (
    b"",
    b"GET /api/table HTTP/1.1\r\nHost: 127.0",
    b"POST /api/moves HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 100\r\n\r\n{",
    b"GET /api/table HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n" * 20,
    b"GET /api/events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n",
)
HANDSHAKES = (b"", b"\x16\x03\x01\x02\x00\x01") * 5  # nothing yet, and the start of a greeting


def poll(table: Served, key: str, offset: float, done: threading.Event, statuses: list[int]) -> None:
    revision = 0
    time.sleep(offset)
    with closing(table.connect()) as connection:
        while not done.wait(POLL):
            headers = {"Host": "table.test", "Cookie": f"{COOKIE}={key}"}
            connection.request("GET", f"/api/table?since={revision}", headers=headers)
            answer = connection.getresponse()
            body = answer.read()
            statuses.append(answer.status)
            if answer.status == 200:
                revision = json.loads(body)["revision"]


def time_moves(table: Served, enough: Callable[[int], bool]) -> list[float]:
    chance, seconds = random.Random(1), list[float]()
    state = None
    while not enough(len(seconds)):
        if state is None or state["game"]["over"]:
            state = table.call("/api/games", {"players": ["Ann", "Bo", "Cy", "Di"]})[1]
        if previews := state["game"]["previews"]:
            move = {"type": "score", "box": max(previews, key=previews.get)}
        else:
            move = {"type": "roll", "faces": chance.choices(range(1, 7), k=5)}
        time.sleep(BETWEEN_MOVES)
        sent = time.perf_counter()
        status, state = table.call("/api/moves", {"version": state["version"], **move})
        seconds.append(time.perf_counter() - sent)
        assert status == 200, state
    return seconds


def main() -> None:
    done = threading.Event()
    statuses: list[int] = []
    with (
        tempfile.TemporaryDirectory() as home,
        served(Path(home), "--secure-port", "0") as table,
        ExitStack() as crowd,
    ):
        table.finish_solving()
        for stall in itertools.islice(itertools.cycle(STALLS), DEVICES):
            crowd.enter_context(socket.create_connection(("127.0.0.1", table.port))).sendall(stall)
        for stall in HANDSHAKES:
            crowd.enter_context(socket.create_connection(("127.0.0.1", table.secure_port))).sendall(stall)
        for number in range(DEVICES):
            arguments = (table, table.key, number * POLL / DEVICES, done, statuses)
            device = threading.Thread(target=poll, args=arguments)
            device.start()
            crowd.callback(device.join)
        crowd.callback(done.set)
        seconds = time_moves(table, lambda moves: moves == MOVES)
        backup, kind = samples.backup(5000, 2000), {"Content-Type": "application/zip"}
        restoring = crowd.enter_context(ThreadPoolExecutor(1)).submit(
            table.call, "/api/restore", backup, **kind
        )
        meanwhile = time_moves(table, lambda _: restoring.done())
        assert restoring.result()[0] == 200
    print(f"{MOVES} moves among {DEVICES} devices are answered in a {spread(seconds)} (target: 100 ms)")
    print(f"During a restore, they are answered in a {spread(meanwhile)} (target: 100 ms)")
    refused = sum(status >= 400 for status in statuses)
    print(f"{len(statuses)} polls, of which {refused} were refused (target: 0)")


if __name__ == "__main__":
    main()

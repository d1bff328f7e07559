"""What happens at the table, as server-sent events for other programs. A move never waits for a listener."""

import asyncio
import contextlib
import threading
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator

import msgspec
from flask import Blueprint, Response, abort, request

from kismet_table.scorekeeper.events import Changed
from kismet_table.scorekeeper.table import Table
from kismet_table.webui.family_key import FamilyKey

MOST_STREAMS = 32
MOST_UNREAD = 256  # changes to the game; a stream that falls further behind is ended
HEARTBEAT = 10.0  # seconds


class Stream:
    """One listener's events. The gateway iterates it asynchronously, so it holds no thread."""

    def __init__(self, allowed: Callable[[], bool], on_close: Callable[["Stream"], None]) -> None:
        self._allowed, self._on_close = allowed, on_close
        self._unread = deque[Changed]()
        self._overflowed = False
        self._wake: Callable[[], object] = lambda: None

    def add(self, change: Changed) -> None:
        """The table's lock is held, so this only leaves word."""
        self._overflowed |= len(self._unread) >= MOST_UNREAD
        if not self._overflowed:
            self._unread.append(change)
        with contextlib.suppress(RuntimeError):  # the server has stopped
            self._wake()

    def close(self) -> None:
        self._on_close(self)

    def __iter__(self) -> Iterator[bytes]:
        """What has happened so far, for a server that cannot wait for more."""
        while self._unread:
            for happening in self._unread.popleft().happenings:
                name = str(happening.__struct_config__.tag).encode()
                yield b"event: %b\ndata: %b\n\n" % (name, msgspec.json.encode(happening))

    async def __aiter__(self) -> AsyncIterator[bytes]:
        loop, news = asyncio.get_running_loop(), asyncio.Event()
        self._wake = lambda: loop.call_soon_threadsafe(news.set)
        while self._allowed() and not self._overflowed:
            news.clear()
            yield b"".join(self) or b":\n\n"  # a comment shows that the line is alive
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT):
                    await news.wait()


def event_routes(table: Table, key: FamilyKey) -> Blueprint:
    routes = Blueprint("events", __name__)
    streams: set[Stream] = set()
    lock = threading.Lock()

    def tell(change: Changed) -> None:
        with lock:
            for stream in streams:
                stream.add(change)

    def forget(stream: Stream) -> None:
        with lock:
            streams.discard(stream)

    @routes.get("/api/events")
    def events() -> Response:
        secret = key.secret
        stream = Stream(allowed=lambda: key.secret == secret, on_close=forget)
        with lock:
            if len(streams) >= MOST_STREAMS:
                abort(429, f"{MOST_STREAMS} programs are listening already.", retry_after=int(HEARTBEAT))
            if request.method == "GET":
                streams.add(stream)
        return Response(stream, mimetype="text/event-stream", direct_passthrough=True)

    table.follow(tell)
    return routes

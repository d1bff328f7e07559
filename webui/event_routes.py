"""What happens at the table, as server-sent events for other programs. A move never waits for a listener."""

import asyncio
import contextlib
from collections import deque
from collections.abc import AsyncGenerator, Callable

import msgspec
from flask import Blueprint, Response, abort, request

from kismet_table.scorekeeper.events import Changed
from kismet_table.scorekeeper.table import Table
from kismet_table.webui.family_key import FamilyKey
from kismet_table.webui.gate import ENDLESS

MOST_STREAMS = 32
MOST_UNREAD = 256  # changes to the game; a stream that falls further behind is ended
HEARTBEAT = 10.0  # seconds


class Subscriber:
    """One program's events. The gate sends them, so it holds no thread."""

    def __init__(self) -> None:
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

    async def events(
        self, allowed: Callable[[], bool], leave: Callable[[], None]
    ) -> AsyncGenerator[bytes, None]:
        loop, news = asyncio.get_running_loop(), asyncio.Event()
        self._wake = lambda: loop.call_soon_threadsafe(news.set)
        try:
            while allowed() and not self._overflowed:
                news.clear()
                yield self._so_far() or b":\n\n"  # a comment shows that the line is alive
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT):
                        await news.wait()
        finally:
            leave()

    def _so_far(self) -> bytes:
        text = b""
        while self._unread:
            for happening in self._unread.popleft().happenings:
                name = str(happening.__struct_config__.tag).encode()
                text += b"event: %b\ndata: %b\n\n" % (name, msgspec.json.encode(happening))
        return text


def event_routes(table: Table, key: FamilyKey) -> Blueprint:
    routes = Blueprint("events", __name__)
    subscribers: set[Subscriber] = set()

    def tell(change: Changed) -> None:
        for subscriber in subscribers.copy():  # others may come and go meanwhile
            subscriber.add(change)

    @routes.get("/api/events")
    def events() -> Response:
        if len(subscribers) >= MOST_STREAMS:
            abort(429, f"{MOST_STREAMS} programs are listening already.", retry_after=int(HEARTBEAT))
        if request.method == "GET" and (scope := request.environ.get("asgi.scope")):
            secret, subscriber = key.secret, Subscriber()
            subscribers.add(subscriber)
            scope[ENDLESS] = subscriber.events(
                lambda: key.secret == secret, lambda: subscribers.remove(subscriber)
            )
        return Response(iter(()), mimetype="text/event-stream")

    table.listen(tell)
    return routes

"""The middleware before Flask. It takes in no body that the guard would refuse, and holds requests and
answers whole, so that a slow device never holds a thread."""

import asyncio
import contextlib
import json
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi import WSGIMiddleware
from flask import Flask, request
from werkzeug.datastructures import Headers

from kismet_table.webui import limits
from kismet_table.webui.family_key import FamilyKey
from kismet_table.webui.guard import body_limit, is_family

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

THREADS = 8
UPLOAD_THREADS = 2  # their own, so that uploads keep no move waiting and only two are ever in memory
IN_MEMORY = 512 * 1024  # more than this, of a request or an answer, waits in a temporary file
PIECE = 256 * 1024
BEGAN = "kismet_table.began"  # under this key of the scope, when the request began to arrive
ENDLESS = "kismet_table.endless"  # under this key of the scope, a route may leave a body that never ends
NO_ROOM = "The computer that runs the table has no room in its temporary folder. Free some, and try again."
STALLED = "The request stopped halfway. Try again."


class Gate:
    def __init__(self, app: Flask, key: FamilyKey) -> None:
        self._key = key
        # With no cap on their queues, which are emptied at once.
        self._quick: Any = WSGIMiddleware(app, THREADS, send_queue_size=0)  # type: ignore[arg-type]
        self._uploads: Any = WSGIMiddleware(app, UPLOAD_THREADS, send_queue_size=0)  # type: ignore[arg-type]

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        scope[BEGAN] = time.monotonic()
        # Cancelled means that the table is stopping, which uvicorn would log as a fault.
        with _spool() as body, _spool() as answer, contextlib.suppress(asyncio.CancelledError):
            try:
                length = await self._take_in(scope, receive, body)
                head = await self._ask_flask(scope, length, body, answer)
            except ConnectionError:
                pass
            except TimeoutError:
                await _refuse(send, 408, STALLED)
            except OSError:
                await _refuse(send, 507, NO_ROOM)
            else:
                await _until_gone(_send(send, head, scope.get(ENDLESS) or _pieces(answer)), receive)

    async def _take_in(self, scope: Message, receive: Receive, body: IO[bytes]) -> int:
        """The body's length. If that is over the limit, the rest is left unread for the guard to refuse."""
        headers = Headers([(name.decode(), value.decode("latin-1")) for name, value in scope["headers"]])
        peer = scope["client"][0] if scope["client"] else ""
        limit = body_limit(scope["path"], headers, joined=is_family(self._key, peer, headers))
        length, more = int(headers.get("Content-Length", 0)), True
        while more and length <= limit:
            async with asyncio.timeout(limits.IDLE_SECONDS):
                message = await receive()
            if message["type"] == "http.disconnect":
                raise ConnectionError
            body.write(message["body"])
            length, more = body.tell(), message["more_body"]
        body.seek(0)
        return length

    async def _ask_flask(self, scope: Message, length: int, body: IO[bytes], answer: IO[bytes]) -> Message:
        """The head of its answer."""
        framing, head = (b"content-length", b"transfer-encoding"), {}
        headers = [each for each in scope["headers"] if each[0] not in framing]
        scope["headers"] = [*headers, (b"content-length", b"%d" % length)]

        async def replay() -> Message:
            piece = body.read(PIECE)
            return {"type": "http.request", "body": piece, "more_body": len(piece) == PIECE}

        async def keep(message: Message) -> None:
            if message["type"] == "http.response.start":
                head.update(message)
            answer.write(message.get("body", b""))

        await (self._uploads if length > limits.JSON_BYTES else self._quick)(scope, replay, keep)
        answer.seek(0)
        return head


def request_began() -> float:
    """For a route: by `time.monotonic`, and before its body was taken in."""
    return float(request.environ.get("asgi.scope", {}).get(BEGAN, time.monotonic()))


async def _send(send: Send, head: Message, pieces: AsyncGenerator[bytes, None]) -> None:
    async with contextlib.aclosing(pieces):
        first = await anext(pieces, b"")  # before anything that can be cut short, so that `pieces` tidies up
        await send(head)
        await send({"type": "http.response.body", "body": first, "more_body": True})
        async for piece in pieces:
            await send({"type": "http.response.body", "body": piece, "more_body": True})
    await send({"type": "http.response.body"})


async def _until_gone(sending: Awaitable[None], receive: Receive) -> None:
    async def leaving() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    either = [asyncio.ensure_future(work) for work in (sending, leaving())]
    try:
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in either:
            task.cancel()
        await asyncio.wait(either)


async def _refuse(send: Send, status: int, sentence: str) -> None:
    headers = [(b"content-type", b"application/json")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps({"error": sentence}).encode()})


async def _pieces(file: IO[bytes]) -> AsyncGenerator[bytes, None]:
    while piece := file.read(PIECE):
        yield piece


@contextlib.contextmanager
def _spool() -> Iterator[IO[bytes]]:
    file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
    try:
        yield file
    finally:
        with contextlib.suppress(OSError):  # on a full disk, closing tries the failed write again
            file.close()

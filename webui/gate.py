"""The middleware before Flask. It takes in no body that the guard would refuse, and holds requests and
answers whole, so that a slow device never holds a thread."""

import asyncio
import contextlib
import io
import json
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi import WSGIMiddleware
from flask import Flask, request
from werkzeug.datastructures import Headers
from werkzeug.wsgi import ClosingIterator

from kismet_table.webui import limits
from kismet_table.webui.family_key import FamilyKey
from kismet_table.webui.guard import body_limit, is_family

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

THREADS = 8
UPLOAD_THREADS = 2  # their own, so that uploads keep no move waiting and only two are ever in memory
IN_MEMORY = 512 * 1024  # a larger request waits in a temporary file
ANSWERS_IN_MEMORY = 64 * 1024 * 1024  # in all, so that a backup can be fetched though the disk is full
PIECE = 256 * 1024
BEGAN = "kismet_table.began"  # under this key of the scope, when the request began to arrive
ENDLESS = "kismet_table.endless"  # under this key of the scope, a route may leave a body that never ends
NO_ROOM = "The computer that runs the table has no room in its temporary folder. Free some, and try again."
STALLED = "The request stopped halfway. Try again."


class Gate:
    def __init__(self, app: Flask, key: FamilyKey) -> None:
        self._key = key
        self._unsent = 0  # bytes of answers in memory

        def in_one_piece(environ: Any, start_response: Any) -> list[bytes]:
            """Each piece would cost a hand-over between threads, and Flask sends a file in many."""
            with contextlib.closing(ClosingIterator(app(environ, start_response))) as pieces:
                return [b"".join(pieces)]

        self._quick: Any = WSGIMiddleware(in_one_piece, THREADS)
        self._uploads: Any = WSGIMiddleware(in_one_piece, UPLOAD_THREADS)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        scope[BEGAN] = time.monotonic()
        # Cancelled means that the table is stopping, which uvicorn would log as a fault.
        with contextlib.ExitStack() as held, contextlib.suppress(asyncio.CancelledError):
            try:
                with _spool() as body:
                    length = await self._take_in(scope, receive, body)
                    head, content = await self._ask_flask(scope, length, body)
                if len(content) <= PIECE and ENDLESS not in scope:  # nearly all, and so the short way
                    return await _send_whole(send, head, content)
                answer = held.enter_context(self._set_aside(content))
                del content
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

    async def _ask_flask(self, scope: Message, length: int, body: IO[bytes]) -> tuple[Message, bytes]:
        framing = b"content-length", b"transfer-encoding"
        said: list[Message] = []
        headers = [each for each in scope["headers"] if each[0] not in framing]
        scope["headers"] = [*headers, (b"content-length", b"%d" % length)]

        async def replay() -> Message:
            piece = body.read(PIECE)
            return {"type": "http.request", "body": piece, "more_body": len(piece) == PIECE}

        async def keep(message: Message) -> None:
            said.append(message)

        await (self._uploads if length > limits.JSON_BYTES else self._quick)(scope, replay, keep)
        return said[0], b"".join(message["body"] for message in said[1:])

    @contextlib.contextmanager
    def _set_aside(self, content: bytes) -> Iterator[IO[bytes]]:
        """Until its reader has taken it all, which a sleeping tablet never does."""
        if len(content) > max(IN_MEMORY, ANSWERS_IN_MEMORY - self._unsent):
            with _spool() as file:
                file.write(content)
                file.seek(0)
                del content
                yield file
        else:
            self._unsent += len(content)
            try:
                yield io.BytesIO(content)
            finally:
                self._unsent -= len(content)


def request_began() -> float:
    """For a route: by `time.monotonic`, and before its body was taken in."""
    return float(request.environ.get("asgi.scope", {}).get(BEGAN, time.monotonic()))


async def _send_whole(send: Send, head: Message, content: bytes) -> None:
    await send(head)
    await send({"type": "http.response.body", "body": content})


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
    head = {
        "type": "http.response.start",
        "status": status,
        "headers": [(b"content-type", b"application/json")],
    }
    await _send_whole(send, head, json.dumps({"error": sentence}).encode())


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

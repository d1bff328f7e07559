"""Runs the Flask app for the server. A thread works only on a request that has wholly arrived, and never
waits for its reader, so a slow device holds none."""

import asyncio
import contextlib
import json
import sys
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable, Iterator, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote_to_bytes

from flask import Flask

from kismet_table.webui.limits import HEADER_BYTES, JSON_BYTES, LONG_HEADERS, PICTURE_BYTES, too_large

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

THREADS = 8
UPLOAD_THREADS = 2  # their own, so that uploads keep no move waiting and only two are ever in memory
IN_MEMORY = 512 * 1024  # more than this, of a request or an answer, waits in a temporary file
PIECE = 64 * 1024
NO_ROOM = "The computer that runs the table has no room in its temporary folder. Free some, and try again."


class Refusal(Exception):
    def __init__(self, status: int, sentence: str) -> None:
        self.status, self.sentence = status, sentence


@dataclass
class Answer:
    status: int
    headers: list[tuple[str, str]]
    endless: AsyncIterable[bytes] | None = None


class Gateway:
    """An ASGI app. A response whose body can be iterated asynchronously is streamed, with no thread."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._threads = ThreadPoolExecutor(THREADS, "request")
        self._upload_threads = ThreadPoolExecutor(UPLOAD_THREADS, "upload")

    def close(self) -> None:
        for threads in (self._threads, self._upload_threads):
            threads.shutdown(wait=False, cancel_futures=True)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        # Cancelled means that the table is stopping, which uvicorn would log as a fault.
        with _spool() as body, _spool() as output, contextlib.suppress(asyncio.CancelledError):
            try:
                environ = _environ(scope, body)
                if (length := await _take_in(receive, body)) is None:
                    return
                environ["CONTENT_LENGTH"] = str(length)
                threads = self._upload_threads if length > JSON_BYTES else self._threads
                answer = await asyncio.wrap_future(threads.submit(self._answer, environ, output))
            except Refusal as refusal:
                await _refuse(refusal, send)
                return
            if answer.endless:
                await _stream(answer, answer.endless, receive, send)
            else:
                await _send(answer, _pieces(output), send)

    def _answer(self, environ: dict[str, Any], output: IO[bytes]) -> Answer:
        answer = Answer(500, [])

        def start(status: str, headers: list[tuple[str, str]], _: object = None) -> Callable[[bytes], int]:
            answer.status, answer.headers = int(status[:3]), headers
            return output.write

        body = self._app(environ, start)
        if isinstance(body, AsyncIterable):
            answer.endless = body
            return answer
        try:
            for piece in body:
                with _needing_room():
                    output.write(piece)
        finally:
            getattr(body, "close", lambda: None)()
        with _needing_room():
            output.seek(0)
        return answer


def _environ(scope: Message, body: IO[bytes]) -> dict[str, Any]:
    head = [(scope["raw_path"], scope["query_string"]), *scope["headers"]]
    if sum(len(name) + len(value) for name, value in head) > HEADER_BYTES:
        raise Refusal(431, LONG_HEADERS)
    host, port = scope["server"] or ("", 0)
    environ: dict[str, Any] = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": False,
        "wsgi.run_once": False,
    }
    for name, value in scope["headers"]:
        if b"_" not in name and name != b"transfer-encoding":  # an underscore could pass for a hyphen
            key = name.decode().upper().replace("-", "_")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            environ[key] = ", ".join(filter(None, (environ.get(key), value.decode("latin-1"))))
    if int(environ.get("CONTENT_LENGTH", 0)) > PICTURE_BYTES:
        raise Refusal(413, too_large(PICTURE_BYTES))
    return environ


async def _take_in(receive: Receive, body: IO[bytes]) -> int | None:
    """The body's length, or None if the device went away first."""
    length = 0
    while (message := await receive())["type"] == "http.request":
        length += len(message["body"])
        if length > PICTURE_BYTES:
            raise Refusal(413, too_large(PICTURE_BYTES))
        with _needing_room():
            body.write(message["body"])
            if not message["more_body"]:
                body.seek(0)
                return length
    return None


async def _refuse(refusal: Refusal, send: Send) -> None:
    """The rest of the body is still read, and dropped: a browser reads no answer until it has sent all."""
    body = json.dumps({"error": refusal.sentence}).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def _send(answer: Answer, pieces: AsyncIterable[bytes], send: Send) -> None:
    headers = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in answer.headers]
    await send({"type": "http.response.start", "status": answer.status, "headers": headers})
    async for piece in pieces:
        await send({"type": "http.response.body", "body": piece, "more_body": True})
    await send({"type": "http.response.body"})


async def _stream(answer: Answer, pieces: AsyncIterable[bytes], receive: Receive, send: Send) -> None:
    """Until the pieces end, or the device goes away."""
    either = [asyncio.ensure_future(work) for work in (_send(answer, pieces, send), receive())]
    try:
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in either:
            task.cancel()
        getattr(pieces, "close", lambda: None)()


async def _pieces(file: IO[bytes]) -> AsyncIterator[bytes]:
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


@contextlib.contextmanager
def _needing_room() -> Iterator[None]:
    try:
        yield
    except OSError:
        raise Refusal(507, NO_ROOM) from None

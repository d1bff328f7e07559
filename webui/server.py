"""Serves the app on both ports, so that no stalled or greedy device keeps another waiting.

Uvicorn speaks HTTP. We accept the connections for it, because it counts none until their handshake is over,
puts no limit on a silent one, and cannot change its certificate.
"""

import asyncio
import contextlib
import functools
import json
import logging
import socket
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

from flask import Flask
from uvicorn import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from kismet_table.webui.certificate import Certificate, NoCertificate
from kismet_table.webui.gateway import Gateway, Message, Receive, Send
from kismet_table.webui.limits import HEADER_BYTES, LONG_HEADERS

log = logging.getLogger(__name__)

CONNECTIONS = 160  # macOS allows a process 256 open files
CONNECTIONS_PER_DEVICE = 64
IDLE_SECONDS = 30.0
TICK = 0.1  # seconds


@dataclass(eq=False)
class Visit:
    """One connection, from before its handshake until it closes."""

    device: str
    heard: float = field(default_factory=time.monotonic)  # when bytes last went either way
    in_app: bool = False  # its request is whole, and the silence is ours
    over: asyncio.Event = field(default_factory=asyncio.Event)


class Connection(H11Protocol):
    """Uvicorn's HTTP, which keeps its visit up to date."""

    def __init__(self, config: Config, state: ServerState, visit: Visit) -> None:
        super().__init__(config, state, app_state={})
        self._visit = visit
        self.app = self._watched

    def data_received(self, data: bytes) -> None:
        self._visit.heard = time.monotonic()
        super().data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._visit.over.set()

    def send_400_response(self, msg: str) -> None:
        """What is refused before the app sees it gets the same kind of answer as the app gives."""
        too_long = getattr(sys.exception(), "error_status_hint", None) == 431
        status = HTTPStatus(431 if too_long else 400)
        body = json.dumps({"error": LONG_HEADERS if too_long else "The request is not valid HTTP."})
        self.transport.write(
            f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n{body}".encode()
        )
        self.transport.close()

    async def _watched(self, scope: Any, receive: Receive, send: Send) -> None:
        async def receiving() -> Message:
            message = await receive()
            self._visit.in_app = message.get("more_body") is False
            return message

        async def sending(message: Message) -> None:
            self._visit.in_app, self._visit.heard = False, time.monotonic()
            await send(message)

        await self.config.loaded_app(scope, receiving, sending)


class Server:
    def __init__(
        self, app: Flask, plain: socket.socket, secure: tuple[socket.socket, Certificate] | None = None
    ) -> None:
        self._listeners: list[tuple[socket.socket, Certificate | None]] = [(plain, None)]
        if secure:
            self._listeners.append(secure)
        self._gateway = Gateway(app)
        config = Config(
            self._gateway,
            http="h11",
            ws="none",
            lifespan="off",
            interface="asgi3",
            proxy_headers=False,  # or a header could say who the peer is
            log_config=None,
            log_level="error",  # tablets fall asleep in mid-request all evening
            access_log=False,
            timeout_keep_alive=int(IDLE_SECONDS),
            h11_max_incomplete_event_size=HEADER_BYTES,
        )
        self._connection = functools.partial(Connection, config, ServerState())
        self._visits: dict[Visit, asyncio.Task[None]] = {}

    def run(self, stopping: threading.Event) -> None:
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:  # the same on Windows
            runner.run(self._serve(stopping.is_set))

    def close(self) -> None:
        self._gateway.close()
        for listener, _ in self._listeners:
            listener.close()

    async def _serve(self, stopping: Callable[[], bool]) -> None:
        doors = [asyncio.create_task(self._accept(*each)) for each in self._listeners]
        while not stopping():
            for door in (await asyncio.wait(doors, timeout=TICK))[0]:
                door.result()  # it can only have failed, and the supervisor starts us again
            for visit in list(self._visits):
                if not visit.in_app and time.monotonic() - visit.heard > IDLE_SECONDS:
                    self._end(visit)
        for task in (*doors, *self._visits.values()):
            task.cancel()
        await asyncio.sleep(TICK / 10)  # so that each request hears that its connection is gone

    async def _accept(self, listener: socket.socket, certificate: Certificate | None) -> None:
        listener.setblocking(False)
        while True:
            try:
                connection, peer = await asyncio.get_running_loop().sock_accept(listener)
            except OSError:  # the device gave up first, or the process is out of files
                await asyncio.sleep(TICK)
                continue
            if self._make_room(peer[0]):
                visit = Visit(peer[0])
                self._visits[visit] = asyncio.create_task(self._host(visit, connection, certificate))
            else:
                connection.close()
            await asyncio.sleep(0)  # a flood of connections must not starve those that are open

    def _make_room(self, device: str) -> bool:
        """In a crowd, a new connection takes the place of the one that has been quiet longest."""
        its_own = [visit for visit in self._visits if visit.device == device]
        for crowd, limit in ((its_own, CONNECTIONS_PER_DEVICE), (list(self._visits), CONNECTIONS)):
            if len(crowd) >= limit:
                if idle := [visit for visit in crowd if not visit.in_app]:
                    self._end(min(idle, key=lambda visit: visit.heard))
                return bool(idle)
        return True

    def _end(self, visit: Visit) -> None:
        self._visits.pop(visit).cancel()

    async def _host(self, visit: Visit, connection: socket.socket, certificate: Certificate | None) -> None:
        try:
            with contextlib.ExitStack() as unclaimed, contextlib.suppress(OSError):
                unclaimed.enter_context(connection)
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                address = connection.getsockname()[0]
                tls = await asyncio.to_thread(certificate.context_for, address) if certificate else None
                unclaimed.pop_all()
                transport, _ = await asyncio.get_running_loop().connect_accepted_socket(
                    lambda: self._connection(visit), connection, ssl=tls
                )
                unclaimed.callback(transport.abort)
                await visit.over.wait()
                unclaimed.pop_all()
        except NoCertificate as error:
            log.warning("%s", error)
        finally:
            self._visits.pop(visit, None)

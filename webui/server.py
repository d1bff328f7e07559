"""Serves the app on both ports, with uvicorn."""

import asyncio
import contextlib
import socket
import threading

import uvicorn
from flask import Flask

from kismet_table.webui.certificate import Certificate
from kismet_table.webui.family_key import FamilyKey
from kismet_table.webui.gate import Gate
from kismet_table.webui.limits import HEADER_BYTES, IDLE_SECONDS
from kismet_table.webui.ports import Listener

TICK = 0.05  # seconds


class WebServer:
    def __init__(
        self,
        app: Flask,
        key: FamilyKey,
        plain: socket.socket,
        secure: tuple[socket.socket, Certificate] | None,
    ) -> None:
        self._gate = Gate(app, key)
        self._ports: list[tuple[socket.socket, Certificate | None]] = [(plain, None)]
        self._ports += [secure] if secure else []

    def run(self, stopping: threading.Event) -> None:
        with contextlib.ExitStack() as opened:
            servers = {}
            for port, certificate in self._ports:
                # Closed only after the loop, since Windows fails a loop that still watches a closed socket.
                listener = opened.enter_context(Listener(fileno=port.dup().detach()))
                opened.callback(listener.hang_up)
                servers[listener] = self._uvicorn(certificate)
            # Not Windows' own kind of loop, which would accept connections behind the listener's back.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(_serve(servers, stopping))

    def _uvicorn(self, certificate: Certificate | None) -> uvicorn.Server:
        config = uvicorn.Config(
            self._gate,
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            proxy_headers=False,  # or a header could say who the peer is
            server_header=False,
            log_config=None,
            log_level="error",  # tablets fall asleep in mid-request all evening
            access_log=False,
            backlog=Listener.BACKLOG,
            timeout_keep_alive=int(IDLE_SECONDS),
            h11_max_incomplete_event_size=HEADER_BYTES,
            ssl_context_factory=(lambda *_: certificate.listening_context()) if certificate else None,
        )
        return uvicorn.Server(config)


async def _serve(servers: dict[Listener, uvicorn.Server], stopping: threading.Event) -> None:
    serving = [asyncio.create_task(server.serve([listener])) for listener, server in servers.items()]
    while not stopping.is_set():
        for ended in (await asyncio.wait(serving, timeout=TICK))[0]:
            ended.result()  # it can only have failed, and the supervisor starts us again
    for listener in servers:
        listener.hang_up()
    await asyncio.sleep(TICK / 5)  # so that each request hears that its connection is gone

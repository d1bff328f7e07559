"""Serves the app with waitress, so that no stalled or greedy device keeps another waiting."""

import errno
import json
import logging
import socket
import threading
from typing import Any, cast

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask

from kismet_table.engine.errors import KismetError
from kismet_table.webui.limits import PICTURE_BYTES, too_large

DEFAULT_PORT = 8642  # not 5000, which AirPlay owns
PORTS_TO_TRY = 20
THREADS = 8
CONNECTIONS = 160  # macOS allows a process 256 open files
CONNECTIONS_PER_DEVICE = 64
IDLE_SECONDS = 30
HEADER_BYTES = 32 * 1024
UNREAD_BYTES = 256 * 1024 * 1024  # an answer this large can wait on disk for its reader, and hold no thread


def listen(host: str, port: int | None) -> socket.socket:
    """With no port named, a taken default gives way to the next free one."""
    ports = range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TO_TRY) if port is None else [port]
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for each in ports:
        try:
            both = host == "::" and socket.has_dualstack_ipv6()
            return socket.create_server((host, each), family=family, dualstack_ipv6=both)
        except (OSError, TypeError) as error:  # TypeError: a name that cannot even be encoded
            reason = getattr(error, "errno", None)
            if reason not in (errno.EADDRINUSE, errno.EACCES):
                raise KismetError(
                    f"Cannot listen on {host!r}: give --host an address of this computer."
                ) from None
    if port is None:
        raise KismetError(f"Ports {ports[0]} to {ports[-1]} are all in use: choose another with --port.")
    cause = "is already in use" if reason == errno.EADDRINUSE else "is reserved by the system"
    raise KismetError(f"Port {port} {cause}: choose another with --port, or leave --port out.")


class JsonErrorTask(ErrorTask):
    """What waitress refuses before the app sees it gets the same kind of answer as the app gives."""

    def execute(self) -> None:
        error = cast(Any, self.request).error  # waitress's stubs have the wrong type here
        message = too_large(PICTURE_BYTES) if error.code == 413 else f"{error.reason}: {error.body}."
        body = json.dumps({"error": message}).encode()
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", "application/json"), ("Connection", "close")]
        self.close_on_finish = True
        self.content_length = len(body)
        self.write(body)


class YieldingChannel(HTTPChannel):
    """In a crowd, a new connection takes the place of the one that has been quiet longest."""

    error_task_class = JsonErrorTask

    def __init__(self, server: Any, sock: socket.socket, addr: Any, adj: Any, map: Any = None) -> None:
        everyone = list(server.active_channels.values())
        its_own = [channel for channel in everyone if channel.addr[0] == addr[0]]
        super().__init__(server, sock, addr, adj, map)
        for crowd, limit in ((its_own, CONNECTIONS_PER_DEVICE), (everyone, CONNECTIONS)):
            idle = [channel for channel in crowd if not channel.requests]
            if len(crowd) >= limit and idle:
                min(idle, key=lambda channel: channel.last_activity).handle_close()
                break


class Server:
    def __init__(self, app: Flask, listener: socket.socket) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news to a family
        self._sockets: dict[int, Any] = {}
        waitress = create_server(
            app,
            map=self._sockets,
            sockets=[listener],
            threads=THREADS,
            connection_limit=CONNECTIONS + THREADS,
            channel_timeout=IDLE_SECONDS,
            cleanup_interval=5,
            max_request_header_size=HEADER_BYTES,
            max_request_body_size=PICTURE_BYTES + 1,  # waitress refuses a body of exactly this size
            outbuf_high_watermark=UNREAD_BYTES,
            recv_bytes=64 * 1024,
            log_socket_errors=False,  # tablets fall asleep in mid-request all evening
        )
        self._waitress = cast(BaseWSGIServer, waitress)  # the kind that one socket gives
        self._waitress.channel_class = YieldingChannel

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            wasyncore.loop(timeout=0.1, map=self._sockets, count=1)

    def close(self) -> None:
        self._waitress.task_dispatcher.shutdown(timeout=1)
        wasyncore.close_all(self._sockets)

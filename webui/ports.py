"""The two ports that the table listens on: a plain one, and a secure one for a phone's camera."""

import contextlib
import errno
import socket
from collections import Counter
from collections.abc import Iterator
from typing import Any, Literal

from kismet_table.engine.errors import KismetError
from kismet_table.webui import limits

DEFAULT_PORT = 8642  # not 5000, which AirPlay owns
DEFAULT_SECURE_PORT = 8643
PORTS_TO_TRY = 20

SecurePort = int | Literal["none"] | None


class Listener(socket.socket):
    """Bounds its connections, since uvicorn never closes one that has yet to send a request."""

    BACKLOG = 64

    def __init__(self, *, fileno: int) -> None:
        super().__init__(fileno=fileno)
        self._devices: dict[socket.socket, str] = {}  # of each connection, oldest first

    def accept(self) -> tuple[socket.socket, Any]:
        """In a crowd, the device with the most connections loses its oldest."""
        connection, peer = super().accept()
        with contextlib.suppress(OSError):  # it is gone already
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        devices = self._devices = {each: host for each, host in self._devices.items() if each.fileno() >= 0}
        devices[connection] = peer[0]
        if len(devices) > limits.CONNECTIONS:
            greediest = Counter(devices.values()).most_common(1)[0][0]
            self._end(next(each for each, host in devices.items() if host == greediest))
        return connection, peer

    def hang_up(self) -> None:
        for connection in list(self._devices):
            self._end(connection)

    def _end(self, connection: socket.socket) -> None:
        del self._devices[connection]
        with contextlib.suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)  # the server then reads an end, and closes it


@contextlib.contextmanager
def listening(
    host: str, port: int | None, secure_port: SecurePort
) -> Iterator[tuple[socket.socket, socket.socket | None]]:
    """A port that was named is taken first, so that the other's search for a free one cannot end on it."""
    with contextlib.ExitStack() as opened:
        secure = None
        if isinstance(secure_port, int):
            secure = opened.enter_context(listen(host, secure_port, option="--secure-port"))
        plain = opened.enter_context(listen(host, port))
        if secure_port is None:
            with contextlib.suppress(KismetError):  # nobody asked for it, and the game can do without
                secure = opened.enter_context(listen(host, None, DEFAULT_SECURE_PORT))
        yield plain, secure


def listen(host: str, port: int | None, default: int = DEFAULT_PORT, option: str = "--port") -> socket.socket:
    """With no port named, a taken default gives way to the next free one."""
    ports = range(default, default + PORTS_TO_TRY) if port is None else [port]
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
        raise KismetError(f"Ports {ports[0]} to {ports[-1]} are all in use: choose another with {option}.")
    cause = "is already in use" if reason == errno.EADDRINUSE else "is reserved by the system"
    raise KismetError(f"Port {port} {cause}: choose another with {option}, or leave {option} out.")

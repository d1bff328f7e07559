"""A make-believe tray on a real port, for trying the link with no hardware."""

import contextlib
import os
import random
import socket
import sys
from collections.abc import Iterator
from typing import Protocol

from kismet_table.device.lines import TrayDie
from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.dice import DICE, FACES, Faces, color_of, is_among

TUMBLES = 3  # readings that a board gives while the dice still move


class Cable(Protocol):
    """The board's end of a port. As on a real wire, sending never waits, and what nobody reads is lost."""

    name: str  # what to give to --tray

    def send(self, line: str) -> None: ...
    def close(self) -> None: ...


class PseudoTerminal:
    name: str
    _board: int
    _port: int

    def __init__(self) -> None:
        if sys.platform == "win32":
            raise KismetError("Windows has no pseudo-terminals.")
        import tty

        # The port's end stays open here too, or it would hang up each time that a reader left.
        self._board, self._port = os.openpty()
        tty.setraw(self._port)
        os.set_blocking(self._board, False)
        self.name = os.ttyname(self._port)

    def send(self, line: str) -> None:
        with contextlib.suppress(BlockingIOError):
            os.write(self._board, _framed(line))

    def close(self) -> None:
        os.close(self._board)
        os.close(self._port)


class LoopbackSocket:
    def __init__(self) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.setblocking(False)
        self._readers: list[socket.socket] = []
        self.name = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def send(self, line: str) -> None:
        with contextlib.suppress(BlockingIOError):
            while True:
                self._readers.append(self._listener.accept()[0])
                self._readers[-1].setblocking(False)
                self._readers[-1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for reader in list(self._readers):
            try:
                reader.sendall(_framed(line))
            except OSError:
                self._readers.remove(reader)
                reader.close()

    def close(self) -> None:
        for each in (self._listener, *self._readers):
            each.close()


def plug_in() -> Cable:
    return LoopbackSocket() if sys.platform == "win32" else PseudoTerminal()


class Board:
    """Five fair dice, and the lines that a well-behaved board prints for them."""

    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self.faces: Faces = ()

    def throw(self, keep: Faces = ()) -> Iterator[str]:
        if len(keep) >= DICE:
            raise KismetError("Keep at most four dice, so that there is one to throw.")
        if not is_among(keep, self.faces):
            showing = " ".join(map(str, self.faces)) or "nothing yet"
            raise KismetError(f"Those dice cannot be kept: the tray shows {showing}.")
        yield "STATUS:SHAKING"
        for _ in range(TUMBLES):
            yield self._land(keep)
        yield "STATUS:THROWN"
        yield self._land(keep)

    def _land(self, keep: Faces) -> str:
        self.faces = (*keep, *self._chance.choices(FACES, k=DICE - len(keep)))
        dice = (
            TrayDie(face, color_of(face), kept=place < len(keep)) for place, face in enumerate(self.faces)
        )
        return "DICE: " + " ".join(map(str, dice))


def _framed(line: str) -> bytes:
    return line.encode(errors="replace") + b"\r\n"

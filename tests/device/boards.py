"""Pseudo-terminals that come and go as USB boards do."""

import os
import select
import sys

import pytest

from kismet_table.device.ports import Port
from kismet_table.device.simulator import PseudoTerminal

needs_pseudo_terminals = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")

UNO = (0x2341, 0x0043, "85735313")
CLONE = (0x1A86, 0x7523, None)  # cheap boards have no serial number


class Board(PseudoTerminal):
    def write(self, data):
        os.write(self._board, data)

    def unread(self):
        return select.select([self._port], [], [], 0)[0]

    def received(self):
        try:
            return os.read(self._board, 100)
        except BlockingIOError:
            return b""


class Hub:
    """Stands in for the system's list of ports. A board never comes back under a name used before."""

    def __init__(self, folder):
        self._folder = folder
        self._plugged = {}
        self._count = 0

    def ports(self):
        return list(self._plugged.values())

    def plug_in(self, usb=UNO):
        board = Board()
        self._count += 1
        name = self._folder / f"ttyUSB{self._count}"
        name.symlink_to(board.name)
        board.name = str(name)
        self._plugged[board] = Port(board.name, "A board", usb)
        return board

    def unplug(self, board):
        os.unlink(self._plugged.pop(board).name)  # noqa: PTH108
        board.close()

    def close(self):
        for board in list(self._plugged):
            self.unplug(board)

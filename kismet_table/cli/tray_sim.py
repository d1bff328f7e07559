"""`tray-sim`: a tray with no hardware."""

import contextlib
import random
import re
import sys
import time
from collections.abc import Iterable

import click

from kismet_table.device.simulator import Board, Cable, plug_in
from kismet_table.engine.errors import KismetError

KEEP = re.compile(r"keep\b(?P<faces>[\d\s,-]*)", re.IGNORECASE | re.ASCII)
LINE_PAUSE = 0.1  # seconds, so that a throw takes about as long as a real one
UNATTENDED_PAUSE = 5

INSTRUCTIONS = """\
A simulated tray is on {port}
In another terminal, run one of:
  kismet-table --tray {port}
  kismet-table watch --tray {port}

Enter throws all five dice. "keep 5 5" keeps those and throws the rest.
Any other line is sent as you type it. Ctrl-C unplugs the tray."""


@click.command()
def tray_sim() -> None:
    """Offer a simulated dice tray on a real port.

    The port is a pseudo-terminal, or a loopback socket on Windows. With no keyboard to read, it
    throws by itself every five seconds.
    """
    board = Board(random.Random())
    with contextlib.closing(plug_in()) as cable, contextlib.suppress(KeyboardInterrupt):
        click.echo(INSTRUCTIONS.format(port=cable.name))
        for typed in sys.stdin.buffer:
            try:
                _send(cable, _lines_for(typed.decode(errors="replace").strip(), board))
            except KismetError as error:
                click.echo(error, err=True)
        while not sys.stdin.isatty():
            time.sleep(UNATTENDED_PAUSE)
            _send(cable, board.throw())


def _lines_for(typed: str, board: Board) -> Iterable[str]:
    if keep := KEEP.fullmatch(typed):
        return board.throw(tuple(int(mark) for mark in keep["faces"] if mark.isdigit()))
    return [typed] if typed else board.throw()


def _send(cable: Cable, lines: Iterable[str]) -> None:
    for line in lines:
        cable.send(line)
        click.echo(f"sent  {line}")
        time.sleep(LINE_PAUSE)

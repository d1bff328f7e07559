"""`watch --tray`: the tray monitor in a terminal."""

import contextlib
import time

import click

from kismet_table.commands._throw_json import throw_json
from kismet_table.device.link import BAUDS, DEFAULT_BAUD, Link, State, Status
from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.keepers import join

baud_option = click.option(
    "--baud",
    type=click.IntRange(BAUDS[0], BAUDS[-1]),
    metavar="N",
    help=f"The tray's baud rate. Default: {DEFAULT_BAUD}.",
)
dtr_rts_option = click.option(
    "--dtr-rts/--no-dtr-rts",
    default=None,
    help="Raise the port's DTR and RTS lines, or leave them low, as an ESP32-CAM needs. Default: raised.",
)


def watch_tray(port: str, baud: int | None, as_json: bool, dtr_rts: bool | None = None) -> None:
    """Runs until Ctrl-C. A port that will not open at the start is an error; one lost later is waited for."""
    baud = baud or DEFAULT_BAUD
    started = time.monotonic()
    shown: Status | None = None
    with contextlib.closing(Link(port, baud, dtr_rts=dtr_rts is not False)) as link:
        while True:
            events = link.listen()
            if link.status != shown:
                shown = link.status
                if shown.state is State.UNAVAILABLE:
                    raise KismetError(shown.message)
                click.echo(shown.message or f"Listening to {shown.port} at {baud} baud.", err=True)
            seconds = time.monotonic() - started
            for event in events:
                if not as_json:
                    click.echo(f"{seconds:8.2f}  {event.text:<24}  {event.meaning}")
                elif event.landing:
                    click.echo(throw_json(seconds, join(event.landing)))

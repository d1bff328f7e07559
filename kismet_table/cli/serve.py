"""`serve`. The parts are wired in `kismet_table.startup.wiring`, which `--help` need not load."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import click

from kismet_table import home
from kismet_table.cli import quick_imports
from kismet_table.device.link import BAUDS, DEFAULT_BAUD

PORT = click.IntRange(0, 65535)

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


def _port_or_none(context: click.Context, option: click.Parameter, text: str | None) -> object:
    if text is None or text == "none":
        return text
    try:
        return PORT(text, option, context)
    except click.BadParameter:
        raise click.BadParameter(f"{text!r} is neither a port from 0 to 65535 nor 'none'.") from None


@click.command()
@click.option(
    "--camera",
    metavar="phone|INDEX|pi|URL|VIDEO|none",
    help="A phone's browser, a webcam's number, a Raspberry Pi's camera module, a stream or a video file. "
    "Default: the one chosen on the page, else the first.",
)
@click.option(
    "--tray",
    metavar="PORT|auto|none",
    help="A serial dice tray's port or pyserial URL. Default: the one chosen on the page, if any.",
)
@baud_option
@dtr_rts_option
@click.option("--demo", is_flag=True, help="Play with a simulated camera.")
@click.option("--host", default="0.0.0.0", metavar="H", help="The address to listen on. Default: all.")
@click.option(
    "--port", type=PORT, metavar="N", help="The port to listen on. Default: 8642, or the next free one."
)
@click.option(
    "--secure-port",
    callback=_port_or_none,
    metavar="N|none",
    help="The HTTPS port, which a phone needs in order to film. Default: 8643, or the next free one.",
)
@click.option(
    "--browser/--no-browser",
    default=None,
    help="Open the page on this computer. "
    "Default: on a desktop, at the first start or if the table is already running.",
)
@click.option(
    "--record",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Save the camera's video, and what the table and the players made of it, for `watch` to replay.",
)
def serve(camera: str | None, demo: bool, **others: Any) -> None:
    """Run the table, and serve its page on the home network."""
    if demo and camera not in (None, "none"):
        raise click.UsageError("--demo is a camera of its own, so leave out --camera.")
    with quick_imports():
        from kismet_table.scorekeeper.storage.salvage import needs_salvage

        # SQLite reads years of games on another core, while this one loads the rest of the program.
        damaged = ThreadPoolExecutor(1).submit(needs_salvage, home.database_file())
        from kismet_table.startup.wiring import Options, run_or_show_table

    run_or_show_table(Options(camera="demo" if demo else camera, **others), damaged)

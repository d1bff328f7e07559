"""`kismet-table serve`. The parts are wired in `kismet_table.wiring`, which `--help` need not load."""

import click

from kismet_table.commands._tray_watch import baud_option
from kismet_table.importing import quick_imports


@click.command()
@click.option(
    "--camera",
    metavar="INDEX|URL|VIDEO|none",
    help="A webcam's number, a stream or a video file. Default: the one chosen on the page, else the first.",
)
@click.option(
    "--tray",
    metavar="PORT|auto|none",
    help="A serial dice tray's port or pyserial URL. Default: the one chosen on the page, if any.",
)
@baud_option
@click.option("--demo", is_flag=True, help="Play with a simulated camera.")
@click.option("--host", default="0.0.0.0", metavar="H", help="The address to listen on. Default: all.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port to listen on. Default: 8642, or the next free one.",
)
def command(
    camera: str | None, tray: str | None, baud: int | None, demo: bool, host: str, port: int | None
) -> None:
    """Run the table, and serve its page on the home network."""
    if demo and camera not in (None, "none"):
        raise click.UsageError("--demo is a camera of its own, so leave out --camera.")
    with quick_imports():
        from kismet_table.wiring import run_table

    run_table("demo" if demo else camera, tray, baud, host, port)

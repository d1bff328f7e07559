"""`icon` and `service`: starting the table with a click, or with the computer."""

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from kismet_table import home
from kismet_table.cli.serve import serve
from kismet_table.engine.errors import KismetError
from kismet_table.startup import running
from kismet_table.startup import service as systemd
from kismet_table.startup.windowless import windowless

PROGRAM = (sys.executable, "-P", "-m", "kismet_table")  # -P: the current folder shadows no package
PATIENCE = 60.0  # seconds that a small computer may take to start the table
TAKES_FLAGS = {"ignore_unknown_options": True}


def _checked(context: click.Context, argument: click.Parameter, flags: Sequence[str]) -> list[str]:
    """A mistake is refused now, while somebody is at the terminal. Paths are made absolute."""
    if not all(word.isprintable() for word in flags):
        raise click.UsageError("A flag holds a line break or another character that cannot be kept.")
    given = serve.make_context("serve", list(flags)).params
    camera = given["camera"]
    paths = {"--record", *(["--camera"] if camera and "." in camera and os.path.lexists(camera) else [])}
    words = [part for word in flags for part in (word.split("=", 1) if word.startswith("--") else [word])]
    return [
        str(Path(word).absolute()) if before in paths else word
        for before, word in zip(["", *words], words, strict=False)
    ]


serve_flags = click.argument(
    "flags", nargs=-1, type=click.UNPROCESSED, callback=_checked, metavar="[FLAGS OF SERVE]"
)


@click.group(no_args_is_help=False)
def icon() -> None:
    """Add or remove an icon that starts the table and opens its page."""


@icon.command("add", context_settings=TAKES_FLAGS)
@serve_flags
def icon_add(flags: list[str]) -> None:
    """Put the icon among your programs and on the desktop, in place of an earlier one."""
    from kismet_table.startup.icon import add_icon

    for place in add_icon(PROGRAM, flags):
        click.echo(f"Added  {place}")
    click.echo("It starts the table and opens its page. To stop the table, choose Menu > Stop the table.")


@icon.command("remove")
def icon_remove() -> None:
    """Take the icon away. The saved games stay."""
    from kismet_table.startup.icon import remove_icon

    click.echo("\n".join(f"Removed  {place}" for place in remove_icon()) or "There was no icon.")


@icon.command("start", context_settings=TAKES_FLAGS, hidden=True)
@click.argument("folder")
@click.argument("flags", nargs=-1, type=click.UNPROCESSED)
def icon_start(folder: str, flags: tuple[str, ...]) -> None:
    """What the icon runs. It names the data folder, because a Windows shortcut can set no variable."""
    os.environ[home.HOME_VARIABLE] = folder
    with windowless():
        saved = home.icon_flags_file()  # an icon of release 1.1 holds its flags itself
        given = flags or (json.loads(saved.read_bytes()) if saved.exists() else ())
        serve.main(["--browser", *given], standalone_mode=False)


@click.group(no_args_is_help=False)
def service() -> None:
    """Add or remove a systemd service that starts the table with the computer."""


@service.command("add", context_settings=TAKES_FLAGS)
@serve_flags
def service_add(flags: list[str]) -> None:
    """Set the service up in place of an earlier one, start it, and print how to join."""
    if not systemd.is_active() and running.address():
        raise KismetError("The table is already running: stop it first, so that the service can start it.")
    systemd.add_service(systemd.unit(PROGRAM, flags))
    click.echo(f"Added  {systemd.unit_file()}")
    click.echo(systemd.start_at_boot() or "The table now starts with this computer.")
    if not (address := running.awaited_address(PATIENCE)):
        raise KismetError(f"The table has not started. For the cause: journalctl --user-unit {systemd.NAME}")
    invitation = running.ask(address, "/api/invitation")
    if invitation and invitation["address"]:
        click.echo(f"On a tablet, open  {invitation['address']}  and type the code  {invitation['code']}")
    else:
        click.echo(f"It is running at  {address}")


@service.command("remove")
def service_remove() -> None:
    """Stop the service and take it away. The saved games stay."""
    click.echo(f"Removed  {systemd.unit_file()}" if systemd.remove_service() else "There was no service.")


@service.command("show", context_settings=TAKES_FLAGS)
@serve_flags
def service_show(flags: list[str]) -> None:
    """Print the unit that `add` would write, and change nothing."""
    click.echo(systemd.unit(PROGRAM, flags), nl=False)

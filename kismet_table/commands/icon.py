"""`kismet-table icon`: starting the table with a click."""

import os

import click

from kismet_table import home
from kismet_table.commands import serve
from kismet_table.commands._starting import PROGRAM, TAKES_FLAGS, serve_flags
from kismet_table.starters.unseen import unseen


@click.group(no_args_is_help=False)
def command() -> None:
    """Add or remove an icon that starts the table and opens its page."""


@command.command(context_settings=TAKES_FLAGS)
@serve_flags
def add(flags: list[str]) -> None:
    """Put the icon among your programs and on the desktop, in place of an earlier one."""
    from kismet_table.starters.icon import add_icon

    for place in add_icon(PROGRAM, flags):
        click.echo(f"Added  {place}")
    click.echo("It starts the table and opens its page. To stop the table, choose Menu > Stop the table.")


@command.command()
def remove() -> None:
    """Take the icon away. The saved games stay."""
    from kismet_table.starters.icon import remove_icon

    click.echo("\n".join(f"Removed  {place}" for place in remove_icon()) or "There was no icon.")


@command.command(context_settings=TAKES_FLAGS, hidden=True)
@click.argument("folder")
@click.argument("flags", nargs=-1, type=click.UNPROCESSED)
def start(folder: str, flags: tuple[str, ...]) -> None:
    """What the icon runs. It names the data folder, because a Windows shortcut can set no variable."""
    os.environ[home.HOME_VARIABLE] = folder
    with unseen():
        serve.command.main(["--browser", *flags], standalone_mode=False)

"""`kismet-table service`: a table that is always on, as on a Raspberry Pi."""

import click

from kismet_table import running
from kismet_table.commands._starting import PROGRAM, TAKES_FLAGS, serve_flags
from kismet_table.engine.errors import KismetError
from kismet_table.starters import service

PATIENCE = 60.0  # seconds that a small computer may take to start the table


@click.group(no_args_is_help=False)
def command() -> None:
    """Add or remove a systemd service that starts the table with the computer."""


@command.command(context_settings=TAKES_FLAGS)
@serve_flags
def add(flags: list[str]) -> None:
    """Set the service up in place of an earlier one, start it, and print how to join."""
    if not service.is_active() and running.address():
        raise KismetError("The table is already running: stop it first, so that the service can start it.")
    service.add_service(service.unit(PROGRAM, flags))
    click.echo(f"Added  {service.unit_file()}")
    click.echo(service.start_at_boot() or "The table now starts with this computer.")
    if not (address := running.awaited_address(PATIENCE)):
        raise KismetError(f"The table has not started. For the cause: journalctl --user-unit {service.NAME}")
    invitation = running.ask(address, "/api/invitation")
    if invitation and invitation["address"]:
        click.echo(f"On a tablet, open  {invitation['address']}  and type the code  {invitation['code']}")
    else:
        click.echo(f"It is running at  {address}")


@command.command()
def remove() -> None:
    """Stop the service and take it away. The saved games stay."""
    click.echo(f"Removed  {service.unit_file()}" if service.remove_service() else "There was no service.")


@command.command(context_settings=TAKES_FLAGS)
@serve_flags
def show(flags: list[str]) -> None:
    """Print the unit that `add` would write, and change nothing."""
    click.echo(service.unit(PROGRAM, flags), nl=False)

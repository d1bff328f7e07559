"""What `serve` prints at the start: how to reach the table."""

import contextlib
import io

import click
import segno

from kismet_table.webui.family_key import FamilyKey


def print_banner(laptop: str | None, network: list[str], key: FamilyKey) -> None:
    click.secho("Kismet Table is running. Ctrl-C stops it.\n", bold=True)
    if network:
        _print_qr(key.link(network[0]))
        click.echo(f"On a tablet, scan the QR code or open  {key.link(network[0])}")
        click.echo(f"Or open  {network[0]}  and type the code  {key.code}")
        if others := network[1:]:
            click.echo(f"If that address does not answer, try  {'  '.join(others)}")
    else:
        click.echo("Other devices cannot join: the table is not on a network.")
    if laptop:
        click.echo(f"On this computer, open  {laptop}")


def _print_qr(link: str) -> None:
    drawing = io.StringIO()
    segno.make_qr(link).terminal(drawing, border=2, compact=True)
    with contextlib.suppress(UnicodeEncodeError):  # an output with no block characters still gets the link
        for row in drawing.getvalue().splitlines():
            click.secho(row, fg="bright_white", bg="black")  # or a light theme would print its negative
        click.echo()

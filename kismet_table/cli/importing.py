"""`import`, which may run beside the table."""

import sys
from pathlib import Path

import click

from kismet_table.cli.backups import opened_store
from kismet_table.scorekeeper.spreadsheets.cells import MOST_BYTES, BadSheet, CodePage
from kismet_table.scorekeeper.spreadsheets.dates import DateOrder
from kismet_table.scorekeeper.spreadsheets.importing import import_sheet, plan_import
from kismet_table.scorekeeper.spreadsheets.sheet import read_sheet
from kismet_table.scorekeeper.views.papers import ImportView, import_view
from kismet_table.scorekeeper.views.sentences import games

REMEDIES = {"dates": " Add --dates dmy or --dates mdy.", "encoding": " See --encoding.", None: ""}


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--dates",
    type=click.Choice([each.value for each in DateOrder]),
    help="Whether the day, the month or the year comes first, where the file does not show it.",
)
@click.option(
    "--encoding",
    type=click.Choice([each.value for each in CodePage]),
    help="The encoding of a file that is not in Unicode.  [default: cp1252]",
)
@click.option("--dry-run", is_flag=True, help="Show what would be added, and add nothing.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before adding. A script is never asked.")
def import_(file: Path, dates: str | None, encoding: str | None, dry_run: bool, yes: bool) -> None:
    """Add the paper games in a CSV FILE that are not here yet: all of them, or none.

    It has a Date column, and either a column for each person or Player and Total columns.
    """
    with file.open("rb") as content:
        data = content.read(MOST_BYTES + 1)
    try:
        sheet = read_sheet(
            data, DateOrder(dates) if dates else None, CodePage(encoding) if encoding else None
        )
    except BadSheet as error:
        raise click.ClickException(f"{error}{REMEDIES[error.asks]}") from None
    with opened_store() as store:
        preview = import_view(sheet, plan_import(store, sheet))
        _show(preview)
        if dry_run or not preview.games:
            return
        if yes or not sys.stdin.isatty() or click.confirm("Add them?", default=True):
            click.echo(f"Added {games(len(import_sheet(store, sheet).papers))}.")


def _show(preview: ImportView) -> None:
    span = f", from {preview.first} to {preview.last}" if preview.games else ""
    click.echo(f"New: {games(preview.games)}{span}. Here already: {games(preview.already)}.")
    for person in preview.people:
        click.echo(f"  {person.name}: {games(person.games)}{' (a new name)' * person.new}")
    for what in preview.left_out:
        click.echo(f"Left out: {what}.")
    if "encoding" in preview.asks:
        click.echo("If a name looks wrong, see --encoding.")

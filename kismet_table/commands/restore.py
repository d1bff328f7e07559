"""`kismet-table restore`"""

from pathlib import Path

import click

from kismet_table.commands._store import opened_store
from kismet_table.scorekeeper.storage.archive import Archive
from kismet_table.scorekeeper.views.sentences import restored


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Add the games of a backup FILE that are not here yet. Nothing that is here is lost."""
    with file.open("rb") as backup:
        Archive(backup)  # a file that is no backup does not even make the folder
        with opened_store() as (store, running):
            # A running table holds its game in memory, and would not notice that it had been carried further.
            merge = store.backups.plan(backup, untouched=store.in_play()[0] if running else None)
            store.backups.restore(merge)
    click.echo(restored(merge))

"""`kismet-table backup`"""

from pathlib import Path

import click

from kismet_table import home
from kismet_table.commands._store import opened_store
from kismet_table.scorekeeper.storage.archive import Archive, BadBackup
from kismet_table.scorekeeper.views.sentences import games


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Save every game, setting and camera profile in one zip FILE, also while the table runs.

    The family's key and any camera's address stay out of it.
    """
    if not home.database_file().exists():
        raise click.ClickException(f"There is nothing to back up: no game has been saved in {home.home()}.")
    if file.exists() and file.stat().st_size and not _is_backup(file):
        raise click.ClickException(f"{file} is there already and is not a backup; choose another name.")
    with opened_store() as (store, _):
        click.echo(f"Saved {games(store.backups.save(file))} in {file}.")


def _is_backup(file: Path) -> bool:
    try:
        with file.open("rb") as content:
            Archive(content)
    except BadBackup:
        return False
    return True

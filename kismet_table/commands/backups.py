"""`backup` and `restore`, which may run beside the table."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import click

from kismet_table import home
from kismet_table.process import AlreadyRunning, only_copy
from kismet_table.scorekeeper.storage.archive import Archive, BadBackup
from kismet_table.scorekeeper.storage.database import has_our_format
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.views import sentences


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Save every game, setting and camera profile in one zip FILE, also while the table runs.

    The family's key and any camera's address stay out of it.
    """
    if not home.database_file().exists():
        raise click.ClickException(f"There is nothing to back up: no game has been saved in {home.home()}.")
    if file.exists() and file.stat().st_size and not _is_backup(file):
        raise click.ClickException(f"{file} is there already and is not a backup; choose another name.")
    with _opened_store() as (store, _):
        click.echo(f"Saved {sentences.games(store.backups.save(file))} in {file}.")


def _is_backup(file: Path) -> bool:
    try:
        with file.open("rb") as content:
            Archive(content)
    except BadBackup:
        return False
    return True


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Add the games of a backup FILE that are not here yet. Nothing that is here is lost."""
    with file.open("rb") as backup:
        Archive(backup)  # a file that is no backup does not even make the folder
        with _opened_store() as (store, running):
            # A running table holds its game in memory, and would not notice that it had been carried further.
            merge = store.backups.plan(backup, untouched=store.in_play()[0] if running else None)
            store.backups.restore(merge)
    click.echo(sentences.restored(merge))


@contextmanager
def _opened_store() -> Iterator[tuple[Store, bool]]:
    """The saved games, and whether a table is running on them."""
    with ExitStack() as opened:
        try:
            opened.enter_context(only_copy(home.home()))
            running = False
        except AlreadyRunning:
            running = True
        # The file that a running table has open must be neither migrated nor replaced.
        if running and not has_our_format(home.database_file()):
            raise click.ClickException("The running table is another release of Kismet Table; stop it first.")
        store = opened.enter_context(closing(Store(home.database_file(), damaged=False if running else None)))
        if store.salvaged:
            click.echo(sentences.salvaged(store.salvaged), err=True)
        yield store, running

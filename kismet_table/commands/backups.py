"""`backup` and `restore`, which may run beside the table."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import click

from kismet_table import home
from kismet_table.engine.errors import KismetError
from kismet_table.process import AlreadyRunning, only_copy
from kismet_table.scorekeeper.errors import NotSaved
from kismet_table.scorekeeper.storage import restoring
from kismet_table.scorekeeper.storage.archive import Archive, BadBackup
from kismet_table.scorekeeper.storage.backups import COPIES, PROFILES
from kismet_table.scorekeeper.storage.database import files_of
from kismet_table.scorekeeper.storage.salvage import WAL, has_our_format
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.views import keeping, sentences

STEPS = 100  # of the progress bar


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Save every game, person, setting and camera profile in one zip FILE, also while the table runs.

    The family's key and any camera's address stay out of it.
    """
    if not any(each.exists() for each in files_of(home.database_file())):
        raise click.ClickException(f"There is nothing to back up: no game has been saved in {home.home()}.")
    if file.exists() and file.stat().st_size and not _is_backup(file):
        raise click.ClickException(f"{file} is there already and is not a backup; choose another name.")
    with ExitStack() as opened:
        try:
            store = opened.enter_context(opened_store())
        except KismetError:
            store = opened.enter_context(_copied_store(file.resolve().parent))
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
        with (
            opened_store() as store,
            click.progressbar(
                length=STEPS, label="Restoring", file=sys.stderr, hidden=not sys.stderr.isatty()
            ) as bar,
        ):

            def show(progress: float | None) -> None:
                if steps := progress and round(STEPS * progress) - bar.pos:
                    bar.update(int(steps))

            fates = restoring.restore(store, backup, progress=show)
    click.echo(keeping.restored(fates))


@contextmanager
def opened_store() -> Iterator[Store]:
    """The saved games, whether or not a table is running on them. One that is notices a change by itself."""
    with ExitStack() as opened:
        try:
            opened.enter_context(only_copy(home.home()))
            running = False
        except AlreadyRunning:
            running = True
        # The files that a running table has open must be neither migrated nor replaced.
        if running and not has_our_format(home.database_file()):
            raise click.ClickException("The running table is another release of Kismet Table; stop it first.")
        yield opened.enter_context(_told(Store(home.database_file(), damaged=False if running else None)))


@contextmanager
def _copied_store(beside: Path) -> Iterator[Store]:
    """SQLite writes even in order to read, so a full or read-only disk's games are opened elsewhere."""
    with ExitStack() as opened:
        try:
            folder = Path(opened.enter_context(tempfile.TemporaryDirectory(dir=beside)))
            for file in files_of(home.database_file()):
                for part in filter(Path.exists, (file, Path(f"{file}{WAL}"))):
                    shutil.copyfile(part, folder / part.name)
            for name in (PROFILES, COPIES):
                (folder / name).mkdir()
                for part in filter(Path.is_file, (home.home() / name).glob("*")):
                    shutil.copyfile(part, folder / name / part.name)
        except OSError as error:
            raise NotSaved(f"The backup could not be made in {beside}: {error.strerror}.") from error
        yield opened.enter_context(_told(Store(folder / home.database_file().name)))


def _told(store: Store) -> closing[Store]:
    if store.salvaged:
        click.echo(keeping.salvaged(store.salvaged), err=True)
    return closing(store)

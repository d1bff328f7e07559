"""`backup` and `restore`, which may run beside the table."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import click

from kismet_table import home
from kismet_table.engine.errors import KismetError
from kismet_table.scorekeeper.errors import NotSaved
from kismet_table.scorekeeper.storage import restoring
from kismet_table.scorekeeper.storage.archive import Archive, BadBackup, packed_again
from kismet_table.scorekeeper.storage.backups import COPIES, PROFILES
from kismet_table.scorekeeper.storage.database import files_of
from kismet_table.scorekeeper.storage.salvage import WAL, has_our_format
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.views import keeping, sentences
from kismet_table.startup.running import AlreadyRunning, only_copy

SILENT_FOR = 0.5  # seconds; a quick restore shows no progress
PROGRESS_STEP = 0.05


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Save every game, person, setting and camera profile in one zip FILE, also while the table runs.

    The family's key and any camera's address stay out of it.
    """
    if not any(each.exists() for each in files_of(home.database_file())):
        raise click.ClickException(f"There is nothing to back up: no game has been saved in {home.home()}.")
    if file.exists() and not _can_be_replaced(file):
        raise click.ClickException(f"{file} is there already and is not a backup; choose another name.")
    with ExitStack() as opened:
        try:
            store = opened.enter_context(opened_store())
        except KismetError:
            store = opened.enter_context(_copied_store(file.resolve().parent))
        click.echo(f"Saved {sentences.games(store.backups.save(file))} in {file}.")


def _can_be_replaced(file: Path) -> bool:
    """A backup or an empty file, and never a device."""
    if not (file.is_file() and file.stat().st_size):
        return file.is_file()
    try:
        with file.open("rb") as content:
            Archive(content)
    except BadBackup:
        return False
    return True


@click.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
def restore(file: Path) -> None:
    """Add the games of a backup FILE that are not here yet. Nothing that is here is lost.

    FILE may also be the folder that a browser has unpacked the backup into.
    """
    began, told = time.monotonic(), 0.0

    def show(progress: float | None) -> None:
        nonlocal told
        if progress and told + PROGRESS_STEP <= progress < 1 and time.monotonic() - began > SILENT_FOR:
            click.echo(f"Restoring: {progress:.0%}", err=True)
            told = progress

    with packed_again(file) if file.is_dir() else file.open("rb") as backup:
        Archive(backup)  # a file that is no backup does not even make the folder
        with opened_store() as store:
            click.echo(keeping.restored(restoring.restore(store, backup, progress=show)))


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
                for ending in ("", WAL):
                    with suppress(FileNotFoundError):
                        shutil.copyfile(f"{file.resolve()}{ending}", folder / f"{file.name}{ending}")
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

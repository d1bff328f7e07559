"""The saved games, for a command that may run beside the table."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

import click

from kismet_table import home
from kismet_table.engine.errors import KismetError
from kismet_table.process import only_copy
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.views import sentences


@contextmanager
def opened_store() -> Iterator[tuple[Store, bool]]:
    """And whether a table is running on it."""
    with ExitStack() as opened:
        try:
            opened.enter_context(only_copy(home.home()))
            running = False
        except KismetError:
            running = True
        store = opened.enter_context(closing(Store(home.database_file(), alone=not running)))
        if store.salvaged:
            click.echo(sentences.salvaged(store.salvaged), err=True)
        yield store, running

"""The `kismet-table` command."""

import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from kismet_table.commands import Subcommands
from kismet_table.engine.errors import KismetError
from kismet_table.threads import keep_libraries_to_one_thread

INTERRUPTED = 130  # what a shell reports after Ctrl-C


@click.group(cls=Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kismet-table", message="%(prog)s %(version)s")
def cli() -> None:
    """Kismet with real dice: reads them, keeps the score and coaches the best hold.

    With no command, this runs `serve`. No camera? Try `kismet-table --demo`.
    """


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Whatever a person can put right ends as one line on stderr and a non-zero exit."""
    keep_libraries_to_one_thread()
    try:
        sys.exit(cli.main(arguments, prog_name="kismet-table", standalone_mode=False) or 0)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except KismetError as error:
        _fail(str(error))
    except OSError as error:
        cause = error.strerror or str(error)
        _fail(f"Cannot use {error.filename}: {cause}." if error.filename else f"{cause}.")
    except click.Abort:
        sys.exit(INTERRUPTED)


def _fail(message: str, status: int = 1) -> NoReturn:
    click.echo(" ".join(message.split()), err=True)
    sys.exit(status)

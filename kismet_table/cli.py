"""The `kismet-table` command. It loads only the subcommand asked for, so `advise` never waits for OpenCV."""

import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from kismet_table import commands
from kismet_table.engine.errors import KismetError
from kismet_table.importing import quick_imports

DEFAULT_COMMAND = "serve"
HELP_OPTIONS = ["-h", "--help"]
INTERRUPTED = 130  # what a shell reports after Ctrl-C


class Subcommands(click.Group):
    """Each public module of `kismet_table.commands` is a subcommand, and holds it as `command`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = (module.name for module in pkgutil.iter_modules(commands.__path__))
        return sorted(name.replace("_", "-") for name in modules if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        with quick_imports():
            module = importlib.import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in (*HELP_OPTIONS, "--version")):
            args = [DEFAULT_COMMAND, *args]
        return super().parse_args(ctx, args)


@click.group(cls=Subcommands, context_settings={"help_option_names": HELP_OPTIONS})
@click.version_option(package_name="kismet-table", message="%(prog)s %(version)s")
def cli() -> None:
    """Kismet with real dice: reads them, keeps the score and coaches the best hold.

    With no command, this runs `serve`. No camera? Try `kismet-table --demo`.
    """


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Whatever a person can put right ends as one line on stderr and a non-zero exit."""
    # Our matrices are small: a BLAS thread for each core would only spin beside the camera.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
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

"""The `kismet-table` command. Only the subcommand asked for is loaded, so `advise` never waits for OpenCV."""

import gc
import importlib
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

import click

from kismet_table.engine.errors import KismetError
from kismet_table.startup.threads import keep_libraries_to_one_thread, remind_opencv

INTERRUPTED = 130  # what a shell reports after Ctrl-C
MODULE_OF = {
    "advise": "coaching",
    "backup": "backups",
    "calibrate": "calibrate",
    "doctor": "doctor",
    "icon": "starting",
    "import": "importing",
    "odds": "coaching",
    "read": "read",
    "restore": "backups",
    "serve": "serve",
    "service": "starting",
    "tray-sim": "tray_sim",
    "watch": "watch",
}


class Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULE_OF:
            return None
        with quick_imports():
            module = importlib.import_module(f"{__name__}.{MODULE_OF[cmd_name]}")
        commands = (each for each in vars(module).values() if isinstance(each, click.Command))
        return next(command for command in commands if command.name == cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """With no command, it is `serve`."""
        if not args or (args[0].startswith("-") and args[0] not in (*ctx.help_option_names, "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


@contextmanager
def quick_imports() -> Iterator[None]:
    """What an import makes lives as long as the process, so the garbage collector need never search it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
    remind_opencv()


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

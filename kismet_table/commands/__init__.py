"""The subcommands of `kismet-table`. Only the one asked for is loaded, so `advise` never waits for OpenCV."""

import gc
import importlib
from collections.abc import Iterator
from contextlib import contextmanager

import click

from kismet_table.threads import remind_opencv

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

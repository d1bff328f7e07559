"""What `icon` and `service` share: a command line that will work later, from any folder."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from kismet_table.commands import serve

PROGRAM = (sys.executable, "-P", "-m", "kismet_table")  # -P: the current folder shadows no package
TAKES_FLAGS = {"ignore_unknown_options": True}


def _checked(context: click.Context, argument: click.Parameter, flags: Sequence[str]) -> list[str]:
    """A mistake is refused now, while somebody is at the terminal. Paths are made absolute."""
    if not all(word.isprintable() for word in flags):
        raise click.UsageError("A flag holds a line break or another character that cannot be kept.")
    given = serve.command.make_context("serve", list(flags)).params
    camera = given["camera"]
    paths = {"--record", *(["--camera"] if camera and "." in camera and os.path.lexists(camera) else [])}
    words = [part for word in flags for part in (word.split("=", 1) if word.startswith("--") else [word])]
    return [
        str(Path(word).absolute()) if before in paths else word
        for before, word in zip(["", *words], words, strict=False)
    ]


serve_flags = click.argument(
    "flags", nargs=-1, type=click.UNPROCESSED, callback=_checked, metavar="[FLAGS OF SERVE]"
)

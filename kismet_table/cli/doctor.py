"""`doctor`: what would keep this computer from running the table."""

import json
import platform
import textwrap
from dataclasses import asdict
from importlib.metadata import version

import click

from kismet_table.cli import quick_imports

INDENT = 22  # columns
WIDTH = 100


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each finding.")
def doctor(as_json: bool) -> int:
    """Check the data folder, model, cameras, ports and addresses, and say what to do about each.

    It changes nothing and prints no key. Each camera is opened for a moment, unless the table is running.
    """
    try:
        with quick_imports():
            from kismet_table.cli.checkup import check_up
    except ImportError as error:
        raise click.ClickException(
            f"A part of Kismet Table will not load ({error}): install it again."
        ) from None
    if not as_json:
        python = f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
        click.echo(f"Kismet Table {version('kismet-table')}, {python}\n")
    faults = 0
    for subject, finding in check_up():
        faults += finding.verdict == "fault"
        if as_json:
            click.echo(json.dumps({"subject": subject, **asdict(finding)}))
            continue
        _print(f"{finding.verdict:<6} {subject}", finding.found)
        if finding.advice:
            _print("", finding.advice)
    return 1 if faults else 0


def _print(heading: str, text: str) -> None:
    lines = textwrap.wrap(text, WIDTH - INDENT, break_long_words=False, break_on_hyphens=False)
    click.echo(heading.ljust(INDENT) + f"\n{' ' * INDENT}".join(lines))

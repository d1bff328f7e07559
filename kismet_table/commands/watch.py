"""`kismet-table watch`: each throw, as a camera or a tray reports it."""

import click

from kismet_table import home
from kismet_table.calibration.store import ProfileStore
from kismet_table.commands._camera_watch import shots_from
from kismet_table.commands._throw_json import throw_json
from kismet_table.commands._tray_watch import baud_option, watch_tray
from kismet_table.engine.game.keepers import join
from kismet_table.engine.game.throw import Throw, problems
from kismet_table.scorekeeper.stations.camera.calibrator import Calibrator
from kismet_table.vision.cameras.sources import source_named
from kismet_table.vision.following.watcher import Watcher
from kismet_table.vision.reader import Reader


@click.command()
@click.argument("source", metavar="[INDEX|URL|VIDEO]", required=False)
@click.option("--tray", metavar="PORT|auto", help="Watch a serial dice tray instead.")
@baud_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each throw.")
def command(source: str | None, tray: str | None, baud: int | None, as_json: bool) -> None:
    """Print each throw that a camera, a video or a tray shows."""
    if source is not None and tray is None:
        _watch_camera(source, as_json)
    elif tray is not None and source is None:
        watch_tray(tray, baud, as_json)
    else:
        raise click.UsageError(
            "Name one thing to watch: a camera's number, an address, a video or --tray PORT."
        )


def _watch_camera(text: str, as_json: bool) -> None:
    source = source_named(text)
    calibrator = Calibrator(ProfileStore(home.profiles_folder()), source.name)
    watcher = Watcher(Reader())
    warned: set[str] = set()
    for shot in shots_from(source):
        for warning in set(calibrator.warnings) - warned:
            click.echo(warning, err=True)
            warned.add(warning)
        filmed = watcher.see(shot, calibrator.profile, kismet_set=calibrator.kismet_set)
        if filmed and not filmed.landing.amends:  # each throw is printed once
            calibrator.note_throw(filmed)
            click.echo((throw_json if as_json else _in_words)(shot.time, join(filmed.landing)))


def _in_words(time: float, throw: Throw) -> str:
    words = f"{time:8.2f}  {' '.join(map(str, throw.faces))}"
    if throw.kept:
        words += f"  kept {' '.join(map(str, throw.kept))}"
    return words if throw.sure else f"{words}  Unsure: {' '.join(problems(throw))}"

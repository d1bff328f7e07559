"""`kismet-table watch`: each throw, as a camera or a tray reports it."""

import click

from kismet_table import home
from kismet_table.calibration.store import ProfileStore
from kismet_table.commands._camera_watch import landings_from
from kismet_table.commands._throw_json import throw_json
from kismet_table.commands._tray_watch import baud_option, dtr_rts_option, watch_tray
from kismet_table.engine.game.keepers import join
from kismet_table.engine.game.throw import Throw, problems
from kismet_table.scorekeeper.stations.camera.calibrator import Calibrator
from kismet_table.vision.cameras.sources import source_named
from kismet_table.vision.following.watcher import Watcher
from kismet_table.vision.reader import Reader

HELD_BACK = 10.0  # seconds in which a better look may replace an unsure throw, so that each is printed once


@click.command()
@click.argument("source", metavar="[INDEX|URL|VIDEO]", required=False)
@click.option("--tray", metavar="PORT|auto", help="Watch a serial dice tray instead.")
@baud_option
@dtr_rts_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each throw.")
def command(
    source: str | None, tray: str | None, baud: int | None, dtr_rts: bool | None, as_json: bool
) -> None:
    """Print each throw that a camera, a video or a tray shows."""
    if source is not None and tray is None:
        _watch_camera(source, as_json)
    elif tray is not None and source is None:
        watch_tray(tray, baud, as_json, dtr_rts)
    else:
        raise click.UsageError(
            "Name one thing to watch: a camera's number, an address, a video or --tray PORT."
        )


def _watch_camera(text: str, as_json: bool) -> None:
    source, profiles = source_named(text), ProfileStore(home.profiles_folder())
    profiles.rename(source.former_name, source.name)
    calibrator, line = Calibrator(profiles, source.name), throw_json if as_json else _in_words
    warned: set[str] = set()
    held: tuple[float, Throw] | None = None
    try:
        for time, filmed in landings_from(source, Watcher(Reader()), lambda: calibrator.profile):
            for warning in set(calibrator.warnings) - warned:
                click.echo(warning, err=True)
                warned.add(warning)
            if filmed and (held or not filmed.landing.amends):
                calibrator.note_throw(filmed)
                if held and not filmed.landing.amends:
                    click.echo(line(*held))
                held = (time, join(filmed.landing)) if filmed.landing.dice else None
            if held and (held[1].sure or time - held[0] > HELD_BACK):
                click.echo(line(*held))
                held = None
    finally:
        if held:
            click.echo(line(*held))


def _in_words(time: float, throw: Throw) -> str:
    words = f"{time:8.2f}  {' '.join(map(str, throw.faces))}"
    if throw.kept:
        words += f"  kept {' '.join(map(str, throw.kept))}"
    return words if throw.sure else f"{words}  Unsure: {' '.join(problems(throw))}"

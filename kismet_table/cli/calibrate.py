"""`calibrate`: a camera's profile, from practice throws or from pictures of some."""

from collections.abc import Iterator
from pathlib import Path

import click

from kismet_table import home
from kismet_table.calibration.placement import ADVICE, faults
from kismet_table.calibration.practice import Practice
from kismet_table.calibration.profile import Area, Profile
from kismet_table.calibration.samples import sample_dice
from kismet_table.calibration.store import ProfileStore
from kismet_table.cli.watch import landings_from
from kismet_table.engine.errors import KismetError
from kismet_table.vision.cameras.camera import CameraSource
from kismet_table.vision.cameras.sources import source_named
from kismet_table.vision.following.watcher import Watcher
from kismet_table.vision.pictures import BadPicture, Frame, open_picture
from kismet_table.vision.reader import Reader
from kismet_table.vision.reading import DetectedDie

Throws = Iterator[tuple[Frame, tuple[DetectedDie, ...]]]


@click.command()
@click.argument("camera", metavar="[INDEX|URL|VIDEO]", default="0")
@click.option(
    "--pictures",
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Measure these pictures, taken by that camera, instead of live throws.",
)
@click.option(
    "--area",
    "edges",
    type=float,
    nargs=4,
    metavar="LEFT TOP RIGHT BOTTOM",
    help="The play area, each from 0 to 1 across the picture. Default: all of it.",
)
def calibrate(camera: str, pictures: Path | None, edges: tuple[float, ...] | None) -> None:
    """Measure your dice and your light for one camera (by default, camera 0)."""
    source, practice = source_named(camera), Practice(Area(*edges or ()))
    profile = Profile(practice.area)
    if not pictures:
        click.echo(practice.prompt)
    advice: list[str] = []
    for frame, dice in _pictured(pictures, profile) if pictures else _thrown(source, profile):
        practice = practice.with_throw(frame, [die for die in dice if die.is_legible])
        for sentence in map(ADVICE.__getitem__, faults(frame, practice.area, sample_dice(frame, dice))):
            if sentence not in advice:
                advice.append(sentence)
                click.echo(sentence)
        if not pictures:
            if practice.ready:
                break
            click.echo(practice.prompt)
    if not practice.throws:
        raise KismetError(f"No dice could be read in {pictures or source.name}, so nothing was saved.")
    store = ProfileStore(home.profiles_folder())
    store.rename(source.former_name, source.name)
    store.save(source.name, practice.profile)
    click.echo(f"{practice.findings} Saved for {source.name} in {store.path(source.name)}.")


def _thrown(source: CameraSource, profile: Profile) -> Throws:
    latest = None
    for _, filmed in landings_from(source, Watcher(Reader()), lambda: profile):
        if filmed and filmed.landing.is_likely and filmed.landing.number != latest:
            latest = filmed.landing.number
            yield filmed.frame, tuple(filmed.legible)


def _pictured(folder: Path, profile: Profile) -> Throws:
    reader = Reader()
    for path in sorted(path for path in folder.iterdir() if path.is_file() and not path.name.startswith(".")):
        try:
            frame = open_picture(path)
        except BadPicture as error:
            click.echo(f"Skipped {click.format_filename(path.name)}: {error}", err=True)
            continue
        yield frame, reader.read(frame, profile).dice

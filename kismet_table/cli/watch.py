"""`watch`: each throw, as a camera or a tray reports it."""

import contextlib
import json
import math
import time
from collections.abc import Callable, Iterator

import click

from kismet_table import home
from kismet_table.calibration.profile import Profile
from kismet_table.calibration.store import ProfileStore
from kismet_table.cli.serve import baud_option, dtr_rts_option
from kismet_table.device.link import DEFAULT_BAUD, Link, TrayState, TrayStatus
from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.keepers import join
from kismet_table.engine.game.throw import Throw, problems
from kismet_table.scorekeeper.stations.camera.calibrator import Calibrator
from kismet_table.vision.cameras.camera import CameraError, CameraLink, CameraSource, Shot
from kismet_table.vision.cameras.demo import Demo
from kismet_table.vision.cameras.phone import Phone
from kismet_table.vision.cameras.sources import source_named
from kismet_table.vision.cameras.video import Video
from kismet_table.vision.following.final import FinalWord
from kismet_table.vision.following.watcher import FilmedLanding, Watcher
from kismet_table.vision.reader import Reader


@click.command()
@click.argument("source", metavar="[INDEX|URL|VIDEO]", required=False)
@click.option("--tray", metavar="PORT|auto", help="Watch a serial dice tray instead.")
@baud_option
@dtr_rts_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each throw.")
def watch(
    source: str | None, tray: str | None, baud: int | None, dtr_rts: bool | None, as_json: bool
) -> None:
    """Print each throw that a camera, a video or a tray shows."""
    if source is not None and tray is None:
        _watch_camera(source, as_json)
    elif tray is not None and source is None:
        _watch_tray(tray, baud, as_json, dtr_rts)
    else:
        raise click.UsageError(
            "Name one thing to watch: a camera's number, an address, a video or --tray PORT."
        )


def _watch_camera(text: str, as_json: bool) -> None:
    source, profiles = source_named(text), ProfileStore(home.profiles_folder())
    profiles.rename(source.former_name, source.name)
    calibrator, line = Calibrator(profiles, source.name), _as_json if as_json else _in_words
    warned: set[str] = set()
    final = FinalWord()
    try:
        for seconds, filmed in landings_from(source, Watcher(Reader()), lambda: calibrator.profile):
            for warning in set(calibrator.warnings) - warned:
                click.echo(warning, err=True)
                warned.add(warning)
            if filmed:
                calibrator.note_throw(filmed)
            for decided in final.settled(seconds, filmed.landing if filmed else None):
                click.echo(line(*decided))
    finally:
        for decided in final.settled(math.inf, None):
            click.echo(line(*decided))


def _in_words(seconds: float, throw: Throw) -> str:
    words = f"{seconds:8.2f}  {' '.join(map(str, throw.faces))}"
    if throw.kept:
        words += f"  kept {' '.join(map(str, throw.kept))}"
    return words if throw.sure else f"{words}  Unsure: {' '.join(problems(throw))}"


def _watch_tray(port: str, baud: int | None, as_json: bool, dtr_rts: bool | None) -> None:
    """Runs until Ctrl-C. A port that will not open at the start is an error; one lost later is waited for."""
    baud = baud or DEFAULT_BAUD
    started = time.monotonic()
    shown: TrayStatus | None = None
    with contextlib.closing(Link(port, baud, dtr_rts=dtr_rts is not False)) as link:
        while True:
            events = link.listen()
            if link.status != shown:
                shown = link.status
                if shown.state is TrayState.UNAVAILABLE:
                    raise KismetError(shown.message)
                click.echo(shown.message or f"Listening to {shown.port} at {baud} baud.", err=True)
            seconds = time.monotonic() - started
            for event in events:
                if not as_json:
                    click.echo(f"{seconds:8.2f}  {event.text:<24}  {event.meaning}")
                elif event.landing:
                    click.echo(_as_json(seconds, join(event.landing)))


def _as_json(seconds: float, throw: Throw) -> str:
    """The same for a camera and a tray."""
    return json.dumps(
        {
            "time": round(seconds, 3),
            "faces": sorted(throw.faces),
            "kept": None if throw.kept is None else sorted(throw.kept),
            "sure": throw.sure,
            "problems": problems(throw),
        }
    )


def landings_from(
    source: CameraSource, watcher: Watcher, profile: Callable[[], Profile]
) -> Iterator[tuple[float, FilmedLanding | None]]:
    """Each frame's time and any landing that it decided, and at a video's end the throw being weighed."""
    now = 0.0
    for shot in _shots_from(source):
        yield (now := shot.time), watcher.see(shot, profile())
    yield now, watcher.finish()


def _shots_from(source: CameraSource) -> Iterator[Shot]:
    """A video's frames as fast as they decode, or a camera's until Ctrl-C.

    A camera that will not open at the start is an error. One that is lost later is waited for.
    """
    if isinstance(source, Demo):
        raise CameraError("The demo table is thrown from the page: run `kismet-table --demo`.")
    if isinstance(source, Phone):
        raise CameraError("A phone sends its frames to the running table: run `kismet-table --camera phone`.")
    if isinstance(source, Video):
        yield from source.shots()
        return
    with contextlib.closing(CameraLink(source)) as link:
        link.camera = source.open()
        link.camera.first_shot()
        while True:
            if shot := link.next_shot():
                yield shot

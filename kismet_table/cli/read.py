"""`read`: the dice in still pictures."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

import click
import cv2

from kismet_table.api.reading import published
from kismet_table.engine.game.doubts import in_words
from kismet_table.vision.annotate import annotate
from kismet_table.vision.pictures import BadPicture, Frame, Picture, open_reduced
from kismet_table.vision.reader import Reader
from kismet_table.vision.reading import FrameReading


@click.command()
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each picture.")
@click.option(
    "--annotate",
    "folder",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save a copy of each picture here, with what was seen drawn on it.",
)
def read(images: tuple[str, ...], as_json: bool, folder: Path | None) -> None:
    """Read the dice in JPEG, PNG, WebP or BMP pictures."""
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    reader, failed = Reader(), False
    for image in images:
        name = click.format_filename(image)
        try:
            picture = open_reduced(Path(image))
        except BadPicture as error:
            failed = True
            click.echo(f"{name}: {error}", err=True)
            if as_json:
                click.echo(json.dumps({"file": image, "error": str(error)}))
            continue
        reading = reader.read(picture.frame)
        click.echo(_as_json(image, picture, reading) if as_json else f"{name}: {_in_words(reading)}")
        if folder:
            _save(annotate(picture.frame, reading), folder, Path(image).stem)
    if failed:
        sys.exit(1)


def _as_json(image: str, picture: Picture, reading: FrameReading) -> str:
    return json.dumps({"file": image, **asdict(published(reading, picture))})


def _in_words(reading: FrameReading) -> str:
    dice = ", ".join(f"{die.face}{'?' if die.doubt else ''} {die.color}" for die in reading.dice) or "no dice"
    return dice if reading.sure else f"{dice}. Unsure: {' '.join(in_words(reading.doubts))}"


def _save(frame: Frame, folder: Path, stem: str) -> None:
    """Never over another file: that may be an original, or the copy of a namesake from another folder."""
    path, copies = folder / f"{stem}-read.jpg", 1
    while path.exists():
        copies += 1
        path = folder / f"{stem}-read-{copies}.jpg"
    path.write_bytes(cv2.imencode(".jpg", frame)[1].tobytes())

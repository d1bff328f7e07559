"""Trains the reader from nothing: `python -m training`. Run it again to go on from where it stopped."""

from pathlib import Path

import click
import cv2
import torch

from kismet_table.vision import reader
from training.export import export_faces, export_finder
from training.fit import Run, fit_in_rounds
from training.photos import fetch_photos
from training.trial import FITTING, draw_trial
from training.trusting import fit_trust

FOLDER = click.Path(file_okay=False, path_type=Path)
PACKAGE = Path(reader.__file__).parent


@click.command(context_settings={"show_default": True})
@click.option("--seed", default=1)
@click.option("--steps", default=(24_000, 38_000), multiple=True, help="The step at which each round ends.")
@click.option("--batch", default=256, help="Patches in each step: a multiple of 32.")
@click.option("--fresh", default=6, help="Scenes drawn for each step.")
@click.option("--remembered", default=10_000, help="Steps for which a scene is kept. Each takes 150 KB.")
@click.option("--trials", default=6000, help="Pictures on which confidence is fitted.")
@click.option("--work", type=FOLDER, default="training/runs", help="Keeps the photos and the checkpoint.")
def train(steps: tuple[int, ...], trials: int, work: Path, **sizes: int) -> None:
    """Draw scenes, train both networks on them, and write the weights."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    photos = work / "photos"
    work.mkdir(parents=True, exist_ok=True)
    if not photos.exists():
        fetch_photos(photos)
    finder, faces = fit_in_rounds([Run(steps=end, **sizes) for end in sorted(steps)], photos, work)
    export_finder(finder, PACKAGE)
    export_faces(faces, PACKAGE)
    fit_trust((draw_trial(FITTING, number) for number in range(trials)), PACKAGE / "trust.json")


if __name__ == "__main__":
    train()

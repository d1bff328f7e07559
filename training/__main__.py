"""Trains the reader: `python -m training`. Run it again to go on from where it stopped."""

from functools import partial
from pathlib import Path

import click
import cv2
import torch

import vision.reader
from training.finding import PATCH, finder_loss
from training.fit import fit
from training.networks import FinderNet, export, faces_net
from training.reading import faces_loss, find_decoys
from training.scenes import load_scenes
from vision.reader.crops import CROP

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.option("--seed", default=1)
@click.option("--scenes", "scene_count", default=60_000, help="Each takes 200 KB on disk.")
@click.option("--finder-steps", default=24_000)
@click.option("--faces-steps", default=24_000)
@click.option("--work", type=FOLDER, default="training/runs", help="Keeps the scenes and checkpoints.")
@click.option("--out", type=FOLDER, default=Path(vision.reader.__file__).parent, show_default="the package")
def train(seed: int, scene_count: int, finder_steps: int, faces_steps: int, work: Path, out: Path) -> None:
    """Draw scenes, train both networks on them, and write the weights."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    out.mkdir(parents=True, exist_ok=True)
    scenes = load_scenes(work / "scenes", seed, scene_count)

    torch.manual_seed(seed)
    finder, faces = FinderNet(), faces_net()
    fit(finder, partial(finder_loss, scenes), finder_steps, seed, work / f"finder-{seed}-{finder_steps}.pt")
    export(finder, PATCH, out / "finder.onnx", any_size=True)

    lesson = partial(faces_loss, scenes, find_decoys(scenes, finder))
    fit(faces, lesson, faces_steps, seed, work / f"faces-{seed}-{faces_steps}.pt")
    export(faces, CROP, out / "faces.onnx")


if __name__ == "__main__":
    train()

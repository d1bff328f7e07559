"""Trains the reader from nothing: `python -m training`. Run it again to go on from where it stopped."""

from collections.abc import Callable
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from torch import nn

from kismet_table.vision import reader
from training.decoys import find_decoys
from training.export import export_faces, export_finder
from training.finding import Finding
from training.fit import fit
from training.networks import faces_net, finder_net
from training.photos import load_photos
from training.reading import Reading
from training.scenes import load_scenes
from training.trial import FITTING, draw_trial
from training.trusting import fit_trust

FOLDER = click.Path(file_okay=False, path_type=Path)
PACKAGE = Path(reader.__file__).parent


@click.command(context_settings={"show_default": True})
@click.option("--seed", default=1)
@click.option("--scenes", "scene_count", default=24_000, help="Each takes 150 KB on disk.")
@click.option("--finder-steps", default=28_000)
@click.option("--faces-steps", default=13_000)
@click.option("--trials", default=600, help="Pictures on which confidence is fitted.")
@click.option("--work", type=FOLDER, default="training/runs", help="Keeps the scenes and checkpoints.")
def train(seed: int, scene_count: int, finder_steps: int, faces_steps: int, trials: int, work: Path) -> None:
    """Draw scenes, train both networks on them, and write the weights."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    scenes = load_scenes(work / "scenes", seed, scene_count, load_photos())

    def trained(name: str, make: Callable[[], nn.Module], lesson: nn.Module, steps: int) -> nn.Module:
        torch.manual_seed(seed)
        network = make()
        fit(network, lesson, steps, seed, work / f"{name}-{seed}-{steps}.pt")
        return network

    finder = trained("finder", finder_net, Finding(scenes), finder_steps)
    export_finder(finder, PACKAGE)
    decoys = work / f"decoys-{seed}-{scene_count}-{finder_steps}.npy"
    if not decoys.exists():
        np.save(decoys, find_decoys(scenes, finder, seed))
    faces = trained("faces", faces_net, Reading(scenes, np.load(decoys)), faces_steps)
    export_faces(faces, PACKAGE)
    fit_trust((draw_trial(FITTING, number) for number in range(trials)), PACKAGE / "trust.json")


if __name__ == "__main__":
    train()

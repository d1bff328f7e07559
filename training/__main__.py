"""Trains the reader: `python -m training`. Run it again to go on from where it stopped."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
import cv2
import torch
from torch import nn

from kismet_table.vision import reader
from kismet_table.vision.reader.crops import CROP
from training.finding import PATCH, finder_loss
from training.fit import Lesson, fit
from training.networks import FinderNet, export, faces_net
from training.reading import faces_loss, find_decoys
from training.recall import recall
from training.scenes import load_scenes

FOLDER = click.Path(file_okay=False, path_type=Path)
PACKAGE = Path(reader.__file__).parent
NOVICE_STEPS = 1000


@click.command(context_settings={"show_default": True})
@click.option("--seed", default=1)
@click.option("--scenes", "scene_count", default=32_000, help="Each takes 200 KB on disk.")
@click.option("--finder-steps", default=7_000)
@click.option("--faces-steps", default=11_000)
@click.option("--work", type=FOLDER, default="training/runs", help="Keeps the scenes and checkpoints.")
@click.option("--out", type=FOLDER, default=PACKAGE, show_default="the package")
@click.option("--afresh", is_flag=True, help="Start from nothing, not from the package's weights.")
@click.option("--only", type=click.Choice(["finder", "faces"]), help="Lets two cores train one each.")
def train(
    seed: int,
    scene_count: int,
    finder_steps: int,
    faces_steps: int,
    work: Path,
    out: Path,
    afresh: bool,
    only: str | None,
) -> None:
    """Draw scenes, train both networks on them, and write the weights."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    out.mkdir(parents=True, exist_ok=True)
    scenes = load_scenes(work / "scenes", seed, scene_count)

    def trained(
        name: str, make: Callable[[], nn.Module], lesson: Lesson, steps: int, afresh: bool = afresh
    ) -> nn.Module:
        torch.manual_seed(seed)
        network = make()
        if not afresh:
            recall(network, PACKAGE / f"{name}.onnx", lesson)
        fit(network, lesson, steps, seed, work / f"{name}-{seed}-{steps}{'-afresh' * afresh}.pt")
        return network

    finding = partial(finder_loss, scenes)
    if only != "faces":
        export(trained("finder", FinderNet, finding, finder_steps), PATCH, out / "finder.onnx", any_size=True)
    if only != "finder":
        # A half-trained finder makes a wider range of mistakes to learn from than the finished one.
        novice = trained("novice", FinderNet, finding, min(finder_steps, NOVICE_STEPS), afresh=True)
        decoys = find_decoys(scenes, novice)
        click.echo(f"{len(decoys)} decoys")
        faces = trained("faces", faces_net, partial(faces_loss, scenes, decoys), faces_steps)
        export(faces, CROP, out / "faces.onnx")


if __name__ == "__main__":
    train()

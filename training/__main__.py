"""Trains on from the shipped networks: `python -m training OUT`."""

from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click
import cv2
import numpy as np

from kismet_table.vision import reader
from training.photos import fetch_photos, load_photos
from training.pool import ScenePool
from training.trial import fitting_trials

if TYPE_CHECKING:
    from torch import nn

FOLDER = click.Path(file_okay=False, path_type=Path)
SHIPPED = Path(reader.__file__).parent
REPORT_STEPS = 100
BLEND = 0.6  # of the new weights. Going all the way costs accuracy on real photos


@click.command(context_settings={"show_default": True})
@click.argument("out", type=FOLDER)
@click.option("--seed", type=click.IntRange(0), required=True, help="Of the scenes. Take an unused one.")
@click.option("--scenes", type=click.IntRange(20), default=16_000, help="Each takes 150 KB of memory.")
@click.option("--steps", type=click.IntRange(0), default=3600, help="With 0, only the scorer is fitted.")
@click.option("--photos", type=FOLDER, default="training/runs/photos", help="Downloaded if it is missing.")
def train(out: Path, seed: int, scenes: int, steps: int, photos: Path) -> None:
    """Draw scenes, train both networks further on them, and write them to the folder OUT."""
    if any(out.glob("*.onnx")):
        raise click.UsageError(f"{out} already holds networks, and none is ever replaced. Name a new folder.")
    # Here, because PyTorch takes seconds to load.
    from training.networks import load_networks, save_networks
    from training.scoring import fit_scorer

    cv2.setNumThreads(1)
    out.mkdir(parents=True, exist_ok=True)
    if not photos.exists():
        fetch_photos(photos)
    networks, textures = load_networks(SHIPPED), load_photos(photos)
    if steps:
        click.echo(f"Drawing {scenes} scenes")
        _train(networks, ScenePool.draw(seed, scenes, textures), seed, steps)
    save_networks(networks, out)
    click.echo("Fitting the scorer")
    fit_scorer(fitting_trials(textures), out)


def _train(networks: "nn.ModuleDict", pool: ScenePool, seed: int, steps: int) -> None:
    from training.fit import fit

    shipped = {name: weights.clone() for name, weights in networks.state_dict().items()}
    run = fit(np.random.default_rng(seed), networks, pool, np.linspace(1, 0, steps, endpoint=False).tolist())
    done = 0
    while losses := list(islice(run, REPORT_STEPS)):
        done += len(losses)
        means = (f"{name} {np.mean([each[name] for each in losses]):.4f}" for name in losses[0])
        click.echo(f"Step {done} of {steps}: {', '.join(means)}")
    trained = networks.state_dict()
    networks.load_state_dict({name: shipped[name].lerp(trained[name], BLEND) for name in shipped})


if __name__ == "__main__":
    train()

"""The training loop. Both networks learn at once, while the other cores draw fresh scenes."""

import time
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from itertools import islice
from pathlib import Path

import click
import numpy as np
import torch
from torch import nn

from training.finding import Finding, temptations
from training.pool import Pool, draw_shards
from training.reading import Reading
from training.stepping import Named, Stepper

LEARNING_RATE = 3e-3
WARM_UP = 200
COOLING = 0.75  # the share of the steps over which the rate falls to nothing
CHECKPOINT_STEPS = 250
FIRST_SHARDS = 150
CROPS_FOR_A_PATCH = 1.5


@dataclass(frozen=True)
class Run:
    seed: int
    steps: int
    batch: int  # patches for the finder in each step
    fresh: int  # scenes drawn for each step
    remembered: int  # steps for which a scene stays in the pool


def fit_in_rounds(rounds: Sequence[Run], photos: Path, folder: Path) -> tuple[nn.Module, nn.Module]:
    """Each round takes up where the last has cooled down, so a finished run can be trained further."""
    names = ["-".join(map(str, astuple(run))) for run in rounds]
    checkpoints = [folder / f"{'+'.join(names[: count + 1])}.pt" for count in range(len(rounds))]
    for run, checkpoint, earlier in zip(rounds, checkpoints, [None, *checkpoints], strict=False):
        networks = fit(run, photos, checkpoint, earlier)
    return networks


def fit(run: Run, photos: Path, checkpoint: Path, earlier: Path | None = None) -> tuple[nn.Module, nn.Module]:
    """The finder and the second network. A run that was stopped goes on as if it never had been."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.backends.cudnn.benchmark = True
    torch.manual_seed(run.seed)
    saved = checkpoint if checkpoint.exists() else earlier
    done, state = torch.load(saved, map_location="cpu") if saved else (0, None)
    # The pool is too large to save, so its scenes are drawn again.
    pooled = range(done + FIRST_SHARDS)[-run.remembered :] if done < run.steps else range(0)
    pool = Pool(run.fresh * run.remembered, device, run.fresh * pooled.start)
    finding, reading = Finding(pool, run.batch), Reading(pool, round(run.batch * CROPS_FOR_A_PATCH))
    stepper = Stepper([finding, reading], device)
    shards = draw_shards(run.seed, run.fresh, range(pooled.start, run.steps + FIRST_SHARDS), photos, device)

    def take_in(count: int) -> None:
        for shard in islice(shards, count):
            slots = pool.add(shard)
            finding.shuffle_in(slots)
            reading.shuffle_in(slots)

    take_in(len(pooled))
    if state:
        stepper.load_state_dict(state)
    log, last, tempting = _Log(run.steps), None, None

    for step in range(done + 1, run.steps + 1):
        take_in(1)
        rng = np.random.default_rng([run.seed, step])
        dealt, results = (finding.deal(rng), reading.deal(rng, tempting)), stepper.results()
        stepper.begin(dealt, LEARNING_RATE * min(step / WARM_UP, 1, (1.005 - step / run.steps) / COOLING))
        if last:  # the step before is marked while this one runs
            (finder_losses, finder_marks), (faces_losses, faces_marks) = results
            finding.mark(last[0], finder_marks)
            reading.mark(last[1], faces_marks)
            tempting = temptations(last[0], finder_marks)
            log.add(finder_losses | faces_losses)
        last = dealt
        if step % CHECKPOINT_STEPS == 0 or step == run.steps:
            torch.save((step, stepper.state_dict()), checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            log.report(step)
            last = tempting = None  # nothing passes a checkpoint but what it holds
    return finding.network.cpu().eval(), reading.network.cpu().eval()


class _Log:
    def __init__(self, steps: int) -> None:
        self._steps, self._began = steps, time.monotonic()
        self._losses: list[Named] = []

    def add(self, losses: Named) -> None:
        self._losses.append(losses)

    def report(self, step: int) -> None:
        losses, self._losses = self._losses or [{}], []
        means = ", ".join(f"{name} {np.mean([each[name] for each in losses]):.4f}" for name in losses[0])
        click.echo(f"Step {step} of {self._steps}, {time.monotonic() - self._began:.0f} s: {means}")

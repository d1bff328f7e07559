"""What training does without PyTorch: it prepares the pictures, and guards the shipped weights."""

import numpy as np
import pytest
from click.testing import CliRunner

from kismet_table.vision.reader.faces import FACE, IS_FACE
from kismet_table.vision.reader.finder import BODY, TOP
from kismet_table.vision.reader.network import load_networks, sigmoid
from training.__main__ import SHIPPED, train
from training.crops import CropBatches
from training.labels import UNASKED
from training.patches import PatchBatches, by_patch
from training.pool import ScenePool

FINDER, FACES = load_networks(SHIPPED)


@pytest.fixture(scope="module")
def pool():
    return ScenePool.draw(seed=1, count=24)


def test_the_readers_finder_gives_the_answers_of_a_training_batch(pool):
    batch = PatchBatches(pool, mosaics=2).sample(np.random.default_rng(0))
    answers = by_patch(FINDER(pictures=batch["pictures"]))
    tops = sigmoid(answers[..., TOP])
    assert tops[batch["share"] > 0].mean() > 0.5 > 10 * tops[batch["empty"]].mean()
    assert np.abs(sigmoid(answers[..., BODY]) - batch["body"]).mean() < 0.1


def test_the_readers_classifier_gives_the_answers_of_a_training_batch(pool):
    batch = CropBatches(pool, size=128).sample(np.random.default_rng(0))
    answers = FACES(pictures=batch["pictures"], shapes=batch["shapes"])
    for name, given in (("face", answers[:, FACE].argmax(1)), ("is face", answers[:, IS_FACE] > 0)):
        assert (given == batch[name])[batch[name] != UNASKED].mean() > 0.9


def test_a_run_never_replaces_weights():
    result = CliRunner().invoke(train, [str(SHIPPED), "--seed", "1"])
    assert (result.exit_code, "already holds networks" in result.output) == (2, True)

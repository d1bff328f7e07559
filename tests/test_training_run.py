"""A very short run, from the shipped weights to a reader."""

from itertools import islice

import pytest
from click.testing import CliRunner

from kismet_table.vision.reader import Reader
from training import __main__ as command
from training.trial import fitting_trials

torch = pytest.importorskip("torch", reason="installed only for training")


def test_a_run_writes_weights_that_the_reader_opens(tmp_path, monkeypatch):
    from training import scoring

    monkeypatch.setattr(torch, "set_flush_denormal", lambda _: None)  # it would outlast the test
    monkeypatch.setattr(command, "fitting_trials", lambda photos: islice(fitting_trials(photos), 20))
    monkeypatch.setattr(scoring, "RECIPE", scoring.RECIPE._replace(steps=300))
    arguments = [tmp_path / "out", "--seed", 1, "--scenes", 30, "--steps", 1, "--photos", tmp_path]
    assert CliRunner().invoke(command.train, list(map(str, arguments))).exit_code == 0
    trial = next(fitting_trials(command.load_photos(tmp_path)))
    assert sorted(die.face for die in Reader(tmp_path / "out").read(trial.frame).dice) == trial.faces

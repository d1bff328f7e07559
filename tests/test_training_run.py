"""A training run takes hours on a processor, and must give the same weights wherever it was stopped."""

from dataclasses import replace

import pytest

torch = pytest.importorskip("torch", reason="installed only for training")

from training import fit  # noqa: E402

RUN = fit.Run(seed=1, steps=9, batch=32, fresh=2, remembered=8)


@pytest.fixture(autouse=True)
def short_run_on_the_processor(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(fit, "FIRST_SHARDS", 4)
    monkeypatch.setattr(fit, "CHECKPOINT_STEPS", 3)


def weights(checkpoint):
    networks = fit.fit(RUN, checkpoint.parent / "no photos", checkpoint)
    return [network.state_dict() for network in networks]


def interrupt(log, step):
    raise KeyboardInterrupt


def test_a_run_that_is_stopped_at_every_checkpoint_ends_as_one_that_never_was(tmp_path, monkeypatch):
    unbroken = weights(tmp_path / "unbroken.pt")
    monkeypatch.setattr(fit._Log, "report", interrupt)
    for _ in range(3):  # with the pool part full, with its oldest scenes gone, and at the end
        with pytest.raises(KeyboardInterrupt):
            weights(tmp_path / "stopped.pt")
    torch.testing.assert_close(weights(tmp_path / "stopped.pt"), unbroken, rtol=0, atol=0)


def test_a_finished_run_that_is_given_another_round_ends_as_one_that_had_it_from_the_start(
    tmp_path_factory, capsys
):
    def after(rounds, folder):
        return [network.state_dict() for network in fit.fit_in_rounds(rounds, folder / "no photos", folder)]

    rounds, folder = [replace(RUN, steps=3), replace(RUN, steps=6)], tmp_path_factory.mktemp("extended")
    planned = after(rounds, tmp_path_factory.mktemp("planned"))
    after(rounds[:1], folder)
    capsys.readouterr()
    torch.testing.assert_close(after(rounds, folder), planned, rtol=0, atol=0)
    assert [line[:11] for line in capsys.readouterr().out.splitlines()] == ["Step 6 of 6"]

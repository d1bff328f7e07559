import shutil
from importlib.resources import files

import pytest

from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.reader import Reader, network
from kismet_table.vision.reader.scorer import MismatchedWeights, Scores, doubts_about
from tests.vision.tables import FACES, scattered, table

CLEAR = Scores(is_die=1, misread=0, cocked=0, covered=0, hides_another=0, side_on=0)


def test_small_risks_add_up_and_the_gravest_is_named():
    shaky, leaning = CLEAR._replace(misread=0.15), CLEAR._replace(cocked=0.25)
    assert doubts_about([CLEAR, shaky], 0.7) == doubts_about([CLEAR, leaning], 0.7) == [[], []]
    assert doubts_about([shaky, CLEAR, leaning], 0.7) == [[], [], [Doubt.COCKED]]


def test_what_is_not_listed_can_only_be_a_stray():
    unlikely = CLEAR._replace(is_die=0.1, cocked=1, misread=1)
    assert doubts_about([unlikely], 0.7) == [[]]
    assert doubts_about([unlikely._replace(is_die=0.4)], 0.7) == [[Doubt.STRAY]]


@pytest.mark.parametrize("name", ["finder.onnx", "faces.onnx"])
def test_a_network_from_another_training_run_is_refused(tmp_path, name):
    file = shutil.copytree(files("kismet_table.vision.reader"), tmp_path / "weights") / name
    weights = bytearray(file.read_bytes())
    weights[len(weights) // 2] ^= 1
    file.write_bytes(weights)
    with pytest.raises(MismatchedWeights, match=f"{name} is not from the same training run"):
        Reader(file.parent)


def test_opencv_reads_alike_where_there_is_no_onnxruntime(monkeypatch):
    frame = table(tilt=0.7).draw(scattered())
    usual = Reader().read(frame)
    monkeypatch.setattr(network, "find_spec", lambda _: None)
    reading = Reader().read(frame)
    assert ([die.face for die in reading.dice], reading.sure) == (FACES, True)
    assert [die.x for die in reading.dice] == pytest.approx([die.x for die in usual.dice], abs=0.1)

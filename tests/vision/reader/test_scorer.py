import json
import shutil
from importlib.resources import files

import pytest

from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.reader import Reader
from kismet_table.vision.reader.network import MismatchedWeights
from kismet_table.vision.reader.scorer import Scores, doubts_about

CLEAR = Scores(is_die=1, misread=0, cocked=0, covered=0, hides_another=0, side_on=0)


def test_small_risks_add_up_and_the_gravest_is_named():
    shaky, leaning = CLEAR._replace(misread=0.15), CLEAR._replace(cocked=0.25)
    assert doubts_about([CLEAR, shaky], 0.7) == doubts_about([CLEAR, leaning], 0.7) == [[], []]
    assert doubts_about([shaky, CLEAR, leaning], 0.7) == [[], [], [Doubt.COCKED]]


def test_what_is_not_listed_can_only_be_a_stray():
    unlikely = CLEAR._replace(is_die=0.1, cocked=1, misread=1)
    assert doubts_about([unlikely], 0.7) == [[]]
    assert doubts_about([unlikely._replace(is_die=0.4)], 0.7) == [[Doubt.STRAY]]


@pytest.mark.parametrize("name", ["finder.onnx", "faces.onnx", "scorer.json"])
def test_a_file_from_another_training_run_is_refused(tmp_path, name):
    shipped = shutil.copytree(files("kismet_table.vision.reader"), tmp_path / "weights")
    stamp = json.loads((shipped / "scorer.json").read_bytes())["stamp"].encode()
    (shipped / name).write_bytes((shipped / name).read_bytes().replace(stamp, b"0" * len(stamp)))
    with pytest.raises(MismatchedWeights, match=f"{name} is from training run 0000"):
        Reader(shipped)

from types import SimpleNamespace

import numpy as np
import pytest

from kismet_table.engine.game.dice import Color
from kismet_table.vision.reader.inks import pip_colors

DULL_GREEN = {Color.BLACK: 0.3, Color.GREEN: 0.7}


def look(face, chances):
    colors = np.array([chances.get(color, 0) for color in Color])
    return SimpleNamespace(faces=np.eye(6)[face - 1], colors=colors)


def plain(face, color):
    return look(face, {color: 1})


BLACK_SET = [plain(2, Color.BLACK), plain(4, Color.BLACK), plain(5, Color.BLACK)]
KISMET_SET = [plain(2, Color.RED), plain(4, Color.GREEN), plain(6, Color.BLACK)]


def test_a_dull_ink_is_black_beside_a_black_set():
    assert pip_colors([look(3, DULL_GREEN), *BLACK_SET]) == [Color.BLACK] * 4


def test_a_plain_ink_stands_against_the_rest():
    red_ace = look(1, {Color.RED: 0.99, Color.BLACK: 0.01})
    assert pip_colors([red_ace, *BLACK_SET])[0] is Color.RED


@pytest.mark.parametrize(("others", "color"), [([], Color.BLACK), (KISMET_SET, Color.GREEN)])
@pytest.mark.parametrize("face", range(1, 7))
def test_a_dies_own_face_never_sways_its_color(face, others, color):
    assert pip_colors([look(face, DULL_GREEN), *others])[0] is color

from dataclasses import replace

import pytest

from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.view import View
from tests.vision.reader.looks import look, pose_of

POSE = pose_of(Cube(3, 0, 0), View(640, 360, 50, 1))


def torn(likelier, other):
    top = look(POSE, face=likelier, is_face=12)
    top.logits[other - 1] = top.logits[likelier - 1] - 0.5
    return top


@pytest.mark.parametrize(("side", "face"), [(1, 4), (6, 4), (2, 6), (5, 6)])
def test_a_top_is_neither_its_side_nor_the_face_opposite(side, face):
    assert replace(torn(6, 4), sides=(look(POSE, face=side),)).face == face


def test_a_plain_top_stands_against_a_misread_side():
    assert replace(look(POSE, face=6), sides=(look(POSE, face=1),)).face == 6


def test_what_is_no_face_has_no_say_on_the_top():
    assert replace(torn(6, 4), sides=(look(POSE, face=1, is_face=-6),)).face == 6


def test_a_faint_ace_is_believed_for_its_sides():
    ace = look(POSE, is_face=0, score=0)
    assert ace.is_face < 0.5 < replace(ace, sides=(look(POSE, face=2, is_face=9),)).is_face


def test_a_die_is_no_surer_than_its_face_is_likely():
    top = torn(5, 4)
    assert top.confidence <= top.faces.max() < 0.7

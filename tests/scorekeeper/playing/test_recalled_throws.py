"""A throw that had seemed sure, until a sixth die showed."""

from dataclasses import replace

import pytest

from kismet_table.engine.game.doubts import Doubt, in_words
from tests.scorekeeper.plays import Evening, seen

RECALLED = replace(seen("55512", kept="55", doubt=Doubt.TOO_MANY), recalls=True)


@pytest.fixture
def evening():
    evening = Evening("Ann", "Bo")
    evening.camera("55236", kept="")
    evening.camera("55512", kept="55")
    return evening


def test_the_roll_becomes_a_question_and_its_answer_is_the_same_roll(evening):
    evening.offer(RECALLED, later=1)
    assert (evening.shown, evening.question["reasons"]) == (("Ann", 1, "55236"), in_words([Doubt.TOO_MANY]))
    evening.answer("55514")
    assert (evening.shown, evening.kept, evening.question) == (("Ann", 2, "55514"), "55", None)


def test_a_roll_that_the_tray_saw_too_stands(evening):
    evening.tray("55512", later=0.5)
    evening.offer(RECALLED, later=1)
    assert (evening.shown, evening.question) == (("Ann", 2, "55512"), None)


def test_a_turn_that_has_been_scored_stands(evening):
    evening.fill("yarborough")
    evening.offer(RECALLED, later=1)
    assert (evening.shown, evening.question) == (("Bo", 0, ""), None)


def test_a_waiting_throw_is_asked_about_when_its_turn_comes(evening):
    evening.camera("55555", kept="555")
    evening.camera("12346", kept="")
    evening.offer(replace(seen("12346", kept="", doubt=Doubt.TOO_MANY), recalls=True), later=1)
    evening.fill("yarborough")
    assert (evening.shown, evening.question["kind"]) == (("Bo", 0, ""), "unsure")

"""A camera and a tray that watch the same dice."""

import pytest

from kismet_table.engine.game.doubts import Doubt, in_words
from kismet_table.scorekeeper.playing import taps
from tests.scorekeeper.plays import WEAK, Evening, dice


@pytest.fixture
def evening():
    return Evening("Ann", "Bo")


@pytest.mark.parametrize("later", [0.0, 2.5, 10.0])
def test_one_throw_seen_by_both_is_one_roll(evening, later):
    evening.tray("55236")
    evening.camera("23556", later=later)
    assert (evening.shown, evening.question) == (("Ann", 1, "55236"), None)


def test_each_report_is_paired_once(evening):
    for _ in range(2):
        evening.camera("55236", later=0.5)
        evening.tray("55236", later=0.5)
    assert evening.shown == ("Ann", 2, "55236")


def test_a_throw_that_only_the_other_station_saw_is_a_new_roll(evening):
    evening.tray("55236")
    evening.camera("55512", later=5)
    assert evening.shown == ("Ann", 2, "55512")


def test_the_hold_comes_from_the_station_that_saw_it_and_one_undo_still_takes_the_roll_back(evening):
    evening.tray("55236")
    evening.tray("55512")
    evening.camera("12555", kept="55", later=0.4)
    assert (evening.shown, evening.kept) == (("Ann", 2, "55512"), "55")
    evening.undo()
    assert evening.shown == ("Ann", 1, "55236")


@pytest.mark.parametrize("faces", ["55236", "5523"])
def test_the_tray_settles_what_the_camera_doubted(evening, faces):
    evening.camera(faces, doubt=WEAK)
    evening.tray("55236", later=1)
    assert (evening.shown, evening.question) == (("Ann", 1, "55236"), None)


@pytest.mark.parametrize("faces", ["55236", "55246"])
def test_a_disagreement_shows_both_and_either_may_be_right(evening, faces):
    evening.tray("55236")
    evening.camera("55246", later=0.4)
    question = evening.question
    assert question["kind"] == "disagree"
    assert [(each["label"], each["faces"]) for each in question["choices"]] == [
        ("The tray's", dice("55236")),
        ("The camera's", dice("55246")),
    ]
    evening.answer(faces)
    assert (evening.shown, evening.question) == (("Ann", 1, faces), None)


def test_a_disagreement_over_a_waiting_throw_is_asked_in_its_turn(evening):
    evening.three_rolls()
    evening.tray("55236")
    evening.camera("55246", later=0.4)
    assert evening.waiting == ["55236"]
    evening.fill("aces")
    assert (evening.shown, evening.question["kind"]) == (("Bo", 0, ""), "disagree")
    evening.answer("55246")
    assert (evening.shown, evening.play.game.rolls[-1].source) == (("Bo", 1, "55246"), "camera")


def test_a_disagreement_follows_a_throw_that_is_passed_on(evening):
    evening.tray("23456")
    evening.tray("55236")
    evening.camera("55246", later=0.4)
    evening.tap(taps.PassOn())
    evening.fill("straight")
    assert evening.question["kind"] == "disagree"


def test_a_better_look_ends_a_disagreement(evening):
    evening.tray("55236")
    evening.camera("55246", doubt=WEAK, later=0.4)
    evening.revise("55236")
    assert (evening.shown, evening.question) == (("Ann", 1, "55236"), None)


def test_a_late_report_of_a_scored_throw_is_not_the_next_players_roll(evening):
    evening.tray("23456")
    evening.fill("straight")
    evening.camera("23456", later=2)
    assert (evening.shown, evening.question) == (("Bo", 0, ""), None)


def test_a_late_report_that_disagrees_is_asked_about(evening):
    evening.tray("23456")
    evening.fill("straight")
    evening.camera("23455", later=2)
    assert (evening.shown, evening.question["reasons"]) == (("Bo", 0, ""), in_words([Doubt.TOO_LATE]))


def test_a_late_report_is_not_compared_with_an_earlier_roll(evening):
    evening.tray("23456")
    evening.tray("55236")
    evening.undo()
    evening.camera("55236", later=2)
    assert (evening.shown, evening.question) == (("Ann", 1, "23456"), None)


def test_a_late_report_of_a_throw_that_was_passed_on_is_not_another_throw(evening):
    evening.tray("23456")
    evening.tray("55236")
    evening.tap(taps.PassOn())
    evening.camera("55236", later=2)
    assert (evening.question, evening.waiting) == (None, ["55236"])

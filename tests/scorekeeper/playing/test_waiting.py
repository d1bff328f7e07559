"""The next player throws before the last has tapped a box."""

import pytest

from kismet_table.engine.errors import IllegalMove
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.doubts import Doubt, in_words
from kismet_table.engine.game.moves import GiveTurn, Leave
from kismet_table.scorekeeper.errors import Conflict
from kismet_table.scorekeeper.playing import taps
from kismet_table.scorekeeper.playing.throws import MOST_WAITING
from kismet_table.scorekeeper.views.questions import pass_on_label
from tests.scorekeeper.plays import COCKED, WEAK, Evening


@pytest.fixture
def evening():
    return Evening("Ann", "Bo", "Cy")


def test_a_throw_after_the_third_roll_waits_for_the_box(evening):
    evening.three_rolls()
    evening.camera("55236")
    evening.camera("55512", kept="55")
    assert (evening.shown, evening.waiting) == (("Ann", 3, "11146"), ["55236", "55512"])
    assert evening.play.game.current.card.boxes == {}
    evening.fill("aces")
    assert (evening.shown, evening.kept, evening.waiting) == (("Bo", 2, "55512"), "55", [])


def test_an_unsure_waiting_throw_is_asked_about_in_its_own_turn(evening):
    evening.three_rolls()
    evening.camera("55236", doubt=WEAK)
    assert (evening.question, evening.waiting) == (None, ["55236"])
    evening.fill("aces")
    assert (evening.question["text"], evening.waiting) == ("Is this Bo's roll?", [])


def test_a_cocked_die_is_mended_while_its_throw_waits(evening):
    evening.three_rolls()
    evening.tray("55236", kept="", doubt=COCKED)
    evening.tray("55231", kept="5523")
    evening.fill("aces")
    assert evening.shown == ("Bo", 1, "55231")


def test_that_was_bos_throw(evening):
    evening.camera("23456")
    evening.camera("55236", kept="")
    assert pass_on_label(evening.play.game) == "That was Bo's throw"
    evening.tap(taps.PassOn())
    evening.camera("55512", kept="55")
    assert (evening.shown, evening.waiting) == (("Ann", 1, "23456"), ["55236", "55512"])
    evening.fill("straight")
    assert evening.shown == ("Bo", 2, "55512")


def test_two_of_bos_throws_are_passed_on_in_order(evening):
    evening.camera("23456")
    evening.camera("55236")
    evening.camera("55512", kept="55")
    evening.tap(taps.PassOn())
    evening.tap(taps.PassOn())
    evening.fill("straight")
    assert (evening.shown, evening.kept) == (("Bo", 2, "55512"), "55")


def test_a_first_roll_cannot_be_passed_on(evening):
    evening.camera("23456")
    with pytest.raises(IllegalMove):
        evening.tap(taps.PassOn())


def test_a_throw_in_question_can_be_passed_on(evening):
    evening.camera("23456")
    evening.camera("55236", doubt=WEAK)
    evening.tap(taps.PassOn(evening.question["id"]))
    assert (evening.question, evening.waiting) == (None, ["55236"])
    evening.fill("straight")
    assert evening.question["text"] == "Is this Bo's roll?"


def test_undoing_a_pass_makes_the_throw_a_roll_again(evening):
    evening.camera("23456")
    evening.camera("55236")
    evening.tap(taps.PassOn())
    evening.undo()
    assert (evening.shown, evening.waiting) == (("Ann", 2, "55236"), [])


def test_undoing_a_score_returns_the_throws_that_it_used(evening):
    evening.camera("23456")
    evening.camera("55236")
    evening.tap(taps.PassOn())
    evening.camera("55512", kept="55")
    evening.fill("aces")
    evening.undo()
    assert (evening.shown, evening.waiting) == (("Ann", 1, "23456"), ["55236", "55512"])
    evening.fill("straight")
    assert (evening.shown, evening.kept) == (("Bo", 2, "55512"), "55")


def test_undoing_back_to_a_wrong_score_loses_neither_the_later_throws_nor_their_corrections(evening):
    evening.camera("23456")
    evening.fill("aces")
    evening.camera("54236")
    evening.tap(taps.CorrectDie(1, 5))
    for _ in range(3):
        evening.undo()
    assert (evening.shown, evening.waiting) == (("Ann", 1, "23456"), ["55236"])
    evening.fill("straight")
    assert evening.shown == ("Bo", 1, "55236")


def test_an_undone_roll_is_gone_once_play_goes_on(evening):
    evening.camera("23456")
    evening.camera("55236")
    evening.undo()
    evening.fill("aces")
    evening.undo()
    assert evening.waiting == []


def test_undoing_a_third_roll_does_not_hand_the_waiting_throw_to_the_same_player(evening):
    evening.three_rolls()
    evening.camera("55236")
    evening.undo()
    evening.tap(taps.CorrectDie(0, 2))
    assert (evening.shown, evening.waiting) == (("Ann", 2, "21346"), ["55236"])


def test_putting_the_count_right_lets_in_the_real_third_roll(evening):
    evening.three_rolls()
    evening.camera("11116", kept="111")
    evening.tap(taps.Recount(2))
    assert (evening.shown, evening.waiting) == (("Ann", 3, "11116"), [])
    evening.undo()
    assert (evening.shown, evening.waiting) == (("Ann", 3, "11146"), ["11116"])


def test_a_further_kismet_asks_before_giving_the_waiting_throw_to_the_extra_turn():
    evening = Evening("Ann", "Bo")
    for faces, box in (("66666", "kismet"), ("11234", "aces")):
        evening.camera(faces)
        evening.fill(box)
    for faces in ("22213", "22221", "22222", "55236"):
        evening.camera(faces)
    evening.fill("deuces")
    assert (evening.shown, evening.question["reasons"]) == (("Ann", 0, ""), in_words([Doubt.WHOSE_TURN]))
    evening.undo()
    evening.tap(taps.CorrectDie(4, 1))
    evening.fill("deuces")
    assert evening.shown == ("Bo", 1, "55236")


@pytest.mark.parametrize(("move", "player"), [(Leave(1), "Bo"), (GiveTurn(3), "Cy")])
def test_a_waiting_throw_goes_to_whoever_moves_next(evening, move, player):
    evening.three_rolls()
    evening.camera("55236")
    evening.tap(move)
    assert evening.shown == (player, 1, "55236")
    evening.undo()
    assert (evening.shown, evening.waiting) == (("Ann", 3, "11146"), ["55236"])


def test_discarding_the_first_waiting_throw_leaves_the_second_waiting(evening):
    evening.camera("23456")
    evening.camera("55236")
    evening.tap(taps.PassOn())
    evening.camera("55512")
    first = evening.play.pending.queue[0].id
    evening.tap(taps.Discard(first))
    assert (evening.shown, evening.waiting) == (("Ann", 1, "23456"), ["55512"])
    with pytest.raises(Conflict):
        evening.tap(taps.Discard(first))


def test_idle_throwing_is_bounded_and_cleared_in_one_tap(evening):
    for _ in range(3 * MOST_WAITING):
        evening.camera("55236")
    assert len(evening.waiting) == MOST_WAITING
    evening.tap(taps.Discard())
    assert evening.waiting == []


def test_throws_after_the_last_box_are_no_part_of_the_game():
    evening = Evening("Ann")
    for box in evening.play.game.rules.boxes:
        evening.camera("12346")
        evening.fill(box)
    evening.camera("55236")
    evening.undo()
    assert (evening.shown, evening.waiting) == (("Ann", 1, "12346"), [])
    assert evening.play.game.current.card.open_boxes == (Box.KISMET,)

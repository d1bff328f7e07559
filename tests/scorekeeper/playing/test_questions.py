"""Sure throws, unsure ones, holds and corrections."""

import random
from collections import Counter

import pytest

from kismet_table.engine.errors import BadInput, IllegalMove
from kismet_table.engine.game.doubts import Doubt, in_words
from kismet_table.engine.game.landing import Landing, SeenDie
from kismet_table.engine.game.throw import Source
from kismet_table.scorekeeper.errors import Conflict
from kismet_table.scorekeeper.playing import taps
from tests.scorekeeper.plays import COCKED, WEAK, Evening, dice, seen


@pytest.fixture
def evening():
    return Evening("Ann", "Bo")


def labels(question):
    return [choice["label"] for choice in question["choices"]]


def test_sure_throws_become_rolls_with_their_holds(evening):
    evening.camera("55236", kept="")
    evening.camera("55512", kept="55")
    assert (evening.shown, evening.kept, evening.question) == (("Ann", 2, "55512"), "55", None)


def test_an_unsure_throw_is_a_roll_only_once_answered(evening):
    evening.offer(seen("55236", doubt=WEAK, runners_up=(None, None, 6, None, None)))
    question = evening.question
    assert evening.shown == ("Ann", 0, "")
    assert (question["kind"], question["reasons"], labels(question)) == (
        "unsure",
        in_words([WEAK]),
        ["Yes", "Not a throw"],
    )
    assert question["choices"][0]["move"]["faces"] == dice("55236")
    assert question["dice"][2]["others"] == [6, 1, 3, 4, 5]
    evening.answer("55336")
    assert (evening.shown, evening.question) == (("Ann", 1, "55336"), None)
    assert evening.play.game.rolls[-1].runners_up[2] == 2


def test_the_die_in_doubt_is_marked_wherever_the_keepers_put_it(evening):
    evening.camera("11236")
    evening.hold(0, 1)
    evening.offer(Landing(Source.PHOTO, (SeenDie(4, doubt=WEAK), SeenDie(6), SeenDie(5)), False))
    assert [die["face"] for die in evening.question["dice"] if die["doubted"]] == [4]


def test_a_dismissed_throw_costs_no_roll(evening):
    evening.camera("55236")
    evening.camera("55231", doubt=Doubt.MAYBE_MOVED)
    evening.tap(taps.Dismiss(evening.question["id"]))
    assert (evening.shown, evening.question) == (("Ann", 1, "55236"), None)


def test_an_answer_cannot_land_on_a_later_question(evening):
    evening.camera("55236", doubt=COCKED)
    first = evening.question["id"]
    evening.camera("55231", kept="5523", doubt=WEAK)
    with pytest.raises(Conflict):
        evening.tap(taps.Answer(first, dice("55236")))


@pytest.mark.parametrize(("faces", "guess"), [("5523", "55235"), ("552361", "55236"), ("", "11111")])
def test_other_than_five_dice_is_asked_about_with_five_filled_in(evening, faces, guess):
    evening.camera(faces)
    question = evening.question
    assert evening.play.asked.throw.doubts == (Doubt.TOO_FEW if len(faces) < 5 else Doubt.TOO_MANY,)
    assert question["choices"][0]["faces"] == dice(guess)
    assert [die["guessed"] for die in question["dice"]] == [place >= len(faces) for place in range(5)]


def test_of_six_dice_the_doubtful_one_is_left_out_of_the_guess(evening):
    evening.offer(Landing(Source.PHOTO, (SeenDie(1, doubt=WEAK), *map(SeenDie, dice("55236"))), False))
    assert evening.question["choices"][0]["faces"] == dice("55236")


def test_a_missing_die_is_the_one_tapped_as_held(evening):
    evening.camera("55236")
    evening.hold(4)
    evening.camera("1124", kept="")
    assert (evening.shown, evening.kept) == (("Ann", 2, "11246"), "6")


@pytest.mark.parametrize("kept", ["5512", None])
def test_rethrowing_a_cocked_die_costs_no_roll_and_keeps_the_hold(evening, kept):
    evening.tray("55236")
    evening.tray("55124", kept="55", doubt=COCKED)
    evening.tray("55125", kept=kept)
    assert (evening.shown, evening.kept, evening.question) == (("Ann", 2, "55125"), "55", None)


def test_a_cocked_third_roll_is_rethrown_by_the_same_player(evening):
    evening.tray("55236")
    evening.tray("55124", kept="55")
    evening.tray("55531", kept="55", doubt=COCKED)
    evening.tray("55536", kept="5553")
    assert (evening.shown, evening.waiting) == (("Ann", 3, "55536"), [])


def test_rethrowing_a_die_that_fell_off_the_table_costs_no_roll(evening):
    evening.tray("5523", kept="")
    evening.tray("55234", kept="5523")
    assert (evening.shown, evening.question) == (("Ann", 1, "55234"), None)


def test_a_second_photo_replaces_a_poor_one(evening):
    evening.offer(seen("552", source=Source.PHOTO))
    evening.offer(seen("55236", source=Source.PHOTO))
    assert (evening.shown, evening.question) == (("Ann", 1, "55236"), None)


def test_a_better_look_settles_the_question_but_never_adds_a_roll(evening):
    evening.camera("5523")
    evening.revise("55236")
    assert (evening.shown, evening.question) == (("Ann", 1, "55236"), None)


def test_a_throw_after_an_unsure_third_roll_does_not_take_its_place(evening):
    evening.camera("55236")
    evening.camera("55124")
    evening.camera("55531", doubt=WEAK)
    evening.camera("12346", kept="")
    assert (evening.shown, evening.waiting) == (("Ann", 2, "55124"), ["12346"])
    evening.answer("55531")
    evening.fill("fives")
    assert evening.shown == ("Bo", 1, "12346")


def test_tapping_dice_in_settles_the_question(evening):
    evening.camera("5523")
    evening.tap(taps.TapIn(dice("55234")))
    assert (evening.shown, evening.question) == (("Ann", 1, "55234"), None)


@pytest.mark.parametrize(
    ("faces", "kept", "expected"), [("55124", None, "55"), ("55124", "2", "2"), ("51124", None, None)]
)
def test_the_tapped_hold_counts_only_where_the_table_does_not_say_otherwise(evening, faces, kept, expected):
    evening.camera("55236")
    evening.hold(0, 1)
    evening.camera(faces, kept)
    assert (evening.kept, evening.play.pending.held) == (expected, ())


def test_dice_are_held_only_between_rolls(evening):
    with pytest.raises(IllegalMove):
        evening.hold(0)
    evening.camera("55236")
    with pytest.raises(BadInput):
        evening.hold(5)


def test_a_corrected_keeper_stays_corrected_although_the_camera_misreads_it_again(evening):
    evening.camera("54236")
    evening.tap(taps.CorrectDie(1, 5))
    evening.camera("54114", kept="54")
    assert (evening.shown, evening.kept) == (("Ann", 2, "55114"), "55")


def test_a_correction_lasts_through_a_third_roll(evening):
    evening.camera("54236")
    evening.tap(taps.CorrectDie(1, 5))
    evening.camera("54112", kept="54")
    evening.camera("54662", kept="54")
    assert evening.shown == ("Ann", 3, "55662")


def test_a_corrected_die_that_is_thrown_is_read_afresh(evening):
    evening.camera("54236")
    evening.tap(taps.CorrectDie(1, 5))
    evening.camera("54112", kept="5")
    assert evening.shown == ("Ann", 2, "54112")


def test_a_count_of_zero_clears_the_turn_and_one_undo_brings_it_back(evening):
    evening.camera("55236")
    evening.camera("55124")
    evening.tap(taps.Recount(0))
    assert evening.shown == ("Ann", 0, "")
    evening.undo()
    assert evening.shown == ("Ann", 2, "55124")


def test_held_virtual_dice_keep_their_places_and_stay_held(evening):
    throw = taps.ThrowVirtual()
    evening.tap(throw)
    first = evening.play.game.faces
    evening.hold(1, 3)
    evening.tap(throw)
    assert evening.play.pending.held == (1, 3)
    evening.tap(throw)
    assert evening.play.game.faces[1::2] == first[1::2] == evening.play.game.rolls[1].faces[1::2]
    assert sorted(dice(evening.kept)) == sorted(first[1::2])
    with pytest.raises(IllegalMove, match="three rolls"):
        evening.tap(throw)


def test_holding_all_five_virtual_dice_wastes_no_roll(evening):
    evening.tap(taps.ThrowVirtual())
    evening.hold(0, 1, 2, 3, 4)
    with pytest.raises(IllegalMove, match="All five"):
        evening.tap(taps.ThrowVirtual())


def test_virtual_dice_are_fair(evening):
    throw, chance = taps.ThrowVirtual(), random.Random(2)
    counts = Counter(
        face for _ in range(1200) for face in taps.tapped(evening.play, throw, chance).game.faces
    )
    chi_square = sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 7))
    assert chi_square < 20.5  # one in a thousand, with five degrees of freedom


def test_a_throw_with_keepers_is_not_taken_for_the_next_players_first_roll(evening):
    evening.camera("55236", kept="")
    evening.fill("fives")
    evening.camera("55214", kept="55")
    assert (evening.shown, evening.question["reasons"]) == (("Bo", 0, ""), in_words([Doubt.LEFT_LYING]))


@pytest.mark.parametrize("first_try", ["11226", "112", "112266"])
def test_a_retaken_photo_keeps_the_hold_and_nothing_of_the_first(evening, first_try):
    evening.tap(taps.TapIn(dice("13456")))
    evening.hold(4)
    evening.offer(seen(first_try, doubt=COCKED, source=Source.PHOTO))
    evening.offer(seen("1345", source=Source.PHOTO))
    assert (evening.shown, evening.kept, evening.question) == (("Ann", 2, "13456"), "6", None)


def test_a_tray_that_misreads_a_corrected_keeper_again_is_corrected_too(evening):
    evening.tray("54236")
    evening.tap(taps.CorrectDie(1, 5))
    evening.tray("54114", kept="54")
    assert (evening.shown, evening.kept) == (("Ann", 2, "55114"), "55")


def test_the_tray_withdraws_a_question_when_it_was_only_repeating_itself(evening):
    evening.camera("55236", kept="")
    evening.offer(seen("55234", kept="5523", doubt=Doubt.MAYBE_OLD, source=Source.TRAY))
    assert evening.question["kind"] == "unsure"
    evening.offer(Landing(Source.TRAY, ()))
    assert (evening.shown[1], evening.question, evening.waiting) == (1, None, [])


def test_a_withdrawal_comes_too_late_for_a_question_that_was_answered(evening):
    evening.offer(seen("55234", kept="", doubt=Doubt.MAYBE_OLD, source=Source.TRAY))
    evening.answer("55234")
    answered = evening.play
    evening.offer(Landing(Source.TRAY, ()))
    assert evening.play == answered

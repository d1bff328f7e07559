"""A camera may replace its account of a throw, and the game's laws say what each account can be."""

from dataclasses import replace

import pytest

from kismet_table.engine.errors import IllegalMove
from kismet_table.engine.game.doubts import Doubt, in_words
from kismet_table.engine.game.landing import Landing, SeenDie
from kismet_table.engine.game.throw import Source
from kismet_table.scorekeeper.playing import taps
from kismet_table.scorekeeper.playing.throws import awaits_a_throw, may_be_the_next_players, not_shown
from tests.scorekeeper.plays import Evening, dice, seen


@pytest.fixture
def evening():
    evening = Evening("Ann", "Bo")
    evening.camera("55236", kept="")
    evening.camera("55512", kept="55")
    return evening


def labels(evening):
    return [choice["label"] for choice in evening.question["choices"]]


def test_a_better_account_replaces_the_roll_and_one_undo_takes_it_back(evening):
    evening.revise("55514", kept="55")
    assert (evening.shown, evening.question) == (("Ann", 2, "55514"), None)
    evening.undo()
    assert evening.shown == ("Ann", 1, "55236")


def test_a_roll_that_falls_into_doubt_stays_on_show_and_its_answer_is_the_same_roll(evening):
    evening.revise("55512", kept="55", doubt=Doubt.TOO_MANY)
    assert (evening.shown, evening.question["reasons"]) == (("Ann", 2, "55512"), in_words([Doubt.TOO_MANY]))
    assert labels(evening) == ["Yes"]
    evening.answer("55514")
    assert (evening.shown, evening.question) == (("Ann", 2, "55514"), None)


def test_a_roll_that_the_tray_saw_too_stands(evening):
    evening.tray("55512", later=0.5)
    evening.revise("55512", kept="55", doubt=Doubt.TOO_MANY)
    assert (evening.shown, evening.question) == (("Ann", 2, "55512"), None)


def test_a_turn_that_has_been_scored_stands(evening):
    evening.fill("yarborough")
    evening.revise("55514", kept="55")
    assert (evening.shown, evening.question) == (("Bo", 0, ""), None)


def test_a_waiting_throw_is_asked_about_when_its_turn_comes(evening):
    evening.camera("55555", kept="555")
    evening.camera("12346", kept="")
    evening.revise("12346", kept="", doubt=Doubt.TOO_MANY)
    evening.fill("yarborough")
    assert (evening.shown, evening.question["kind"]) == (("Bo", 0, ""), "unsure")


def test_dice_that_land_after_an_undo_are_never_lost_in_the_undone_throw(evening):
    set_down = (SeenDie(5, identity=1), SeenDie(5, identity=2), SeenDie(5, identity=3))
    guessed = (SeenDie(1, True, remembered=True), SeenDie(2, True, remembered=True))
    evening.offer(Landing(Source.CAMERA, (*set_down, *guessed), number=99))
    evening.undo()
    evening.offer(
        Landing(Source.CAMERA, (*set_down, SeenDie(4, identity=4), SeenDie(4, identity=5)), number=99)
    )
    assert (evening.shown, evening.kept) == (("Ann", 3, "55544"), "555")


def test_an_unfinished_throw_waits_without_a_question(evening):
    landing = seen("5553", kept="555", number=99)
    evening.offer(replace(landing, doubts=(Doubt.TOO_FEW, Doubt.UNFINISHED)))
    assert (evening.shown[1], evening.question, evening.waiting) == (2, None, ["5553"])
    evening.offer(replace(landing, doubts=(Doubt.TOO_FEW,)))
    assert (evening.question["kind"], evening.waiting) == ("unsure", [])


def test_a_question_that_nobody_sees_holds_nothing_up():
    evening = Evening("Ann", "Bo")
    evening.camera("55236", kept="", doubt=Doubt.WEAK)
    evening.camera("55512", kept="55", doubt=Doubt.WEAK)
    evening.camera("55544", kept="555")
    assert (evening.shown, evening.question, evening.play.pending.roll_unsure) == (
        ("Ann", 3, "55544"),
        None,
        True,
    )
    evening.tap(taps.Recount(3))
    assert not evening.play.pending.roll_unsure


def test_where_only_the_count_is_at_stake_nothing_is_asked(evening):
    evening.offer(seen("55512", kept="5551", chance=0.3))
    assert (evening.shown[1], evening.question, evening.play.pending.roll_unsure) == (2, None, True)
    evening.offer(seen("55512", kept="5551", chance=0.7))
    assert (evening.shown[1], evening.question, evening.play.pending.roll_unsure) == (3, None, True)


def test_a_face_that_changed_with_no_throw_is_asked_about_and_may_be_the_same_roll(evening):
    evening.offer(seen("55514", kept="5551", chance=0.1))
    assert labels(evening) == ["Yes", "Not a throw", "Same roll, with these dice"]
    evening.tap(taps.Answer(evening.question["id"], dice("55514"), same_roll=True))
    assert (evening.shown, evening.question) == (("Ann", 2, "55514"), None)


def test_a_fourth_throw_with_keepers_offers_itself_as_the_same_players(evening):
    evening.camera("55513", kept="5551")
    evening.camera("55555", kept="555")
    assert (evening.shown, evening.question["text"]) == (("Ann", 3, "55513"), "Is this Ann's third roll?")
    evening.answer("55555")
    assert evening.shown == ("Ann", 3, "55555")


@pytest.mark.parametrize(("faces", "kept", "chance"), [("55514", "5551", 1), ("55512", "", 0.7)])
def test_between_turns_an_idle_die_or_the_same_five_are_nothing(evening, faces, kept, chance):
    evening.fill("fives")
    evening.offer(seen(faces, kept, chance=chance))
    assert (evening.shown, evening.question, evening.waiting) == (("Bo", 0, ""), None, [])


def test_a_first_throw_that_shares_three_faces_with_the_scored_dice_is_never_lost(evening):
    evening.fill("fives")
    alike = [SeenDie(5, kept=True, moved=True)] * 3
    evening.offer(Landing(Source.CAMERA, (*alike, SeenDie(3), SeenDie(4)), chance=0.8))
    assert evening.question["choices"][0]["faces"] == dice("55534")


def test_a_first_roll_may_come_in_several_goes_but_scored_dice_never_begin_a_turn():
    def landing(faces, identities, kept):
        each = zip(dice(faces), identities, strict=True)
        return Landing(
            Source.CAMERA, tuple(SeenDie(f, i in kept, identity=i) for f, i in each), number=max(identities)
        )

    evening = Evening("Ann", "Bo")
    evening.offer(landing("13455", range(1, 6), kept=()))
    evening.fill("fives")
    evening.offer(landing("13455", (1, 6, 7, 8, 9), kept=()))
    assert (evening.shown, evening.question) == (("Bo", 0, ""), None)
    evening.offer(landing("14546", range(11, 16), kept=(11, 12, 13)))
    assert (evening.shown, evening.kept) == (("Bo", 1, "14546"), "")


def test_five_thrown_after_an_outage_may_be_the_next_players():
    evening = Evening("Ann", "Bo")
    evening.camera("55236", kept="")
    evening.offer(seen("55544", kept="55", after_outage=True))
    evening.camera("12346", kept="")
    assert (evening.shown, labels(evening)) == (
        ("Ann", 2, "55544"),
        ["Yes", "Not a throw", "That was Bo's throw"],
    )


def test_dice_that_are_found_after_a_restart_are_asked_about_only_if_they_differ(evening):
    evening.offer(seen("55512", kept="55512", chance=0))
    assert (evening.question, evening.play.pending.roll_unsure) == (None, False)
    evening.offer(seen("55544", kept="55544", chance=0))
    assert evening.question["reasons"] == in_words([Doubt.UNWATCHED])


def test_dice_in_plain_view_that_the_page_does_not_show_are_named_and_one_tap_takes_them(evening):
    lying = seen("55512", kept="55")
    assert not_shown(evening.play, lying) is None
    evening.undo()
    assert not_shown(evening.play, lying) == dice("55512")
    evening.tap(taps.SetDice(dice("55512")))
    assert (evening.shown, not_shown(evening.play, lying)) == (("Ann", 1, "55512"), None)
    with pytest.raises(IllegalMove, match="already show"):
        evening.tap(taps.SetDice(dice("12555")))


def test_undoing_a_false_further_kismet_does_not_hand_the_extra_roll_to_the_next_player():
    evening = Evening("Ann", "Bo")
    for faces, box in (("66666", "kismet"), ("11234", "aces"), ("22222", "deuces")):
        evening.camera(faces, kept="")
        evening.fill(box)
    evening.camera("55236", kept="")
    evening.undo()
    evening.undo()
    evening.tap(taps.CorrectDie(4, 1))
    evening.fill("deuces")
    assert (evening.shown, evening.question["reasons"]) == (("Bo", 0, ""), in_words([Doubt.WHOSE_TURN]))


def test_undoing_a_tapped_roll_brings_its_hold_back(evening):
    evening.hold(0, 1, 2)
    evening.tap(taps.TapIn(dice("55544")))
    evening.undo()
    assert evening.play.pending.held == (0, 1, 2)


def test_only_the_cameras_roll_can_be_a_throw_behind_and_not_after_the_third(evening):
    assert awaits_a_throw(evening.play)
    evening.camera("55556", kept="555")
    assert not awaits_a_throw(evening.play)
    evening.fill("yarborough")
    evening.tap(taps.TapIn(dice("12346")))
    assert not awaits_a_throw(evening.play)


def test_keepers_out_of_view_that_the_roll_before_lacked_are_asked_about(evening):
    evening.offer(seen("134", kept="", remembered="66", number=9))
    assert (evening.shown, evening.question["reasons"]) == (("Ann", 2, "55512"), in_words([Doubt.WHICH_KEPT]))


def test_a_fourth_throw_shows_that_an_unsure_roll_of_the_same_faces_was_none(evening):
    evening.offer(seen("55512", kept="555", number=8, chance=0.6))
    assert evening.shown == ("Ann", 3, "55512")
    evening.offer(seen("55544", kept="555", number=9))
    assert (evening.shown, evening.question) == (("Ann", 3, "55544"), None)


def test_a_handful_after_the_third_roll_is_the_next_turns_even_if_a_die_lands_on_its_old_face(evening):
    evening.camera("55556", kept="555")
    handful = (*map(SeenDie, dice("1234")), SeenDie(5, kept=True, moved=True))
    evening.offer(Landing(Source.CAMERA, handful, number=9))
    assert evening.question is None
    evening.fill("yarborough")
    assert evening.shown == ("Bo", 1, "12345")


def test_a_doubtful_die_that_a_throw_overtakes_uses_up_no_roll():
    evening = Evening("Ann")
    evening.camera("55236", kept="")
    kept = (SeenDie(face, kept=True) for face in dice("5523"))
    evening.offer(Landing(Source.CAMERA, (*kept, SeenDie(1, doubt=Doubt.WEAK)), number=8))
    evening.camera("55544", kept="55")
    assert evening.shown == ("Ann", 2, "55544")


@pytest.mark.parametrize(("after_outage", "roll"), [(False, 3), (True, 2)])
def test_five_fresh_dice_after_an_outage_may_be_the_next_players(evening, after_outage, roll):
    evening.offer(seen("55522", kept="", number=9, after_outage=after_outage))
    assert evening.shown[1] == roll
    assert not after_outage or evening.question["reasons"] == in_words([Doubt.WHOSE_TURN])


@pytest.mark.parametrize(
    ("players", "throws", "may_be"),
    [
        (["Ann", "Bo"], ["", ""], True),
        (["Ann", "Bo"], ["", "1", ""], True),
        (["Ann", "Bo"], [""], False),
        (["Ann", "Bo"], ["", "", "1"], False),
        (["Ann"], ["", ""], False),
    ],
)
def test_a_turn_that_ends_on_five_fresh_dice_may_have_taken_the_next_players(players, throws, may_be):
    evening = Evening(*players)
    for faces, kept in zip(("12346", "15522", "13366"), throws, strict=False):
        evening.camera(faces, kept)
    assert (evening.shown[1], may_be_the_next_players(evening.play)) == (len(throws), may_be)

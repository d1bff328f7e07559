import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.keepers import join
from kismet_table.vision.following.follower import Activity
from kismet_table.vision.following.sighting import Motion
from tests.vision.following.script import EDGE, Script, die, row_of

FIRST = ("23556", "", True)
ROLL = TWO, THREE, FIVE, OTHER_FIVE, SIX = row_of("23556")


@pytest.fixture(params=[10, 15, 30])
def table(request):
    """After a first roll of 2-3-5-5-6, at three frame rates."""
    return Script(rate=request.param).roll(list(ROLL)).wait()


def later(table):
    assert table.throws[0] == FIRST
    return table.wait().throws[1:]


def test_a_throw_is_reported_once_and_before_a_hand_can_come():
    table = Script().roll(list(ROLL))
    rest = table.now
    assert table.wait(20).throws == [FIRST]
    assert table.times[0] - rest < 0.3


def test_the_dice_left_lying_are_the_hold(table):
    table.pick_up([TWO, THREE, SIX]).roll(row_of("145", 2))
    assert later(table) == [("14555", "55", True)]


def test_a_die_rethrown_onto_the_same_face_is_a_throw(table):
    table.pick_up([SIX]).roll([die(6, 2, 2)])
    assert later(table) == [("23556", "2355", True)]


def test_a_die_that_lands_where_another_lay_is_still_thrown(table):
    table.pick_up([TWO, SIX]).roll([replace(TWO, face=4), SIX])
    assert later(table) == [("34556", "355", True)]


def test_a_hand_that_never_leaves_the_picture_still_throws(table):
    table.take([TWO, THREE], 1.2).roll(row_of("14", 2)).reach(0.4)
    assert table.throws[1:] == [("14556", "556", True)]


def test_the_same_face_from_a_hand_that_never_left_is_asked_about(table):
    table.take([SIX], 1.2).roll([die(6, 2, 2)])
    assert later(table) == [("23556", "2355", False)]
    assert table.landings[-1].doubts == (Doubt.MAYBE_MOVED,)


def test_dice_from_under_a_cup_are_a_throw(table):
    table.pick_up([TWO, THREE, SIX]).set_down(row_of("126", 2))
    assert later(table) == [("12556", "55", True)]


def test_a_cup_lifted_slowly_keeps_no_die_that_it_showed_first(table):
    table.pick_up([TWO, THREE]).set_down([die(2, 0, 2)]).reach(0.2)
    table.dice.append(die(4, 1, 2))
    assert later(table) == [("24556", "556", True)]


def test_one_die_put_back_or_poured_onto_its_old_face_is_asked_about(table):
    table.pick_up([SIX]).set_down([die(6, 2, 2)])
    assert later(table) == [("23556", "2355", False)]


def test_a_die_turned_over_under_the_hand_is_asked_about(table):
    table.slide(SIX, die(4, 2, 2))
    assert later(table) == [("23455", "2355", False)]


def test_keepers_slid_aside_are_no_throw_and_stay_the_hold(table):
    table.slide(FIVE, die(5, 0, 3)).slide(OTHER_FIVE, die(5, 1, 3))
    table.pick_up([TWO, THREE, SIX]).roll(row_of("156", 2))
    assert later(table) == [("15556", "55", True)]


def test_tidying_all_five_is_no_throw(table):
    for old in ROLL:
        table.slide(old, replace(old, y=old.y + 9 * EDGE), seconds=1.5)
    assert later(table) == []


def test_lifting_all_five_and_laying_them_out_one_by_one_is_no_throw(table):
    table.pick_up(ROLL)
    for laid in row_of("65532", 3):
        table.set_down([laid]).reach(0.1)
    assert later(table) == []


@pytest.mark.parametrize(("arrive", "sure"), [(Script.roll, True), (Script.set_down, False)])
def test_five_dice_that_land_on_their_old_faces_are_not_dropped(table, arrive, sure):
    arrive(table.pick_up(ROLL), row_of("65532", 3))
    assert later(table) == [("23556", "", sure)]


def test_a_die_slid_in_plain_view_is_no_throw(table):
    table.dice.remove(SIX)
    for step in range(1, 30):
        moved = replace(SIX, y=SIX.y + step * EDGE / 4)
        table.show(0, [*table.dice, moved], Motion(((moved.x, moved.y),)))
    table.dice.append(moved)
    assert later(table) == []


def test_a_keeper_knocked_by_a_thrown_die_is_still_kept(table):
    table.pick_up([TWO, THREE]).reach(0.2)
    table.dice.remove(SIX)
    table.roll([replace(SIX, x=SIX.x + EDGE), *row_of("14", 1)])
    assert later(table) == [("14556", "556", True)]


@pytest.mark.parametrize("motion", [Motion(reaching=True), Motion()], ids=["passing", "resting"])
def test_a_hand_over_the_dice_is_no_throw(table, motion):
    table.reach().show(3, [TWO], motion).reach()
    assert later(table) == []


def test_a_shadow_that_changes_a_reading_is_no_throw(table):
    table.show(2, [TWO, THREE, FIVE, OTHER_FIVE, replace(SIX, face=4)], Motion(reaching=True))
    assert later(table) == []


@pytest.mark.parametrize("edges", [0.3, 1, 6])
@pytest.mark.parametrize("outlined", [False, True], ids=["on wood", "on plain felt"])
def test_a_bumped_camera_is_no_throw(table, edges, outlined):
    table.dice = [replace(old, y=old.y + edges * EDGE) for old in ROLL]
    table.show(0.2, [], Motion(tuple((d.x, d.y) for d in table.dice)) if outlined else Motion(reaching=True))
    assert later(table) == []


def test_a_hand_held_camera_does_not_keep_the_dice_from_resting():
    table, sway = Script().roll(list(ROLL)), random.Random(1)
    for _ in range(6):
        shift = sway.uniform(-0.19, 0.19) * EDGE
        table.show(0, [replace(d, x=d.x + shift) for d in ROLL], Motion(reaching=True))
    assert table.throws == [FIRST]


def test_dice_lying_there_from_the_start_are_no_throw_but_can_be_kept():
    table = Script(ROLL).reach().wait()
    assert table.throws == []
    assert table.pick_up([TWO]).roll([die(5, 0, 2)]).wait().throws == [("35556", "3556", True)]


def test_switching_the_light_on_is_no_throw():
    table = Script()
    table.picture_doubts = (Doubt.DARK,)
    table.wait()
    table.picture_doubts, table.dice = (), list(ROLL)
    assert table.reach(0.1).wait().throws == []


def test_a_handful_laid_on_an_empty_table_is_asked_about():
    handful = [replace(old, x=100 + EDGE * place) for place, old in enumerate(ROLL)]
    assert Script().set_down(handful).wait().throws == [("23556", "", False)]


def test_dice_glimpsed_in_the_hand_are_not_the_throw(table):
    table.pick_up(ROLL).show(0.7, row_of("12", 4), Motion(reaching=True)).roll(row_of("11446", 2))
    assert later(table) == [("11446", "", True)]


@pytest.mark.parametrize(("edges_away", "questions"), [(0.7, 0), (2, 1)])
def test_a_cocked_glimpse_is_a_tumble_unless_it_may_be_a_side_face(table, edges_away, questions):
    moved = die(2, 0, 3)
    table.take([TWO], 1.5)
    for side in (-1, 1):
        glimpse = replace(moved, face=4, x=moved.x + side * edges_away * EDGE, doubt=Doubt.COCKED)
        shaken = replace(moved, y=moved.y + side * 0.15 * EDGE)
        table.show(0, [*table.dice, shaken, glimpse], Motion(reaching=True))
    table.dice.append(replace(moved, y=moved.y - 0.15 * EDGE))
    assert later(table) == [("23556", "3556", False)] * questions


def test_the_throw_waits_for_a_die_that_spins_on(table):
    table.pick_up([TWO, THREE]).roll([die(1, 0, 2)]).show(1.5, table.dice, Motion(((400, 400),)))
    table.roll([die(4, 2, 2)])
    assert later(table) == [("14556", "556", True)]


def test_keepers_out_of_view_are_remembered_for_the_whole_turn(table):
    table.pick_up([FIVE, OTHER_FIVE]).wait(1).pick_up([TWO, THREE, SIX])
    one, four, five = row_of("145", 2)
    table.roll([one, four, five]).wait().pick_up([five]).wait(1).pick_up([one, four]).roll(row_of("56", 1))
    assert later(table) == [("14555", "55", True), ("55556", "555", True)]


@pytest.mark.parametrize(("arrive", "sure"), [(Script.roll, True), (Script.set_down, False)])
def test_a_die_that_lands_on_the_face_of_a_keeper_out_of_view_is_a_throw(table, arrive, sure):
    one, four, six = row_of("146", 2)
    table.pick_up([FIVE, OTHER_FIVE]).wait(1).pick_up([TWO, THREE, SIX]).roll([one, four, six]).wait()
    arrive(table.pick_up([one]), [die(5, 0, 1)])
    assert later(table)[1] == ("45556", "4556", sure)


def test_keepers_put_back_are_no_throw(table):
    table.pick_up([FIVE, OTHER_FIVE]).wait(1).pick_up([TWO, THREE, SIX]).roll(row_of("146", 2)).wait()
    table.set_down([die(5, 0, 3)]).wait().set_down([die(5, 1, 3)])
    assert later(table) == [("14556", "55", True)]


def test_keepers_swept_up_with_the_rest_are_asked_about(table):
    table.pick_up(ROLL).roll(row_of("146", 2))
    ((faces, _, sure),) = later(table)
    assert (len(faces), sure) == (5, False)


def test_keepers_that_were_only_guessed_stay_in_doubt(table):
    one, four, six = row_of("146", 2)
    table.pick_up(ROLL).roll([one, four, six]).wait().pick_up([one]).roll([die(2, 0, 1)])
    assert [sure for *_, sure in later(table)] == [False, False]


def test_a_die_glimpsed_during_one_throw_is_no_spare_in_the_next(table):
    glimpsed = die(4, 3, 3)
    table.pick_up([TWO]).show(0.3, [*table.dice, glimpsed], Motion(reaching=True)).roll([die(1, 0, 2)])
    table.wait().pick_up([SIX]).set_down([glimpsed])
    assert later(table)[1] == ("13455", "1355", True)


def test_a_die_that_rolls_off_the_table_is_not_taken_for_a_keeper(table):
    table.pick_up([FIVE, OTHER_FIVE]).roll([die(1, 0, 2)])
    assert [sure for *_, sure in later(table)] == [False]


def test_a_keeper_under_the_throwing_hand_is_kept(table):
    table.pick_up([TWO]).roll([die(1, 0, 2)]).show(2, table.dice[1:], Motion())
    assert later(table) == [("13556", "3556", True)]


def test_four_dice_are_asked_about_and_the_fifth_amends_them():
    table = Script().roll(ROLL[:4]).wait(1.5)
    assert table.throws == [("2355", "", False)]
    amended = table.set_down([SIX]).wait().landings[-1]
    assert amended.amends
    assert (join(amended).faces, join(amended).kept, join(amended).sure) == ((2, 3, 5, 5, 6), (), True)
    assert len(table.landings) == 2


def test_a_lost_die_thrown_again_later_is_a_throw_that_keeps_the_four():
    table = Script().roll(ROLL[:4]).wait(5).roll([SIX]).wait()
    assert table.throws == [("2355", "", False), ("23556", "2355", True)]


def test_six_dice_are_asked_about_with_the_five_that_were_thrown():
    table = Script([die(1, 0, 4)]).roll(list(ROLL)).wait()
    assert table.throws == [("23556", "", False)]
    assert table.landings[0].doubts == (Doubt.TOO_MANY,)


def test_a_spare_die_is_asked_about_once_and_never_taken_for_a_keeper():
    table = Script([die(1, 0, 4)]).roll(list(ROLL)).wait()
    table.pick_up([SIX]).wait(1).pick_up([TWO, THREE]).roll(row_of("44", 2)).wait()
    assert table.throws[1] == ("44556", "556", True)


def test_a_spare_die_that_could_be_a_keeper_is_asked_about():
    table = Script([*ROLL, die(1, 0, 4)]).pick_up([SIX]).wait(1).pick_up([TWO, THREE])
    assert not table.roll(row_of("44", 2)).wait().throws[0][2]


def test_a_slid_die_that_reads_poorly_keeps_the_face_it_had(table):
    table.slide(SIX, die(4, 0, 3, Doubt.WEAK, runner_up=6)).wait().pick_up([TWO]).roll([die(1, 2, 2)])
    assert later(table) == [("13556", "3556", True)]


def test_a_side_face_read_as_a_die_does_not_replace_a_keeper_under_the_hand(table):
    table.take([TWO]).set_down([die(5, 0, 4, Doubt.COCKED)]).reach(1).set_down([die(2, 0, 3)]).wait()
    table.pick_up([SIX]).roll([die(1, 2, 2)])
    assert later(table) == [("12355", "2355", True)]


def test_a_hand_that_pauses_on_a_die_and_then_slides_it_raises_no_question(table):
    table.take([SIX]).show(2, table.dice, Motion(), covered=True).set_down([die(6, 0, 3)])
    assert later(table) == []


def test_a_throw_whose_tumble_was_missed_is_not_dropped_for_a_spare():
    assert Script([die(1, 0, 4)]).set_down(list(ROLL)).wait().throws == [("23556", "", False)]


def test_a_spare_die_set_down_is_no_throw(table):
    assert later(table.set_down([die(1, 0, 4)])) == []


def test_a_sweet_that_looks_a_little_like_a_die_is_left_out():
    assert Script([die(1, 0, 4, Doubt.WEAK)]).roll(list(ROLL)).wait().throws == [FIRST]


def test_a_cocked_die_is_asked_about_and_its_rethrow_keeps_the_rest():
    cocked = replace(SIX, doubt=Doubt.COCKED)
    table = Script().roll([*ROLL[:4], cocked]).wait()
    assert join(table.landings[0]).doubts == (Doubt.COCKED,)
    table.take([cocked], 1.2).roll([die(1, 2, 2)]).wait()
    assert table.throws[1:] == [("12355", "2355", True)]


def test_a_cocked_die_that_falls_flat_amends_the_throw():
    cocked = replace(SIX, doubt=Doubt.COCKED)
    table = Script().roll([*ROLL[:4], cocked]).wait()
    table.take([cocked], 0.1).roll([replace(SIX, face=4, x=SIX.x + EDGE)], 0.2).wait()
    assert [landing.amends for landing in table.landings] == [False, True]
    assert (join(table.landings[1]).faces, join(table.landings[1]).kept) == ((2, 3, 4, 5, 5), ())


def test_a_doubt_that_leaves_with_the_hand_is_never_asked():
    covered = replace(SIX, face=4, doubt=Doubt.COVERED)
    table = Script().roll([*ROLL[:4], covered]).reach(0.4)
    table.reread(covered, face=6, doubt=None)
    assert table.wait().throws == [FIRST]


def test_a_doubt_that_outlasts_the_hand_is_asked_before_the_dice_are_picked_up():
    table = Script().roll([*ROLL[:4], replace(SIX, doubt=Doubt.WEAK)]).wait(0.3).reach(0.2)
    assert table.throws == [("23556", "", False)]


def test_six_dice_thrown_are_one_question():
    assert [sure for *_, sure in Script().roll(row_of("123456")).wait(9).throws] == [False]


@pytest.mark.parametrize("there_before", [True, False])
def test_an_unreadable_thing_that_came_with_the_throw_is_not_taken_for_a_keeper(table, there_before):
    table.picture_doubts = (Doubt.STRAY,) * there_before
    table.pick_up([SIX]).wait(1).pick_up([TWO, THREE, FIVE, OTHER_FIVE]).roll(row_of("1144", 2))
    table.picture_doubts = (Doubt.STRAY,)
    assert later(table) == [("11446", "6", there_before)]


def test_a_doubtful_throw_is_not_lost_when_the_dice_are_snatched():
    dice = [*ROLL[:4], replace(SIX, doubt=Doubt.WEAK)]
    table = Script().roll(list(dice)).reach(0.4)
    assert table.throws == []
    assert table.take(dice, 0.2).throws == [("23556", "", False)]


def test_a_reading_that_wavers_is_unsure_and_names_the_other_face():
    table = Script().roll(list(ROLL))
    for face in [6, 4] * 12:
        table.show(0, [*ROLL[:4], replace(SIX, face=face)], Motion())
    (doubted,) = [die for die in table.landings[0].dice if die.doubt]
    assert {doubted.face, doubted.runner_up} == {4, 6}


def test_it_says_what_it_is_doing():
    table = Script()
    assert table.follower.activity is Activity.WAITING
    assert table.roll(ROLL[:4]).follower.activity is Activity.MOVING
    assert table.wait(0.4).follower.activity is Activity.READING
    assert table.wait().follower.activity is Activity.WAITING


@settings(max_examples=40)
@given(st.randoms(use_true_random=False))
def test_any_orderly_game_is_followed_exactly(rng):
    table, expected = Script(), []
    for number in range(8):
        thrown = rng.sample(table.dice, rng.randint(1, 5)) if table.dice else []
        if rng.random() < 0.3:
            table.reach(hiding=table.dice).wait(0.3)
        kept = sorted(d.face for d in table.pick_up(thrown).dice)
        table.roll([die(rng.randint(1, 6), column, number) for column in range(5 - len(kept))]).wait(0.4)
        faces = sorted(d.face for d in table.dice)
        expected.append(("".join(map(str, faces)), "".join(map(str, kept)), True))
    assert table.throws == expected


@settings(max_examples=40)
@given(st.randoms(use_true_random=False))
def test_nonsense_never_crashes_it_or_gives_a_sure_throw_of_other_than_five(rng):
    table = Script()
    for _ in range(25):
        places = rng.sample(range(9), rng.randint(0, 7))
        dice = [die(rng.randint(1, 2), place, 0, rng.choice([None, None, Doubt.WEAK])) for place in places]
        rolling = tuple((d.x, d.y) for d in dice if rng.random() < 0.2)
        table.show(rng.choice([0.1, 0.3, 1]), dice, Motion(rolling, rng.random() < 0.3))
    assert all(len(faces) == 5 for faces, _, sure in table.throws if sure)

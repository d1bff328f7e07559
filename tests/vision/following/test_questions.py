"""When the follower asks, what closes a question, and what it never takes for sure."""

from dataclasses import replace

import pytest

from kismet_table.engine.game.dice import color_of
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.keepers import join
from kismet_table.engine.game.landing import Turn
from kismet_table.engine.game.throw import Source, Throw
from kismet_table.vision.following.follower import Activity, Follower
from kismet_table.vision.following.sighting import Sighting
from kismet_table.vision.reading import Die
from tests.vision.following.films import FIRST, ROLL, SIDE, TABLE, landings, later, reread, throws
from training.play.film import Film
from training.play.stand_in import StandIn


def test_dice_that_are_lifted_and_laid_out_again_are_never_a_roll(film):
    film.pick_up(ROLL, sweeping=True)
    film.set_down(film.in_hand)
    assert not any(sure for *_, sure in later(film))


def test_a_die_dropped_onto_its_old_face_from_a_lingering_fist_is_asked_about(film):
    film.pick_up([6])
    film.move((2, 0), fist=1)
    film.wait(0.5)
    film.drop([6])
    assert later(film) == [("23556", "2355", False)]


@pytest.mark.parametrize(("mishap", "doubt"), [("runaway", Doubt.TOO_FEW), ("cocked", Doubt.COCKED)])
def test_a_die_thrown_again_closes_the_question_and_makes_one_roll(film, mishap, doubt):
    film.pick_up([2, 3, 6], sweeping=True)
    film.throw([1, 4, 4], how=mishap)
    _, question, *_, mended = (landing for _, landing in landings(film))
    assert (doubt in join(question).doubts, mended.amends) == (True, True)
    assert later(film) == [("14455", "55", True)]


def test_taking_up_a_cocked_die_does_not_make_a_keeper_of_one_that_left_early(film):
    film.set_aside([5])
    film.in_hand, film.aside = film.aside, []
    film.pick_up([2, 3, 6], sweeping=True)
    film.throw([1, 4, 4, 6], how="cocked")
    assert [faces for faces, _, sure in later(film) if sure] == ["14456"]


def test_dice_that_may_still_lie_under_a_hand_are_not_taken_for_thrown(film):
    film.set_aside([5, 5])
    six = next(die for die in list(StandIn(film).sightings())[-1].dice if die.face == 6)
    covered = film.now
    film.pick_up([2, 3], sweeping=True)
    film.throw([1, 4, 4])  # a keeper was taken back, and the six was kept

    def hidden(seen):
        hands = seen.hands.copy()
        hands[seen.grid.around(six, 0.6)] = True
        dice = tuple(die for die in seen.dice if die.face != 6)
        return replace(seen, dice=dice, hands=hands) if seen.time > covered + 0.5 else seen

    assert [sure for *_, sure in later(film, change=hidden)] == [False]


def test_keepers_out_of_view_are_remembered_and_may_be_put_back(film):
    film.set_aside([5, 5])
    film.pick_up([2, 3, 6])
    film.throw([1, 4, 5])
    film.set_aside([5])
    film.pick_up([1, 4])
    film.throw([5, 6], rest=1)
    film.set_down(film.aside)
    assert later(film) == [("14555", "55", True), ("55556", "555", True)]


def test_keepers_swept_up_with_the_rest_are_asked_about_unless_they_were_tapped(film):
    film.pick_up(ROLL, sweeping=True)
    film.throw([1, 4, 6])
    assert [sure for *_, sure in later(film)] == [False]
    tapped = Turn(True, roll=1, faces=tuple(ROLL), held=(5, 5))
    _, (_, landing) = landings(film, turn=lambda _: tapped)
    throw = join(landing, tapped.faces, tapped.held)
    assert (throw.faces, throw.sure) == ((1, 4, 5, 5, 6), True)


def test_keepers_that_are_put_back_close_the_question_of_which_they_were(film):
    film.pick_up(ROLL, sweeping=True)
    keepers = [die for die in film.in_hand if die.face == 5]
    film.in_hand = [die for die in film.in_hand if die not in keepers]
    film.throw([1, 4, 4], rest=2)
    film.set_down(keepers, SIDE)
    assert not join(landings(film)[1][1]).sure
    assert later(film) == [("14455", "55", True)]


def test_the_keepers_out_of_view_are_those_that_the_players_confirmed(film):
    film.pick_up(ROLL, sweeping=True)
    film.throw([1, 4, 4], rest=2)
    answered = film.now
    film.pick_up([1])
    film.throw([4])
    confirmed = Turn(True, roll=2, faces=(1, 2, 3, 4, 4))
    *_, (_, landing) = landings(film, turn=lambda time: confirmed if time > answered else Turn(True, roll=1))
    throw = join(landing, confirmed.faces)
    assert (throw.faces, throw.sure) == ((2, 3, 4, 4, 4), True)


def test_a_keeper_knocked_onto_another_face_is_asked_about(film):
    film.pick_up([2, 3], sweeping=True)
    film.throw([1, 1])
    knocked = film.throws[1].rest - 0.3

    def tipped(seen):
        dice = (replace(d, face=4, x=d.x + d.size) if d.face == 6 else d for d in seen.dice)
        return replace(seen, dice=tuple(dice)) if seen.time > knocked else seen

    *_, (_, landing) = landings(film, change=tipped)
    throw = join(landing, tuple(ROLL))
    assert throw.faces == (1, 1, 4, 5, 5)
    assert not throw.sure or throw.kept == (5, 5)


def test_a_cocked_die_that_lands_where_another_lay_is_not_taken_for_it(film):
    six, left = film.lying[-1].cube, film.now
    film.pick_up([2, 6], sweeping=True)
    film.throw([1, 4])
    film.lying[-1].legs[-1] = replace(film.lying[-1].legs[-1], cube=replace(six, face=4, tip=0.6))
    unseen = lambda seen: replace(seen, hands=seen.hands & (seen.time < left))  # noqa: E731
    assert [(faces, sure) for faces, _, sure in later(film, change=unseen)] == [("13455", False)]


def test_a_die_that_is_first_glimpsed_where_another_was_hidden_is_not_taken_for_it(film):
    now = film.now

    def shaken(seen):
        if seen.time < now:
            return seen
        doubt = Doubt.COCKED if seen.time < now + 2.3 else None
        dice = tuple(replace(die, face=1, doubt=doubt) for die in seen.dice) if seen.time > now + 2 else ()
        return replace(seen, dice=dice, hands=seen.hands | (seen.time < now + 2.4), moving=True)

    film.wait(2)
    assert [faces for faces, *_ in later(film, change=shaken)] == ["11111"]


def test_a_keeper_that_changed_its_face_is_asked_about_with_the_next_throw(film):
    film.slide(ROLL, SIDE, together=True, tipping=True)
    film.wait(1.2)
    film.pick_up([next(die for die, face in zip(film.lying, ROLL, strict=True) if die.face == face)])
    film.throw([4])
    assert [sure for *_, sure in later(film)] == [False]


def test_new_faces_are_never_passed_over_however_quickly_they_come(film):
    now = film.now

    def swap(seen):
        if now <= seen.time < now + 0.5:
            return replace(seen, dice=(), hands=~seen.hands, moving=True)
        dice = tuple(replace(die, face=1) if die.face == 5 else die for die in seen.dice)
        return replace(seen, dice=dice) if seen.time > now else seen

    assert [faces for faces, *_ in later(film, change=swap)] == ["11236"]


def test_a_tray_lifted_and_shaken_is_a_throw():
    film = Film(1, TABLE, tray=True)
    film.throw(ROLL, rest=1)
    film.shake_tray()
    assert later(film) == [("".join(map(str, film.throws[1].faces)), "", True)]


def test_six_dice_thrown_are_one_question():
    film = Film(1, TABLE)
    film.throw([1, 2, 3, 4, 5, 6])
    ((_, landing),) = landings(film)
    assert (len(landing.dice), Doubt.TOO_MANY in landing.doubts) == (5, True)


def test_a_sixth_die_that_shows_late_recalls_the_throw():
    film = Film(1, TABLE)
    film.throw([1, 2, 3, 4, 5, 6])
    shown = film.throws[0].rest + 1

    def overlooked(seen):
        return replace(seen, dice=tuple(die for die in seen.dice if die.face < 6 or seen.time > shown))

    (_, first), (_, second) = landings(film, change=overlooked)
    assert (join(first).sure, second.recalls, second.doubts) == (True, True, (Doubt.TOO_MANY,))


def test_something_die_like_that_cannot_be_read_is_asked_about_if_it_stays(film):
    rest = film.throws[0].rest
    assert throws(film, change=lambda seen: replace(seen, stray=seen.time < rest + 0.3)) == [FIRST]
    assert throws(film, change=lambda seen: replace(seen, stray=True)) == [("23556", "", False)]


def test_one_die_beside_a_shadow_that_passes_for_a_hand_holds_nothing_up():
    film = Film(1, TABLE)
    film.drop(ROLL)

    def shaded(seen):
        hands = seen.hands.copy()
        for die in seen.dice[:1]:
            hands[seen.grid.around(die, 1)] = True
        return replace(seen, hands=hands, dice=tuple(replace(die, confidence=0.85) for die in seen.dice))

    ((time, landing),) = landings(film, change=shaded)
    assert (join(landing).sure, time - film.throws[0].rest < 1) == (True, True)


def test_the_dice_printed_on_a_score_card_are_not_of_the_set(film):
    card = tuple(Die(face, color_of(face), 620, 12 * face, 10, 0.99, 1, Doubt.SMALL) for face in (3, 4, 5))
    assert throws(film, change=lambda seen: replace(seen, dice=seen.dice + card)) == [FIRST]


def test_dice_held_still_in_a_hand_are_never_a_sure_throw():
    film = Film(1, TABLE)
    film.drop(ROLL)
    assert throws(film, change=lambda seen: replace(seen, hands=seen.hands | True)) == [("23556", "", False)]


def test_a_spare_die_is_asked_about_once_and_never_taken_for_a_keeper():
    film = Film(2, TABLE)
    film.lay_spare()
    film.throw(ROLL, rest=1.5)
    film.set_aside([5, 5])
    film.pick_up([2, 3, 6], sweeping=True)
    film.throw([1, 4, 4])
    assert throws(film) == [("23556", "", False), ("14455", "55", True)]


def test_a_doubt_is_asked_about_only_if_it_lasts(film):
    rest = film.throws[0].rest
    assert [
        each.amends for _, each in landings(film, change=reread(6, (0, rest + 0.4), doubt=Doubt.WEAK))
    ] == [False]
    assert throws(film, change=reread(6, doubt=Doubt.WEAK)) == [("23556", "", False)]
    assert throws(film, change=reread(6, (0, rest + 2), doubt=Doubt.WEAK)) == [FIRST]


def test_a_doubtful_throw_is_not_lost_when_the_dice_are_snatched():
    film = Film(1, TABLE)
    film.throw(ROLL, rest=0.2)
    film.pick_up(ROLL, sweeping=True)
    assert throws(film, change=reread(6, doubt=Doubt.WEAK)) == [("23556", "", False)]


def test_a_doubtful_die_is_not_silently_given_the_face_of_one_that_left(film):
    moved = film.now
    film.slide([6], SIDE)
    film.wait(3)
    film.pick_up([2, 3, 5, 5], sweeping=True)
    film.throw([1, 1, 2, 2])
    misread = reread(6, (moved + 0.3, 99), face=4, runner_up=6, doubt=Doubt.WEAK)
    assert [sure for *_, sure in later(film, change=misread)] == [False]


def test_a_shadow_that_changes_a_reading_is_no_throw(film):
    assert later(film, change=reread(6, (film.now, film.now + 1), face=4)) == []


def test_a_dismissed_question_is_not_amended(film):
    film.pick_up([2, 3, 6], sweeping=True)
    film.throw([1, 4, 4], how="runaway")
    asked_at, asked = landings(film)[1][0], Throw((), Source.CAMERA)

    def turn(time):
        return Turn(True, roll=1, faces=tuple(ROLL), asked=asked if 0 < time - asked_at < 0.3 else None)

    assert not any(landing.amends for _, landing in landings(film, turn=turn))


def test_dice_that_lie_there_when_the_light_comes_on_are_no_throw_but_can_be_kept(film):
    lit = film.now
    film.wait(1)
    film.pick_up([2])
    film.throw([5])
    dark = lambda seen: seen if seen.time > lit else Sighting(seen.time, blind=True)  # noqa: E731
    assert throws(film, change=dark) == [("35556", "3556", True)]


def test_the_throw_being_weighed_is_reported_when_the_frames_end():
    film, follower = Film(1, TABLE), Follower()
    film.throw([2, 3, 6], rest=0.3)
    activities = [follower.observe(seen) or follower.activity for seen in StandIn(film).sightings()]
    assert (Activity.MOVING in activities, activities[-1]) == (True, Activity.READING)
    assert (join(follower.finish().landing).faces, follower.finish()) == ((2, 3, 6), None)

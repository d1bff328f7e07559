"""Scripted play, seen by the sighter's stand-in: no pixels and no reader."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kismet_table.engine.game.dice import color_of
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.keepers import join
from kismet_table.engine.game.landing import Turn
from kismet_table.engine.game.throw import Source, Throw
from kismet_table.vision.following.follower import Activity, Follower
from kismet_table.vision.following.sighting import Grid, Sighting
from kismet_table.vision.reading import Die
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import View
from training.play.film import Film
from training.play.lens import Lens
from training.play.replay import Page, Score, imagined
from training.play.stand_in import StandIn

TABLE = Tabletop(View(640, 360, edge=28, tilt=0.2), np.empty(0))
ROLL = [2, 3, 5, 5, 6]
FIRST = ("23556", "", True)
SIDE = (-7, 0)


@pytest.fixture(params=[8, 30])
def film(request):
    """After a first roll of 2-3-5-5-6, at a low and a high frame rate."""
    film = Film(1, TABLE, Lens(rate=request.param))
    film.throw(ROLL, rest=1)
    return film


def landings(film, turn=lambda time: Turn(), change=lambda seen: seen):
    film.wait(3)
    follower = Follower()
    reports = [
        (seen.time, follower.observe(change(seen), turn(seen.time))) for seen in StandIn(film).sightings()
    ]
    return [(time, report.landing) for time, report in reports if report]


def throws(film, **how):
    """Each as (faces, kept, sure), as it stands after any amendment."""
    shown = []
    for _, landing in landings(film, **how):
        shown[len(shown) - landing.amends :] = [join(landing)] * bool(landing.dice)
    return [("".join(map(str, t.faces)), "".join(map(str, t.kept)), t.sure) for t in shown]


def later(film, **how):
    first, *rest = throws(film, **how)
    assert first == FIRST
    return rest


def reread(shown, during=(0, 99), **changes):
    def change(seen):
        dice = (replace(die, **changes) if die.face == shown else die for die in seen.dice)
        return replace(seen, dice=tuple(dice)) if during[0] <= seen.time < during[1] else seen

    return change


def test_a_throw_is_reported_once_and_before_a_hand_can_come(film):
    ((time, landing),) = landings(film)
    assert (landing.faces, time - film.throws[0].rest < 0.3) == (tuple(ROLL), True)


@pytest.mark.parametrize("cup", [False, True], ids=["a low fist", "a cup"])
def test_the_first_throw_of_the_evening_needs_no_tumble(cup):
    film = Film(1, TABLE)
    film.drop(ROLL, cup=cup)
    assert throws(film) == [FIRST]


@pytest.mark.parametrize(
    "throw",
    [Film.throw, Film.drop, lambda *a: Film.drop(*a, cup=True)],
    ids=["rolled", "dropped", "from a cup"],
)
@pytest.mark.parametrize(
    "keep",
    [lambda *_: None, lambda film, faces: film.slide(faces, SIDE), Film.set_aside],
    ids=["left lying", "dragged", "lifted out"],
)
def test_the_hold_and_the_throw_however_they_are_made(film, keep, throw):
    keep(film, [5, 5])
    film.pick_up([2, 3, 6], sweeping=True)
    throw(film, [1, 4, 4])
    assert later(film) == [("14455", "55", True)]


def test_keepers_put_aside_and_the_rest_taken_at_once(film):
    film.slide([5, 5], SIDE, together=True)
    film.pick_up([2, 3, 6], sweeping=True, leaving=False)
    film.throw([1, 4, 4])
    assert later(film) == [("14455", "55", True)]


def test_keepers_carried_to_the_side(film):
    film.pick_up([5, 5], leaving=False)
    film.set_down(film.in_hand, SIDE)
    film.pick_up([2, 3, 6], sweeping=True)
    film.throw([1, 4, 4])
    assert later(film) == [("14455", "55", True)]


def test_one_hand_moves_the_keepers_while_the_other_takes_the_rest(film):
    thrower, start, film.arm = film.arm, film.now, film.seat(math.pi)
    film.slide([5, 5], SIDE, together=True)
    film.arm, film.now = thrower, start + 0.4
    film.pick_up([2, 3, 6], sweeping=True)
    film.throw([1, 4, 4])
    assert later(film) == [("14455", "55", True)]


def test_a_childs_hand_that_never_leaves_the_picture(film):
    film.arm = film.seat(0.3, size=0.7, stays=True)
    film.set_aside([5, 5], sweeping=True)
    film.pick_up([2, 3, 6], sweeping=True)
    film.throw([1, 4, 4])
    assert later(film) == [("14455", "55", True)]


@pytest.mark.parametrize("how", ["snatch", "in two goes", "pour"])
def test_other_ways_to_roll_the_dice(film, how):
    film.pick_up([2, 3, 6], sweeping=True, leaving=False)
    film.throw([1, 4, 4], how=how)
    assert later(film) == [("14455", "55", True)]


def test_dice_thrown_with_no_hand_in_sight_within_a_second(film):
    film.pace = 0.3
    film.pick_up([2, 3, 6], sweeping=True, leaving=False)
    film.throw([1, 4, 4], how="snatch")
    unseen = lambda seen: replace(seen, hands=seen.hands & False)  # noqa: E731
    assert later(film, change=unseen) == [("14455", "55", True)]


def test_the_next_player_throws_before_the_box_is_tapped(film):
    film.pick_up(ROLL, sweeping=True)
    film.throw([1, 1, 2, 4, 6])
    assert later(film, turn=lambda _: Turn(True, roll=3, faces=())) == [("11246", "", True)]


def test_a_die_under_a_lingering_hand_counts_once_it_is_seen(film):
    film.pick_up([6])
    film.drop([4])
    rest = film.throws[1].rest
    half_seen = reread(4, (0, rest + 1.5), face=2, doubt=Doubt.COVERED)
    assert later(film, change=half_seen) == [("23455", "2355", True)]


@pytest.mark.parametrize("degrees", [0, 35, 65])
@pytest.mark.parametrize("rate", [5, 30])
def test_a_turn_from_any_view_at_any_frame_rate(degrees, rate):
    view = View(640, 360, edge=28, tilt=math.radians(degrees))
    film = Film(1, Tabletop(view, np.empty(0)), Lens(rate=rate))
    film.throw(ROLL, rest=1)
    film.pick_up([2, 3, 6], sweeping=True)
    film.throw([1, 4, 4])
    assert later(film) == [("14455", "55", True)]


def test_a_die_that_tumbles_onto_its_old_face_is_a_throw():
    film = Film(2, TABLE)
    film.throw(ROLL, rest=1)
    film.pick_up([6])
    film.throw([6])
    assert later(film) == [("23556", "2355", True)]


def test_dice_shown_in_an_open_palm_are_never_the_roll(film):
    film.pick_up([2, 3, 6], sweeping=True)
    film.throw([1, 4, 4], how="palm")
    assert [faces for faces, _, sure in later(film) if sure] in ([], ["14455"])
    assert later(film)[-1][0] == "14455"


def look_at_a_die(film):
    film.pick_up([6])
    film.set_down(film.in_hand)


NO_THROWS = {
    "pushed on, and one tips": lambda film: film.slide(ROLL, SIDE, together=True, tipping=True),
    "tidied": lambda film: film.slide(ROLL, SIDE),
    "looked at": look_at_a_die,
    "flicked": lambda film: film.flick([6]),
    "counted": Film.count,
    "a resting hand": lambda film: film.hover(5),
    "a knocked camera": lambda film: film.knock(40, -25),
}


@pytest.mark.parametrize("handle", NO_THROWS.values(), ids=NO_THROWS)
def test_handling_the_dice_is_no_throw_and_no_question(film, handle):
    handle(film)
    assert len(landings(film)) == 1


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


def test_untidy_evenings_that_the_weights_never_saw():
    score = Score()
    for seed in range(2_000_000, 2_000_004):
        (played, sightings), follower = imagined(seed), Follower()
        page = Page(played, playing=seed % 2 == 0)
        for seen in sightings:
            if report := follower.observe(seen, page.turn(seen.time)):
                page.offer(report.landing, seen.time)
        score.add(page)
    assert score.counts["hands-free"] >= 0.75 * score.counts["throws"], score.faults


@settings(max_examples=15)
@given(st.integers(0, 10**6))
def test_nonsense_never_crashes_it_or_gives_a_sure_throw_of_other_than_five(seed):
    rng, follower, time, asked = random.Random(seed), Follower(), 0.0, False
    for _ in range(25):
        faces = {place: rng.randint(1, 2) for place in rng.sample(range(9), rng.randint(0, 9))}
        doubts = [None, None, None, Doubt.WEAK, Doubt.COCKED]
        dice = tuple(
            Die(f, color_of(f), 90 * p + 40, 40, 40, 0.9, 3, rng.choice(doubts)) for p, f in faces.items()
        )
        hands, rolling = (np.full((2, 20), rng.random() < 0.3) for _ in range(2))
        for _ in range(rng.choice([1, 2, 5])):
            time += 0.2
            if report := follower.observe(Sighting(time, dice, Grid(40), hands, rolling, bool(hands.any()))):
                throw = join(report.landing)
                assert len(throw.faces) == 5 or not throw.sure
                assert asked or not report.landing.amends
                asked = not throw.sure

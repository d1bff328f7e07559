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
from kismet_table.vision.following.follower import Follower
from kismet_table.vision.following.sighting import Grid, Sighting
from kismet_table.vision.reading import Die
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import View
from tests.vision.following.films import FIRST, ROLL, SIDE, TABLE, landings, later, reread, throws
from training.play.film import Film
from training.play.lens import Lens
from training.play.replay import Page, Score, imagined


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


def test_dice_that_hide_the_small_palm_that_shows_them_are_not_the_roll():
    film = Film(1, TABLE)
    film.wait(1.5)
    film.throw(ROLL)
    shown = tuple(
        Die(f, color_of(f), 300 + 35 * (f % 3), 290 + 35 * (f // 3), 30, 1.0, 6) for f in range(1, 6)
    )

    def palm(seen):
        if 0.7 < seen.time < 1:
            return replace(seen, hands=~seen.hands, moving=True)
        return replace(seen, dice=shown) if 1 <= seen.time < 1.4 else seen

    assert [faces for faces, _, sure in throws(film, change=palm) if sure] == ["23556"]


def test_a_throw_while_the_picture_stalls_is_one_roll(film):
    film.pick_up([2, 3, 6], sweeping=True)
    film.throw([1, 4, 4])
    true = film.throws[1]

    def stalled(seen):
        if not true.release < seen.time < true.rest + 0.1:
            return seen
        keepers = tuple(die for die in seen.dice if die.face == 5)
        return replace(seen, dice=keepers, rolling=seen.rolling & False, moving=False, stalled=True)

    assert later(film, change=stalled) == [("14455", "55", True)]


def test_a_phantom_by_a_resting_hand_does_not_hold_up_a_throw(film):
    film.pick_up([6])
    film.drop([4])
    phantom, rest = Die(2, color_of(2), 600, 40, 28, 0.4, 3, Doubt.COVERED), film.throws[1].rest

    def haunted(seen):
        hands = seen.hands.copy()
        hands[seen.grid.around(phantom, 1.5)] = True
        dice = (replace(die, confidence=0.97) if die.face == 4 else die for die in seen.dice)
        return replace(seen, dice=(*dice, phantom), hands=hands) if seen.time > rest - 0.5 else seen

    *_, (time, landing) = landings(film, change=haunted)
    assert (join(landing).sure, time - rest < 1) == (True, True)


def test_a_glimpse_of_a_phantom_is_not_asked_about_once_a_hand_covers_it(film):
    film.set_aside([5, 5, 6])
    film.pick_up([2, 3], sweeping=True)
    film.wait(1)
    phantom, now = Die(2, color_of(2), 600, 40, 28, 0.45, 3, Doubt.BLURRED), film.now

    def haunted(seen):
        if now < seen.time < now + 0.4:
            return replace(seen, dice=(*seen.dice, phantom))
        hands = seen.hands.copy()
        hands[seen.grid.around(phantom, 1.5)] = seen.time > now - 1.6
        return replace(seen, hands=hands)

    assert len(landings(film, change=haunted)) == 1


def look_at_a_die(film):
    film.pick_up([6])
    film.set_down(film.in_hand)


NO_THROWS = {
    "pushed on, and one tips": lambda film: film.slide(ROLL, SIDE, together=True, tipping=True),
    "some pushed on, and one tips": lambda film: film.slide([2, 3, 6], SIDE, together=True, tipping=True),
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

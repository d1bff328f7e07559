"""Filmed habits, through the real reader, the fitted weights and the game's laws."""

import math

import pytest

from kismet_table.scorekeeper.playing import taps
from tests.vision.following.films import ROLL, SIDE, after_a_roll, played, table
from training.play.evenings import filmed
from training.play.film import Film
from training.play.lens import Lens, Outage
from training.play.replay import turns_of


def left_lying(film):
    film.pick_up([2, 3, 6], sweeping=True)


def dragged(film):
    film.slide([5, 5], SIDE, together=True)
    film.pick_up([2, 3, 6], sweeping=True, leaving=False)


def lifted_out(film):
    film.pick_up([5, 5], leaving=False)
    film.put_away(film.in_hand)
    film.pick_up([2, 3, 6], sweeping=True)


def set_down_from_a_handful(film):
    film.pick_up(ROLL, sweeping=True, leaving=False)
    film.set_down([die for die in film.in_hand if die.face == 5], SIDE)


def with_two_hands(film):
    thrower, start, film.arm = film.arm, film.now, film.seat(math.pi)
    film.slide([5, 5], SIDE, together=True)
    film.withdraw()
    film.arm, film.now = thrower, start + 0.4
    film.pick_up([2, 3, 6], sweeping=True)


@pytest.mark.parametrize(
    ("keep", "how"),
    [
        (left_lying, "palm"),
        (left_lying, "runaway"),
        (left_lying, "cocked"),
        (dragged, "snatch"),
        (lifted_out, "roll"),
        (lifted_out, "cup"),
        (set_down_from_a_handful, "drop"),
        (with_two_hands, "pour"),
    ],
)
def test_the_hold_and_the_throw_however_they_are_made(keep, how):
    film = after_a_roll()
    keep(film)
    film.throw([1, 4, 4], how=how)
    evening = played(film)
    assert (evening.sorted, evening.kept, evening.question) == (("Ann", 2, "14455"), "55", None)
    assert not evening.asked or how in ("runaway", "cocked")
    assert len(evening.play.pending.remembered) == 2 * (keep is lifted_out)


def test_dice_thrown_one_at_a_time_are_one_roll_and_raise_no_question():
    film = after_a_roll()
    film.pick_up([2, 3, 6], sweeping=True)
    for face in (1, 4, 4):
        film.toss(film.in_hand[:1], [face], "roll")
        film.wait(1.2)
    evening = played(film)
    assert (evening.sorted, evening.asked, evening.waiting) == (("Ann", 2, "14455"), [], [])


@pytest.mark.parametrize("how", ["drop", "cup"])
def test_the_first_throw_of_the_evening_needs_no_tumble(how):
    film = Film(1, table(), Lens(rate=10))
    film.throw(ROLL, how=how)
    assert played(film).sorted == ("Ann", 1, "23556")


def test_a_tray_that_is_shaken_is_a_throw():
    film = after_a_roll(tray=True)
    film.shake_tray()
    film.land(0.5)
    assert played(film).sorted == ("Ann", 2, "".join(map(str, film.throws[1].faces)))


def test_handling_the_dice_is_no_throw_and_no_question():
    film = after_a_roll()
    film.slide([2, 3], SIDE)
    film.point_at([6])
    film.hover(1)
    film.knock(30, -20)
    film.change_lens(film.now)
    evening = played(film)
    assert (evening.sorted, evening.asked, evening.waiting) == (("Ann", 1, "23556"), [], [])


def test_a_die_rolled_idly_between_turns_is_nothing():
    film = after_a_roll()
    scored = film.now
    film.pick_up([6])
    film.throw([1])
    film.pick_up(film.lying, sweeping=True)
    film.throw([1, 2, 2, 4, 4])
    evening = played(film, [(scored, lambda evening: evening.fill("fives"))])
    assert (evening.sorted, evening.asked) == (("Bo", 1, "12244"), [])


def test_after_a_missed_throw_the_dice_in_view_are_the_dice_on_the_page():
    film = after_a_roll()
    lost = film.now
    film.pick_up([2, 3, 6], sweeping=True)
    film.throw([4, 4, 6])
    film.outages.append(Outage(lost, film.now, restart=False))
    film.wait(0.3)
    film.pick_up([6])
    film.throw([4])
    evening = played(film)
    assert (evening.sorted, evening.question) == (("Ann", 3, "44455"), None)


def test_keepers_swept_away_with_the_rest_are_never_guessed_unless_they_were_tapped():
    film = after_a_roll()
    tapped = film.now
    film.pick_up(ROLL, sweeping=True)
    film.put_away([die for die in film.in_hand if die.face == 5])
    film.throw([1, 4, 4], rest=3)
    evening = played(film)
    assert (evening.sorted, evening.question["kind"]) == (("Ann", 1, "23556"), "unsure")
    assert played(film, [(tapped, lambda evening: evening.hold(2, 3))]).sorted == ("Ann", 2, "14455")


def test_a_correction_stays_with_its_die_when_that_is_moved_and_kept():
    film = after_a_roll()
    corrected = film.now
    film.slide([6], SIDE)
    film.pick_up([2, 3], sweeping=True)
    film.throw([1, 6])
    evening = played(film, [(corrected, lambda evening: evening.tap(taps.CorrectDie(4, 4)))])
    assert evening.sorted == ("Ann", 2, "14556")


def test_a_spare_die_is_asked_about_and_never_taken_for_a_keeper():
    film = Film(2, table(), Lens(rate=10))
    film.lay_spare()
    film.throw(ROLL, rest=1.2)
    answered = film.now
    film.pick_up([2, 3, 6], sweeping=True)
    film.throw([1, 4, 4])
    evening = played(film, [(answered, lambda evening: evening.question and evening.answer("23556"))])
    assert (evening.sorted, evening.question) == (("Ann", 2, "14455"), None)


def test_a_composed_turn_that_the_weights_never_saw_is_scored_rightly():
    (turn,) = turns_of([filmed(2_000_001, turns=1)])
    assert (turn.is_misscored, turn.counts["throws"], min(turn.delays) < 1) == (False, 3, True)

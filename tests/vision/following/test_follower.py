"""What the follower tells, and when. The sightings are written by hand, and the scorers are plain rules."""

import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kismet_table.engine.game.dice import color_of
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.keepers import join
from kismet_table.vision.following.association import MoveFeatures
from kismet_table.vision.following.final import FinalWord
from kismet_table.vision.following.follower import Activity, Follower
from kismet_table.vision.following.scorer import Scorers
from kismet_table.vision.following.sighting import Grid, Sighting
from kismet_table.vision.perceptron import Weights
from kismet_table.vision.reading import DetectedDie
from tests.scorekeeper.plays import spelled

STEP = 0.1


def moved_unless_it_rolled(moves):
    same = [each.features.same_face and not each.features.rolled_near for each in moves]
    return [0.999 * each / max(1, sum(same)) for each in same]


def kept_if_it_left_well_before(holds):
    clear = [each.features.keepers_lead > 1 or not each.features.lifted for each in holds]
    clear = [each and not hold.features.never_seen for each, hold in zip(clear, holds, strict=True)]
    return [0.999 * each / max(1, sum(clear)) + 1e-5 for each in clear]


class Watched:
    """A row of places. In "23.5?5" the third is empty, and the die before the "?" is hard to read."""

    def __init__(self):
        self.follower = Follower(Scorers(moved_unless_it_rolled, kept_if_it_left_well_before))
        self.time, self.told, self.final, self.printed = 0.0, [], FinalWord(), []

    def lie(self, row, seconds=1.0, rolling=False, **details):
        dice, place = [], 0
        for sign in row:
            if sign in "?/":
                dice[-1] = replace(dice[-1], doubt=Doubt.WEAK if sign == "?" else Doubt.COCKED)
                continue
            place += 1
            dice += (
                [DetectedDie(int(sign), color_of(int(sign)), 80 * place, 40, 40, 0.99, 1)]
                if sign != "."
                else []
            )
        for _ in range(round(seconds / STEP)):
            self.time += STEP
            cells = np.zeros((2, 40), bool)
            seen = Sighting(self.time, tuple(dice), Grid(40), cells, cells | rolling, rolling, **details)
            landing = self.follower.observe(seen)
            self.told += [(self.time, landing)] * bool(landing)
            self.printed += [throw for _, throw in self.final.settled(self.time, landing)]

    def throw(self, staying, row, seconds=1.0, **details):
        self.lie(staying, 0.5)
        self.lie(staying, 0.4, rolling=True)
        self.lie(row, seconds, **details)

    @property
    def throws(self):
        """Each as it stands after any revision."""
        throws = [join(each) for each in {landing.number: landing for _, landing in self.told}.values()]
        return [(spelled(each.faces), spelled(each.kept), *each.doubts) for each in throws]


@pytest.fixture
def table():
    table = Watched()
    table.throw("", "23556")
    return table


def test_a_clear_throw_is_told_once_and_at_once(table):
    ((time, landing),) = table.told
    assert (landing.faces, time) == ((2, 3, 5, 5, 6), pytest.approx(1.0))
    assert (table.follower.all_in_view, table.follower.activity) == (True, Activity.WAITING)


def test_kept_dice_keep_their_identities_even_when_moved(table):
    table.lie("23..6.55")
    table.throw("......55", "144...55")
    first, second = (landing.dice for _, landing in (table.told[0], table.told[-1]))
    assert table.throws == [("23556", ""), ("14455", "55")]
    assert {die.identity for die in first} & {die.identity for die in second} == {
        die.identity for die in second if die.kept
    }


def test_a_die_that_tumbles_onto_its_old_face_is_a_throw(table):
    table.throw("2355", "2355.6")
    assert table.throws[1:] == [("23556", "2355")]


def test_keepers_out_of_view_are_remembered_from_throw_to_throw(table):
    table.lie("23..6")
    table.throw("", "14..4")
    table.throw(".4..4", "64..4")
    assert table.throws[1:] == [("14455", "55"), ("44556", "4455")]
    assert [die.face for die in table.told[-1][1].dice if die.remembered] == [5, 5]
    assert not table.follower.all_in_view


def test_a_seeming_keeper_that_was_only_slow_to_come_revises_the_throw(table):
    table.lie("2355")
    table.throw("", "1144")
    assert table.throws[1:] == [("11446", "6")]
    table.throw("1144", "11443")
    assert table.throws[1:] == [("11344", "")]
    assert [throw.faces for throw in table.printed[1:]] == [(1, 1, 3, 4, 4)]


def test_dice_that_come_after_an_outage_are_not_joined_to_those_that_lay_before_it(table):
    table.lie("23..6")
    table.throw("", "14..4")
    table.time += 3
    table.lie(".....33")
    assert [each[0] for each in table.throws[1:]] == ["14455", "33"]


def test_dice_that_left_together_are_awaited_together_and_asked_about_only_when_overdue(table):
    table.throw("", "1144")
    assert table.throws[1:] == [("1144", "", Doubt.TOO_FEW, Doubt.UNFINISHED)]
    table.lie("1144", 3)
    assert table.throws[1:] == [("1144", "", Doubt.TOO_FEW)]
    table.throw("1144", "11443")
    assert table.throws[1:] == [("11344", "")]


def test_a_cocked_die_that_is_thrown_again_is_part_of_the_same_throw(table):
    table.throw("..55", "14554/")
    assert table.throws[1:] == [("14455", "55", Doubt.COCKED)]
    table.throw("1455", "1455.3")
    assert table.throws[1:] == [("13455", "55")]


def test_a_die_that_was_glimpsed_in_the_air_counts_where_it_comes_to_rest(table):
    table.throw("2355", "2355.1/", 0.5)
    table.lie("2355", 0.1)
    table.lie("2355..1")
    assert table.throws[1:] == [("12355", "2355")]


def test_a_doubt_is_told_only_if_it_lasts_and_a_better_look_clears_it(table):
    table.throw("..55", "14554?", 0.3)
    table.lie("14554")
    assert len(table.told) == 2
    table.throw("1455", "1455.3?")
    assert table.throws[-1] == ("13455", "1455", Doubt.WEAK)
    table.lie("1455.2")
    assert table.throws[2:] == [("12455", "1455")]
    assert [throw.sure for throw in table.printed] == [True] * 3


def test_a_sixth_die_that_shows_late_puts_the_throw_in_doubt(table):
    table.lie("235561")
    assert [each[2:] for each in table.throws] == [(Doubt.TOO_MANY,)]


def test_a_doubtful_phantom_beside_five_clear_dice_never_counts(table):
    table.lie("235566?")
    table.lie(".....6?", 0.5)
    table.lie("")
    assert table.throws == [("23556", "")]


def test_something_unreadable_is_a_doubt_only_while_it_stays(table):
    table.lie("23..6")
    table.throw("", "14..4", stray=True)
    assert table.throws[-1] == ("14455", "55", Doubt.STRAY)
    table.lie("14..4")
    assert table.throws[-1] == ("14455", "55")


def test_a_throw_after_a_gap_in_the_frames_says_that_another_may_have_been_missed(table):
    table.time += 5
    table.lie("44556")
    assert (table.told[-1][1].faces, table.told[-1][1].after_outage) == ((4, 4, 5, 5, 6), True)


def test_the_dice_can_be_told_of_again_as_only_lying_there(table):
    table.follower.as_found()
    table.lie("23556")
    assert (table.told[-1][1].is_found, len(table.told), len(table.printed)) == (True, 2, 1)


def test_the_throw_being_weighed_is_told_when_the_frames_end():
    table = Watched()
    table.throw("", "236", 0.3)
    assert table.follower.activity is Activity.READING
    throw = join(table.follower.finish())
    assert (throw.faces, throw.doubts, table.follower.finish()) == ((2, 3, 6), (Doubt.TOO_FEW,), None)


def test_weights_that_were_fitted_to_other_features_fail_loudly():
    stale = Weights(("renamed", *MoveFeatures._fields[1:]), [])
    table = Watched()
    table.follower = Follower(Scorers.of({"move": stale, "hold": stale}))
    with pytest.raises(ValueError, match="other features"):
        table.throw("", "23556")


@settings(max_examples=15)
@given(st.integers(0, 10**6))
def test_nonsense_never_crashes_it_or_gives_a_sure_throw_of_other_than_five(seed):
    rng, follower, time = random.Random(seed), Follower(), 0.0
    for _ in range(25):
        faces = {place: rng.randint(1, 2) for place in rng.sample(range(9), rng.randint(0, 9))}
        doubts = [None, None, None, Doubt.WEAK, Doubt.COCKED]
        dice = tuple(
            DetectedDie(f, color_of(f), 90 * p + 40, 40, 40, 0.9, 3, rng.choice(doubts))
            for p, f in faces.items()
        )
        hands, rolling = (np.full((2, 20), rng.random() < 0.3) for _ in range(2))
        for _ in range(rng.choice([1, 2, 5])):
            time += rng.choice([0.2, 0.2, 0.2, 2])
            if landing := follower.observe(Sighting(time, dice, Grid(40), hands, rolling, bool(hands.any()))):
                throw = join(landing)
                assert len(throw.faces) == 5 or not throw.sure
                assert all(1 <= face <= 6 for face in throw.faces)


def test_dice_that_come_while_others_are_out_of_view_may_be_a_missed_throw(table):
    assert not table.follower.may_have_missed_a_throw
    table.lie("23")
    table.lie("23....5")
    assert (len(table.throws), table.follower.may_have_missed_a_throw) == (1, True)
    table.lie("23....556")
    assert not table.follower.may_have_missed_a_throw


@pytest.mark.parametrize(("after_the_gap", "may_have"), [("23556", False), ("..55", True), ("", True)])
def test_dice_that_are_gone_after_a_gap_in_the_frames_may_have_been_thrown(table, after_the_gap, may_have):
    table.time += 5
    table.lie(after_the_gap)
    assert (len(table.throws), table.follower.may_have_missed_a_throw) == (1, may_have)


def test_dice_that_are_picked_up_in_plain_sight_are_no_missed_throw(table):
    table.time += 5
    table.lie("23556")
    table.lie("")
    assert not table.follower.may_have_missed_a_throw


def test_a_doubtful_die_makes_way_for_a_clear_fifth():
    table = Watched()
    table.throw("", "2355..1?")
    table.throw("2355..1?", "23556.1?")
    assert table.throws == [("23556", "")]

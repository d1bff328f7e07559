import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from benchmarks.games import casual, played_game
from kismet_table.engine.coach.advice import slip_in
from kismet_table.engine.coach.ledger import Ledger
from kismet_table.engine.coach.review import review
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.moves import Edit, Finish, Join, Leave, Score, SetRollCount, Undo
from kismet_table.engine.game.throw import Source
from tests.engine.playing import ANN, BO, roll, score, start, turns
from tests.engine.unruly import unruly_logs
from tests.solved import solved


def reviewed(log, best=None):
    return review(solved(log.game.rules), log, best)


def term(player, cause):
    return sum(each.points for each in player.terms if each.id == cause)


def added_up(player):
    return sum(each.points for each in player.terms)


@settings(max_examples=15)
@given(
    players=st.integers(1, 3),
    rules=st.sampled_from(["", "joker,flat-bonus,mixed-two-pair", "down-the-card"]),
    seed=st.integers(),
    attempts=st.integers(0, 300),
)
@example(players=3, rules="", seed=0, attempts=400)
def test_the_review_adds_up_to_the_real_total_in_any_game(players, rules, seed, attempts):
    fresh = start(*"ABC"[:players], rules=rules)
    *_, log = fresh, *unruly_logs(fresh, random.Random(seed), attempts)
    for player, each in zip(log.game.players, reviewed(log).players, strict=True):
        exact = Ledger(solved(log.game.rules), log, player.id, None).causes
        assert [sum(exact.values()), added_up(each)] == pytest.approx([player.card.total] * 2, abs=1e-6)
        assert {cause: term(each, cause) for cause in exact} == pytest.approx(exact, abs=0.36)
        assert max(exact[cause] for cause in ("given_away", "penalties", "playing_to_win", "unplayed")) <= 0
        assert term(each, "edits") == 0 or any(note.startswith("Edit") for note in each.notes)
        assert term(each, "penalties") == 0 or player.zeroed


@pytest.mark.parametrize("players", [1, 3])
def test_a_perfect_player_gives_nothing_away(players):
    looked_back = reviewed(played_game(solved(), players, seed=2)).players
    for each in looked_back:
        assert (term(each, "given_away"), each.costliest, each.unseen_holds, term(each, "unplayed")) == (
            0,
            (),
            0,
            0,
        )
        assert each.summary.endswith("Every choice was the best one.")
    assert any(term(each, "playing_to_win") for each in looked_back) == (players > 1)


def test_a_poor_hold_is_shown_with_the_better_one():
    log = score(roll(roll(start("Ann"), "55236"), "25555", kept="255"), "fives")
    (ann,) = reviewed(log).players
    hold = next(each for each in ann.costliest if each.roll == 1)
    assert (hold.played, hold.better, round(hold.points, 2)) == ("Keep 5-5-2", "Keep 5-5", 0.61)
    assert hold.text == (
        "On turn 1, with 5-5-6-3-2, it was better to keep 5-5 than to keep 5-5-2: by 0.6 points on average."
    )
    assert (ann.luckiest.roll, ann.luckiest.faces) == (2, (2, 5, 5, 5, 5))


def test_the_three_costliest_decisions_come_worst_first():
    (ann,) = reviewed(played_game(solved(), 1, seed=0, choose=casual)).players
    costs = [decision.points for decision in ann.costliest]
    assert len(costs) == 3
    assert costs == sorted(costs, reverse=True)
    assert sum(costs) < -term(ann, "given_away")


@pytest.mark.parametrize(
    "log",
    [
        roll(roll(start("Ann"), "66661"), "23456", kept=None),
        roll(roll(start("Ann"), "66661"), "23456", kept="23"),
        roll(roll(start("Ann"), "66661"), "23456", kept="6").after(SetRollCount(3)),
    ],
    ids=["unknown", "not among the earlier dice", "a roll was missed"],
)
def test_a_hold_that_was_not_seen_is_not_blamed(log):
    (ann,) = reviewed(score(log, "straight")).players
    assert (term(ann, "given_away"), ann.unseen_holds) == (0, 1)
    assert ann.notes == ("1 hold was not seen, so it is not judged.",)


def test_tapping_in_only_the_last_dice_is_not_blamed_as_stopping_early():
    tapped, watched = (
        reviewed(score(roll(start("Ann"), "66612", source=source), "sixes")).players[0]
        for source in (Source.TAP, Source.CAMERA)
    )
    assert (tapped.costliest, tapped.unseen_holds) == ((), 1)
    assert watched.costliest[0].better == "Keep 6-6-6"


def test_what_was_undone_is_not_held_against_anyone():
    rolled = roll(start("Ann"), "23456")
    mended = score(score(rolled, "aces").after(Undo()), "straight")
    assert reviewed(mended) == reviewed(score(rolled, "straight"))


def test_penalties_and_edits_are_shown_apart():
    log = turns(start("Ann", "Bo"), "66666 kismet", "23456 straight", "66666 sixes")
    ann, bo = reviewed(log.after(Edit(ANN, Box.KISMET, 75))).players
    assert (term(ann, "edits"), term(ann, "penalties"), term(ann, "given_away")) == (-5, 0, 0)
    assert (term(bo, "edits"), term(bo, "given_away")) == (0, 0)
    assert term(bo, "penalties") < -10
    assert "zeroed Aces" in bo.notes[0]


def test_a_score_from_rules_since_corrected_counts_as_an_edit():
    (ann,) = reviewed(roll(start("Ann"), "23456").after(Score(Box.STRAIGHT, 40))).players
    assert (term(ann, "edits"), added_up(ann)) == pytest.approx((10, 40), abs=0.001)


def test_the_chart_follows_every_change_to_the_standings():
    chart = reviewed(turns(start("Ann", "Bo"), "66666 kismet", "12346 aces").after(Leave(BO))).chart
    assert len(chart) == 4
    assert chart[0].chances == pytest.approx((0.5, 0.5))
    assert 0.7 < chart[1].chances[0] < chart[2].chances[0] < chart[3].chances[0]


def test_a_solo_chart_is_of_beating_the_players_best():
    before, after = reviewed(turns(start("Ann"), "66666 kismet"), best=350).chart
    assert 0.15 < before.chances[0] < 0.35 < after.chances[0] < 1


def test_an_edit_that_is_worth_more_than_its_points_says_why():
    (ann,) = reviewed(turns(start("Ann"), "66612 sixes").after(Edit(ANN, Box.SIXES, 24))).players
    assert term(ann, "edits") > 12
    assert ann.notes[-1] == (
        "Edits added 6 points, but also changed the bonus or the chance of it. "
        f"In all they gained {term(ann, 'edits'):.1f} points."
    )


def test_a_mended_game_adds_up_too():
    log = turns(start("Ann", "Bo"), "55522 fives", "23456 straight")
    log = log.after(log.game.player(ANN).refilling(Box.FIVES, Box.FULL_HOUSE_SAME_COLOR)).after(Join(3, "Cy"))
    looked_back = reviewed(turns(log, "11123 aces", "44412 fours", "66612 sixes").after(Finish()))
    assert [added_up(each) for each in looked_back.players] == pytest.approx([42, 42, 18])
    ann = looked_back.players[0]
    assert "Edits added 24 points, but also changed which boxes were left" in " ".join(ann.notes)
    assert ann.notes[-1] == "The game ended with 13 turns to play."
    assert (looked_back.chart[0].chances[2], looked_back.chart[-1].chances) == (None, (0.5, 0.5, 0))


def test_an_edit_after_the_end_is_worth_what_it_did_to_the_total():
    ended = turns(start("Ann", "Bo"), "44412 fours", "12346 aces").after(Finish())
    moved = ended.after(ended.game.player(ANN).refilling(Box.FOURS, Box.YARBOROUGH))
    before, after = reviewed(ended).players[0], reviewed(moved).players[0]
    assert (term(after, "edits"), term(after, "unplayed")) == pytest.approx((3, term(before, "unplayed")))
    assert added_up(after) == pytest.approx(15)
    assert "Edited boxes are counted apart from luck and play." in after.notes


def last_turn():
    """Bo has finished, and Ann needs at least 24 in Yarborough to pass him."""
    log = start("Bo", "Ann")
    for box in log.game.rules.boxes:
        if box is not Box.YARBOROUGH:
            log = turns(log, f"12346 {box}", f"12346 {box}")
    return turns(log, "66532 yarborough")


def test_a_last_turn_slip_is_listed_though_it_cost_few_points():
    log = roll(roll(last_turn(), "54442"), "54442", kept="5444")
    log = score(roll(log, "54443", kept="5444"), "yarborough")
    flagged = [slip for step in log.steps[-3:] if (slip := slip_in(solved(), step, None, True))]
    ann = reviewed(log).players[1]
    assert [(each.chance, each.best_chance) for each in ann.lost_chances if each.turn == 15] == [
        (slip.played.chance, slip.better.chance) for slip in flagged
    ]
    assert flagged
    assert not any(decision.turn == 15 for decision in ann.costliest)
    assert "the best chance to win was to keep" in ann.lost_chances[-1].text


def write(log, box, points):
    return log.after(log.game.writing(Box.parse(box), points))


def test_a_written_game_claims_neither_luck_nor_good_play():
    log = write(write(roll(start("Ann", "Bo"), "12346"), "full_house", 37), "kismet", 80).after(Finish())
    for each, total in zip(reviewed(log).players, (37, 80), strict=True):
        assert each.luckiest is None
        assert each.summary.startswith("Every score was written with no dice")
        assert [shown.label for shown in each.terms] == ["Par", "Written turns", "Not played"]
        assert added_up(each) == pytest.approx(total)


def test_written_turns_stand_apart_from_the_dice_that_were_seen():
    rolled = turns(start("Ann", "Bo"), "23456 straight", "23456 straight")
    log = write(write(write(rolled, "kismet", 80), "aces", 2), "sixes", 30)
    (ann, bo), seen = reviewed(log).players, reviewed(rolled).players[0]
    assert term(ann, "luck") == pytest.approx(term(seen, "luck"), abs=0.2)
    assert "2 turns were written with no dice, and not judged." in ann.notes
    assert term(bo, "penalties") < 0
    assert added_up(bo) == pytest.approx(32)

import pytest

from kismet_table.engine.errors import BadInput, IllegalMove
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.moves import (
    Correct,
    Edit,
    GiveTurn,
    Leave,
    Rename,
    Roll,
    Score,
    Seat,
    SetRollCount,
    Start,
    TakeBack,
    Undo,
    Zero,
)
from kismet_table.engine.game.rules import PLAIN
from tests.engine.playing import ANN, BO, CY, dice, roll, score, start, turns


def boxes(log):
    return [str(player.card) for player in log.game.players]


def after_a_kismet(rules="", first_roll="66666"):
    """It is Ann's turn again, and she has rolled five alike."""
    log = turns(start("Ann", "Bo", "Cy", rules=rules), f"{first_roll} kismet", "11234 aces", "11234 deuces")
    return roll(log, "22222")


def test_turns_go_round_from_the_player_who_starts():
    log = start("Ann", "Bo", "Cy", first=2)
    assert (log.game.current.name, log.game.roll, log.game.faces, log.game.previews) == ("Cy", 0, (), {})
    assert roll(log, "55236").game.next_player.name == "Ann"
    assert turns(log, "55236 fives").game.current.name == "Ann"


def test_a_turn_has_three_rolls_at_most():
    log = roll(roll(roll(start("Ann"), "12345"), "12346"), "65432")
    assert (log.game.roll, log.game.faces) == (3, dice("65432"))
    with pytest.raises(IllegalMove, match="three rolls"):
        roll(log, "11111")


def test_scoring_needs_a_roll_and_an_open_box_of_this_card():
    log = turns(start("Ann"), "11234 aces")
    with pytest.raises(IllegalMove, match="not rolled"):
        score(log, "deuces")
    with pytest.raises(IllegalMove, match="already holds 2"):
        turns(log, "11123 aces")
    with pytest.raises(IllegalMove, match="not on the card"):
        turns(log, "12346 small_straight")
    with pytest.raises(IllegalMove, match="Aces is next"):
        turns(start("Ann", rules="down-the-card"), "12345 straight")


def test_the_game_ends_when_every_card_is_full_and_a_tie_is_shared():
    log = start("Ann", "Bo", "Cy")
    for box in PLAIN.boxes:
        assert not log.game.winners
        log = turns(log, f"23456 {box}", f"12346 {box}", f"23456 {box}")
    assert [player.name for player in log.game.winners] == ["Ann", "Cy"]
    with pytest.raises(IllegalMove, match="over"):
        roll(log, "12345")
    assert not log.after(Undo()).game.over


def test_a_further_kismet_zeroes_each_opponents_topmost_box_and_goes_again():
    log = after_a_kismet()
    assert log.game.penalty == (Zero(BO, Box.DEUCES), Zero(CY, Box.ACES))
    scored = score(log, "four_of_a_kind")
    assert boxes(scored) == ["four_of_a_kind=35,kismet=80", "aces=2,deuces=0", "aces=0,deuces=2"]
    assert (scored.game.current.id, scored.game.player(BO).zeroed) == (ANN, {Box.DEUCES})
    assert scored.after(Undo()).game == log.game


@pytest.mark.parametrize(("rules", "first_roll"), [("no-penalty", "66666"), ("", "12346")])
def test_no_penalty_under_the_house_rule_or_after_a_zero_in_kismet(rules, first_roll):
    log = score(after_a_kismet(rules, first_roll), "deuces")
    assert (boxes(log)[1:], log.game.current.id) == (["aces=2", "deuces=2"], BO)


def test_a_further_kismet_in_the_last_box_passes_the_turn_on():
    log = turns(start("Ann", "Bo"), "66666 kismet")
    for box in PLAIN.boxes[:-2]:
        log = turns(log.after(GiveTurn(ANN)), f"12346 {box}")
    log = turns(log.after(GiveTurn(ANN)), "22222 yarborough")
    assert (log.game.current.id, boxes(log)[1]) == (BO, "aces=0")


def test_an_edit_does_not_rewrite_the_turns_after_it():
    log = score(after_a_kismet("joker"), "straight")
    edited = log.after(Edit(ANN, Box.KISMET, 0))
    assert boxes(edited) == ["straight=30,kismet=0", *boxes(log)[1:]]
    assert edited.game.player(ANN).edited == {Box.KISMET}


def test_only_a_filled_box_is_edited_and_only_to_possible_points():
    log = turns(start("Ann"), "11234 aces")
    with pytest.raises(IllegalMove, match="not filled Sixes"):
        log.after(Edit(ANN, Box.SIXES, 6))
    with pytest.raises(BadInput, match="cannot hold 6"):
        log.after(Edit(ANN, Box.ACES, 6))
    with pytest.raises(BadInput, match="no such player"):
        log.after(Edit(BO, Box.ACES, 1))


def test_a_saved_score_is_taken_at_its_word():
    assert boxes(roll(start("Ann"), "12345").after(Score(Box.STRAIGHT, 40))) == ["straight=40"]


def test_a_correction_costs_no_roll_and_offers_the_old_face_back():
    game = roll(roll(start("Ann"), "55236"), "55146", kept="55").after(Correct(dice("55546"))).game
    assert (game.roll, game.faces, game.rolls[-1].kept) == (2, dice("55546"), (5, 5))
    assert game.rolls[-1].runners_up == (None, None, 1, None, None)


def test_correcting_a_keeper_makes_the_hold_unknown():
    log = roll(roll(start("Ann"), "55236"), "55146", kept="55").after(Correct(dice("35146")))
    assert log.game.rolls[-1].kept is None


def test_the_roll_count_is_put_right_and_the_dice_stay():
    log = roll(roll(roll(start("Ann"), "55236"), "55146"), "55546")
    game = log.after(SetRollCount(2)).game
    assert [(each.number, each.faces) for each in game.rolls] == [(1, dice("55236")), (2, dice("55546"))]
    assert not roll(start("Ann"), "55236").after(SetRollCount(3)).game.can_roll


def test_taking_back_a_roll_restores_the_one_before():
    log = roll(start("Ann", "Bo"), "55236")
    assert roll(log, "11246").after(TakeBack()).game == log.game


def test_a_player_who_leaves_is_skipped_spared_and_cannot_win():
    log = roll(turns(start("Ann", "Bo", "Cy"), "66666 kismet"), "12345").after(Leave(BO))
    assert (log.game.current.id, log.game.roll) == (CY, 0)
    assert roll(turns(log, "11234 aces"), "22222").game.penalty == (Zero(CY, Box.DEUCES),)
    log = turns(log.after(Leave(ANN)), *(f"12346 {box}" for box in PLAIN.boxes))
    assert [player.id for player in log.game.winners] == [CY]


def test_the_last_player_cannot_leave():
    with pytest.raises(IllegalMove, match="last player"):
        start("Ann", "Bo").after(Leave(ANN)).after(Leave(BO))


def test_giving_the_turn_starts_a_fresh_one_and_renaming_keeps_the_card():
    log = (
        roll(turns(start("Ann", "Bo"), "11234 aces"), "12345").after(GiveTurn(ANN)).after(Rename(ANN, "Zoë"))
    )
    assert (log.game.current.name, log.game.roll, log.game.current.card.total) == ("Zoë", 0, 2)


def test_undo_goes_back_to_the_start_and_erases_nothing():
    fresh = start("Ann")
    log = turns(fresh, "11234 aces").after(Undo()).after(Undo())
    assert (log.game, len(log.entries)) == (fresh.game, 5)
    with pytest.raises(IllegalMove, match="nothing to undo"):
        log.after(Undo())


@pytest.mark.parametrize(
    "malformed",
    [
        lambda: Roll(dice("1234")),
        lambda: Roll(dice("12347")),
        lambda: Roll((True,) * 5),
        lambda: Roll((1.0,) * 5),
        lambda: Roll(dice("12345"), kept=(6,)),
        lambda: Roll(dice("12345"), runners_up=(2,)),
        lambda: Correct(dice("123456")),
        lambda: SetRollCount(4),
        lambda: Start(()),
        lambda: Start(tuple(Seat(number, "Ann") for number in range(9))),
        lambda: Start((Seat(1, "Ann"), Seat(1, "Bo"))),
        lambda: Start((Seat(1, "Ann"),), first=1),
    ],
)
def test_a_malformed_entry_cannot_be_made(malformed):
    with pytest.raises(BadInput):
        malformed()

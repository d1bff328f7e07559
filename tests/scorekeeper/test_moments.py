from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.moves import Correct, Undo
from kismet_table.scorekeeper.views.moments import moments
from tests.engine.playing import ANN, dice, roll, score, start, turns


def news(before, after):
    """What a page that showed the one would hear of on seeing the other."""
    return [each.text for each in moments(after) if each.id >= len(before.entries)]


def write(log, box, points):
    return log.after(log.game.writing(Box(box), points))


def test_five_alike_are_cheered_once_however_they_come():
    log = start("Ann", "Bo")
    rolled = roll(log, "66666")
    assert news(log, rolled) == ["Roll 1", "Kismet!"]
    assert moments(rolled)[-1].player == ANN
    assert news(rolled, score(rolled, "kismet")) == []
    assert news(rolled, write(rolled, "kismet", 80)) == []
    assert news(log, write(log, "kismet", 80)) == ["Kismet!"]
    assert news(log, write(log, "kismet", 0)) == []
    misread = roll(log, "66661")
    assert news(misread, misread.after(Correct(dice("66666")))) == ["Kismet!"]


def test_an_undo_brings_no_moment_back():
    log = score(roll(start("Ann"), "66666"), "kismet").after(Undo())
    assert log.game.faces == dice("66666")
    assert moments(log) == []


def test_each_tier_of_the_bonus_is_cheered():
    log = turns(start("Ann"), "66661 sixes", "55551 fives", "44441 fours")
    first = write(log, "treys", 3)
    assert news(log, first) == ["Ann earns the 35 bonus!"]
    small = write(first, "aces", 1)
    assert news(first, small) == []
    assert news(small, write(small, "deuces", 8)) == ["Ann earns the 55 bonus!"]


def test_a_new_leader_is_named_only_at_the_end_of_a_round():
    log, heard = start("Ann", "Bo"), []
    rounds = [("aces", 1, 2), ("deuces", 6, 2), ("treys", 3, 3), ("fours", 8, 8), ("fives", 5, 10)]
    for box, *both in [*rounds, ("sixes", 6, 6), ("yarborough", 12, 10), ("straight", 0, 30)]:
        for points in both:
            before, log = log, write(log, box, points)
            heard += [(box, text) for text in news(before, log)]
    # Ann's lead in the second round came too early, and Bo's after a tie is his old one.
    assert heard == [("fives", "Bo takes the lead!")]

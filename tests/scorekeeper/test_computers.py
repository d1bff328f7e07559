"""Computer players at a table, stepped by hand unless a test is about their pace."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from kismet_table.engine.coach.computer import choose, thrown
from kismet_table.engine.coach.review import review
from kismet_table.engine.errors import IllegalMove
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.moves import Roll, SetRollCount, Strength, Undo
from kismet_table.engine.game.player import Player
from kismet_table.engine.game.rules import PLAIN, Rules
from kismet_table.scorekeeper.computers import Computers
from kismet_table.scorekeeper.playing import taps
from tests.scorekeeper.plays import dice, seen
from tests.scorekeeper.tables import open_table, play_turn, running, tap
from tests.solved import SOLVED_FOLDER, solved
from tests.waiting import eventually


def against(strength, folder, rules=PLAIN):
    solved()
    table = open_table(folder, SOLVED_FOLDER)
    table.start(["Ann", "Robot"], rules, computers=[None, strength])
    return table


def its_turn(table):
    """What it said at each step."""
    computers, said = Computers(table), []
    while computers.step():
        said.append(table.state()["coach"]["computer"])
    return said


def robot(table):
    return table.play.game.players[1]


def facing(strength, card, faces, roll=1):
    game = Game(PLAIN, (Player(1, "Robot", card, computer=strength),), 0).after(Roll(dice(faces)))
    return game.after(SetRollCount(roll)) if roll > 1 else game


@pytest.mark.parametrize(
    ("card", "faces", "roll", "choices"),
    [
        (Card(), "66611", 2, [(6, 6, 6), Box.FULL_HOUSE_SAME_COLOR, Box.FULL_HOUSE_SAME_COLOR]),
        (Card.parse("fours=20,fives=25"), "66612", 3, [Box.THREE_OF_A_KIND, Box.THREE_OF_A_KIND, Box.SIXES]),
    ],
    ids=["easy chases a Kismet", "only perfect sees the bonus"],
)
def test_the_weaker_ones_make_human_mistakes(card, faces, roll, choices):
    assert [choose(facing(strength, card, faces, roll), solved()) for strength in Strength] == choices


def test_its_dice_are_fair():
    game = Game(PLAIN, (Player(1, "Robot", Card()),), 0)
    games = (game, game.after(Roll(dice("12345"))), replace(game, players=(Player(2, "Rob", Card()),)))
    throws = [thrown(seed, each) for seed in range(2000) for each in games]
    for counts in (Counter(die) for die in zip(*throws, strict=True)):
        assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5  # chi-squared, p = 0.001
    assert sum(thrown(seed, games[0]) == thrown(seed, games[1]) for seed in range(2000)) < 5


@pytest.mark.parametrize("strength", Strength)
def test_a_whole_game_and_the_record(tmp_path, strength):
    table, rng, said = against(strength, tmp_path), random.Random(0), []
    while not table.play.game.over:
        tap(table, taps.TapIn(tuple(rng.sample(range(1, 7), 5))))
        tap(table, taps.FillBox(table.play.game.current.card.fillable[0]))
        said += its_turn(table)
    assert robot(table).card.is_full
    assert any(each and each.startswith("Robot keeps ") for each in said)
    assert [person.name for person in table.store.people().everyone] == ["Ann"]
    if strength is Strength.PERFECT:
        its_review = review(solved(), table.play.log).players[1]
        assert (its_review.costliest, its_review.unseen_holds) == ((), 0)


def test_real_throws_wait_for_the_next_person(tmp_path):
    table = against(Strength.GOOD, tmp_path)
    play_turn(table, "11123", "aces")
    Computers(table).step()
    its_dice = table.play.game.faces
    table.offer(seen("22345"))
    table.offer(seen("22666", "22"))
    assert (table.play.game.faces, [each["text"] for each in table.state()["waiting"]]) == (
        its_dice,
        ["Waiting for Ann"] * 2,
    )
    with pytest.raises(IllegalMove, match="Robot's turn"):
        tap(table, taps.FillBox(Box.YARBOROUGH))
    its_turn(table)
    game = table.play.game
    assert (game.current.name, game.roll, sorted(game.faces)) == ("Ann", 2, [2, 2, 6, 6, 6])


@pytest.mark.parametrize("steps", [1, 2, 99])
def test_undo_goes_back_to_the_person_and_gives_no_fresh_dice(tmp_path, steps):
    table = against(Strength.EASY, tmp_path)
    play_turn(table, "11123", "aces")
    its_turn(table)
    first = robot(table).turns
    assert table.state()["coach"]["computer_scored"].startswith("Robot scored ")
    tap(table, Undo())
    tap(table, taps.FillBox(Box.DEUCES))
    for _ in range(steps):
        Computers(table).step()
    tap(table, Undo())
    assert (table.play.game.current.name, table.play.game.faces, robot(table).turns) == (
        "Ann",
        dice("11123"),
        (),
    )
    tap(table, taps.FillBox(Box.TREYS))
    its_turn(table)
    assert robot(table).turns == first


def test_it_carries_on_after_a_restart_at_any_step(tmp_path):
    table = against(Strength.PERFECT, tmp_path)
    play_turn(table, "11123", "aces")
    its_turn(table)
    unbroken = robot(table).turns
    tap(table, Undo())
    tap(table, taps.FillBox(Box.ACES))
    while Computers(table).step():
        table.store.close()
        table = open_table(tmp_path, SOLVED_FOLDER)
    assert robot(table).turns == unbroken


@pytest.mark.parametrize(("strength", "boxes"), [(Strength.PERFECT, 0), (Strength.GOOD, 1)])
def test_only_the_perfect_one_waits_for_the_solver(tmp_path, strength, boxes):
    table = against(strength, tmp_path, Rules.parse("flat-bonus,down-the-card"))
    play_turn(table, "11123", "aces")
    its_turn(table)
    assert len(robot(table).card.boxes) == boxes


def test_hurrying_lasts_until_a_person_has_the_turn(tmp_path):
    table = against(Strength.GOOD, tmp_path)
    computers = Computers(table, pace=3600)
    computers.hurry()  # too early to count
    play_turn(table, "11123", "aces")
    with running(computers.run):
        assert table.state()["coach"]["computer"] == "Robot picks up the dice."
        computers.hurry()
        eventually(lambda: robot(table).turns)
    play_turn(table, "22213", "deuces")
    with running(computers.run):
        pass
    assert (len(robot(table).turns), table.play.game.roll) == (1, 0)


def test_its_box_does_not_outdate_a_photo_that_is_on_its_way(tmp_path):
    table = against(Strength.EASY, tmp_path)
    play_turn(table, "11123", Box.ACES)
    sent = table.state()["version"]
    its_turn(table)
    table.offer_photo(seen("23456"), sent, began=0)
    assert (table.play.game.current.name, table.play.game.faces) == ("Ann", dice("23456"))

"""Advice and chances at the table, and solving in the background."""

import threading
from itertools import repeat

import pytest

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.moves import Undo
from kismet_table.engine.game.rules import PLAIN, Rules
from kismet_table.engine.solver.solution import Solving
from kismet_table.scorekeeper import analysis, solver
from kismet_table.scorekeeper.players import Hints
from kismet_table.scorekeeper.playing import taps
from tests.scorekeeper.plays import dice, seen
from tests.scorekeeper.tables import open_table, play_out, play_turn, running, tap
from tests.solved import SOLVED_FOLDER, solved
from tests.waiting import eventually


@pytest.fixture
def table(tmp_path):
    solved()
    return open_table(tmp_path, SOLVED_FOLDER)


def of_players(table, key):
    return [player[key] for player in table.state()["game"]["players"]]


def test_a_roll_is_published_with_its_advice_and_the_hold_is_marked(table):
    table.start(["Ann"])
    assert (table.state()["advice"], table.state()["solving"]) == (None, None)
    tap(table, taps.TapIn(dice("52536")))
    best = table.state()["advice"]["options"][0]
    assert (best["hold"], best["expected"]) == ((5, 5), pytest.approx(313.78, abs=0.01))
    assert [die["advised"] for die in table.state()["game"]["dice"]] == [True, False, True, False, False]


def test_a_tapped_hold_shows_its_own_cost(table):
    table.start(["Ann"])
    tap(table, taps.TapIn(dice("55236")))
    assert table.state()["advice"]["held"] is None
    table.hold(table.state()["version"], (0, 1, 2))
    held = table.state()["advice"]["held"]
    assert (held["hold"], held["cost"]) == ((2, 5, 5), pytest.approx(0.6, abs=0.05))


def test_the_game_is_playable_while_it_is_solved(tmp_path, monkeypatch):
    go_on = threading.Event()

    def slowly(rules, folder):
        yield Solving(0.5)
        go_on.wait()
        yield solved()

    monkeypatch.setattr(solver, "solving", slowly)
    table = open_table(tmp_path)
    table.start(["Ann"])
    with running(table.publisher.run):
        eventually(lambda: table.state()["solving"] == {"progress": 0.5})
        tap(table, taps.TapIn(dice("55236")))
        advice_meanwhile = table.state()["advice"]
        go_on.set()
        eventually(lambda: table.state()["advice"])
    assert (advice_meanwhile, table.state()["solving"]) == (None, None)


def test_the_chances_do_not_wait_for_other_rules_to_be_solved(table, monkeypatch):
    monkeypatch.setattr(solver, "solving", lambda *_: repeat(Solving(0.5)))
    other = Rules.parse("joker,mixed-two-pair,down-the-card")
    with running(table.publisher.run):
        eventually(lambda: table.solver.solution(other) == Solving(0.5))
        table.start(["Ann", "Bo"])
        assert eventually(lambda: of_players(table, "chance")[0]) == pytest.approx(0.5)


def test_no_solved_table_is_read_under_the_tables_lock(table, tmp_path, monkeypatch):
    locked, read = [], solver.cached_solution
    monkeypatch.setattr(
        solver, "cached_solution", lambda *at: locked.append(table._lock.locked()) or read(*at)
    )
    table.start(["Ann"])
    table.start(["Bo"], Rules.parse("joker,mixed-two-pair,down-the-card"))
    play_turn(table, "11123", "aces")
    table.solver._solutions.clear()
    table.resume(1)
    assert locked == [False] * 3


def test_chances_never_hold_up_a_move_and_stale_ones_are_dropped(table, monkeypatch):
    asked, go_on = threading.Event(), threading.Event()
    chances = analysis.chances

    def slowly(*question):
        asked.set()
        go_on.wait()
        return chances(*question)

    monkeypatch.setattr(analysis, "chances", slowly)
    table.start(["Ann", "Bo"])
    with running(table.publisher.run):
        asked.wait()
        play_turn(table, "66666", "kismet")
        meanwhile = of_players(table, "chance")
        go_on.set()
        first = eventually(lambda: of_players(table, "chance")[0])
    assert meanwhile == [None, None]
    assert first > 0.7  # the even chances of the empty cards were never shown
    assert sum(of_players(table, "chance")) == pytest.approx(1)
    assert of_players(table, "projected")[1] == 315.0


def test_the_last_two_turns_are_played_to_win(table):
    table.start(["Ann", "Bo"])
    play_out(table, {"Ann": "12346", "Bo": "12356"}, boxes_left=2)
    tap(table, taps.TapIn(dice("55236")))
    with running(table.publisher.run):
        advice = eventually(lambda: table.state()["advice"])
    chances = [option["chance"] for option in advice["options"]]
    assert of_players(table, "chance")[0] == chances[0]
    assert (advice["goal"], chances) == ("win", sorted(chances, reverse=True))


def test_the_total_to_beat_follows_the_record_in_mid_game(table):
    table.start(["Ann"])
    play_out(table, {"Ann": "66655"})
    (best,) = of_players(table, "total")
    table.start(["Ann"])
    for deleted, expected in ((True, None), (False, best)):
        table.mark(1, deleted=deleted)
        assert table.state()["game"]["best"] == expected


def test_solo_the_total_to_beat_is_ones_own_best_under_the_same_rules(table):
    table.start(["Ann"])
    play_out(table, {"Ann": "66655"})
    (best,) = of_players(table, "total")
    assert table.state()["game"]["best"] is None
    for names, rules, expected in (
        (["Ann"], Rules.parse(["joker"]), None),
        (["Bo"], PLAIN, None),
        (["Ann", "Bo"], PLAIN, None),
        (["Ann"], PLAIN, best),
    ):
        table.start(names, rules)
        assert table.state()["game"]["best"] == expected
    with running(table.publisher.run):
        assert 0.9 < eventually(lambda: of_players(table, "chance")[0]) <= 1


def test_a_fault_in_the_advice_does_not_hide_a_saved_move(table, monkeypatch):
    table.start(["Ann"])
    monkeypatch.setattr(analysis, "advise", lambda *_: 1 / 0)
    tap(table, taps.TapIn(dice("55236")))
    assert (table.state()["game"]["roll"], table.state()["advice"]) == (1, None)
    with pytest.raises(ZeroDivisionError):
        table.publisher.run(threading.Event())


def test_the_family_can_switch_the_chances_off_for_good(table, tmp_path):
    table.start(["Ann", "Bo"])
    table.publisher.show_chances(False)
    table.store.close()
    table = open_table(tmp_path, SOLVED_FOLDER)
    tap(table, taps.TapIn(dice("55236")))
    table.publisher.catch_up()
    assert (of_players(table, "chance"), table.state()["coach"]["shows_chances"]) == ([None, None], False)
    assert table.state()["advice"]["options"][0]["action"] == "Keep 5-5"
    table.publisher.show_chances(True)
    table.publisher.catch_up()
    assert sum(of_players(table, "chance")) == pytest.approx(1)


def test_a_costly_box_is_a_slip_until_it_is_undone_or_the_next_player_moves(table):
    table.start(["Ann", "Bo"], hints=[Hints.MISTAKES, Hints.OFF])
    play_turn(table, "23456", "yarborough")
    slip = table.state()["coach"]["slip"]
    assert (slip["text"], slip["played"]["box"]) == (
        "Ann, it was better to score 30 in Straight.",
        "yarborough",
    )
    tap(table, Undo())
    assert table.state()["coach"]["slip"] is None
    tap(table, taps.FillBox(Box.STRAIGHT))
    assert table.state()["coach"]["slip"] is None
    play_turn(table, "23456", "yarborough")  # Bo wants no hints
    assert table.state()["coach"]["slip"] is None
    play_turn(table, "66666", "aces")
    tap(table, taps.TapIn(dice("12345")))
    assert table.state()["coach"]["slip"] is None


def test_a_costly_hold_is_a_slip_once_the_camera_has_seen_it(table):
    table.start(["Ann"], hints=[Hints.MISTAKES])
    table.offer(seen("66612"))
    table.offer(seen("12345", "12"))
    assert table.state()["coach"]["slip"]["text"] == "With 6-6-6-2-1, it was better to keep 6-6-6."

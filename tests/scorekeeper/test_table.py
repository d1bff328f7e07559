"""The live table: versions, what stations see and hear, and what a restart keeps."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.keepers import join
from kismet_table.engine.game.moves import Finish, Rename, Undo
from kismet_table.engine.game.throw import Source
from kismet_table.scorekeeper.errors import Conflict, NotFound
from kismet_table.scorekeeper.players import Hints
from kismet_table.scorekeeper.playing import taps
from kismet_table.scorekeeper.playing.throws import MOST_WAITING
from kismet_table.scorekeeper.views.people import setup_view
from tests.scorekeeper.plays import WEAK, dice, seen
from tests.scorekeeper.tables import lasting, notices, open_table, play_out, play_turn, tap


@pytest.fixture
def table(tmp_path):
    table = open_table(tmp_path)
    table.start(["Ann", "Bo"])
    return table


def test_before_the_first_game_throws_are_ignored_and_moves_refused(tmp_path):
    table = open_table(tmp_path)
    table.offer(seen("55236"))
    assert (table.state()["game"], table.state()["version"], table.playing) == (None, 0, False)
    with pytest.raises(Conflict, match="no game"):
        tap(table, Undo())


def test_only_moves_raise_the_version_but_any_change_raises_the_revision(table):
    def rises(change):
        before = table.state()
        change()
        return [table.state()[key] > before[key] for key in ("version", "revision")]

    assert rises(lambda: table.offer(seen("55236"))) == [True, True]
    assert rises(lambda: table.hold(table.state()["version"], (0, 1))) == [False, True]
    assert rises(lambda: table.set_hints(1, Hints.OFF)) == [False, True]
    assert rises(lambda: table.offer(seen("55124", doubt=WEAK))) == [False, True]
    assert rises(lambda: tap(table, taps.Dismiss(table.state()["question"]["id"]))) == [True, True]
    assert rises(lambda: table.live.update(camera={"state": "moving"})) == [False, True]
    assert rises(lambda: table.live.update(camera={"state": "moving"})) == [False, False]
    assert rises(lambda: table.start(["Cy"])) == [True, True]


def test_of_taps_made_at_once_on_many_devices_one_acts(table):
    version = table.state()["version"]

    def acts(_):
        try:
            table.move(version, taps.TapIn(dice("55236")))
        except Conflict:
            return False
        return True

    with ThreadPoolExecutor(8) as devices:
        assert sum(devices.map(acts, range(8))) == 1
    assert table.state()["game"]["roll"] == 1


@pytest.mark.parametrize("source", [Source.CAMERA, Source.TRAY])
def test_real_dice_leave_a_game_with_on_screen_dice_alone(table, source):
    table.start(["Ann"], virtual=True)
    before = lasting(table)
    table.offer(seen("55236", source=source))
    table.offer(seen("5523", source=source))
    assert lasting(table) == before


def test_listeners_hear_of_a_needless_doubt_and_of_a_new_game(table):
    heard = []
    table.listen(heard.append)
    for answer in ("23556", "23555"):
        table.offer(landing := seen("55236", doubt=WEAK))
        tap(table, taps.Answer(table.state()["question"]["id"], dice(answer)))
        tap(table, taps.FillBox(Box.FIVES))
    table.start(["Cy"])
    assert [change.confirmed for change in heard if change.confirmed] == [join(landing)]
    assert [change for change in heard if change.earlier is None] == heard[-1:]


def test_listeners_hear_what_happened_in_order(table):
    heard = []
    table.listen(lambda change: heard.append([each.__struct_config__.tag for each in change.happenings]))
    table.offer(seen("55555"))
    table.offer(seen("12346"))
    tap(table, taps.PassOn())
    tap(table, taps.FillBox(Box.KISMET))
    tap(table, Undo())
    tap(table, taps.Discard())
    table.offer(seen("1234"))
    tap(table, Finish())
    assert heard == [
        ["roll"],
        ["roll"],
        [],
        ["score", "turn", "roll"],
        ["undo", "turn"],
        [],
        ["question"],
        ["over"],
    ]


def test_a_restart_keeps_questions_waiting_throws_holds_and_hints(table, tmp_path):
    table.set_hints(2, Hints.REQUEST)
    table.offer(seen("55236"))
    table.offer(seen("55124"))
    table.hold(table.state()["version"], (0, 1))
    table.offer(seen("55531", "55", WEAK, runners_up=(None, 3, None, None, 2)))
    table.offer(seen("12346"))
    restarted = open_table(tmp_path)
    assert lasting(restarted) == lasting(table)
    assert lasting(restarted)["question"]
    assert lasting(restarted)["waiting"]


def test_after_a_restart_one_undo_still_takes_back_a_score_with_the_throw_it_used(table, tmp_path):
    for faces in ("12346", "11346", "11146", "55236"):
        table.offer(seen(faces))
    before = lasting(table)
    tap(table, taps.FillBox(Box.ACES))
    restarted = open_table(tmp_path)
    tap(restarted, Undo())
    assert lasting(restarted)["game"] == before["game"]
    assert [throw["faces"] for throw in lasting(restarted)["waiting"]] == [[5, 5, 2, 3, 6]]


def test_a_replaced_game_can_be_resumed_and_stays_resumed(table, tmp_path):
    play_turn(table, "55512", "fives")
    table.offer(seen("1234"))
    first = lasting(table)
    table.start(["Cy"])
    table.resume(1)
    assert lasting(open_table(tmp_path)) == lasting(table) == first | {"version": first["version"] + 2}
    with pytest.raises(NotFound):
        table.resume(3)


def test_hints_follow_a_player_to_the_next_game_and_through_a_new_name(table):
    table.set_hints(2, Hints.OFF)
    tap(table, Rename(2, "Bob"))
    table.start(["Bob", "Cy"])
    assert [player["hints"] for player in table.state()["game"]["players"]] == ["off", "always"]
    assert [each.name for each in setup_view(table.store).players] == ["Bob", "Cy", "Ann"]


def test_a_full_queue_is_announced_until_it_is_cleared(table):
    for _ in range(3 + MOST_WAITING):
        table.offer(seen("55236"))
    assert "waiting" in notices(table)
    tap(table, taps.Discard())
    assert notices(table) == {}


def test_throws_in_the_last_turn_promise_no_further_one_and_outlast_an_undo_of_its_box(table):
    table.start(["Ann"])
    play_out(table, {"Ann": "12346"}, boxes_left=1)
    for _ in range(3 + MOST_WAITING):
        table.offer(seen("55236"))
    before = lasting(table)
    assert before["waiting"][0]["text"] == "No turn is left for this throw"
    tap(table, taps.FillBox(Box.KISMET))
    ended = table.state()
    assert (ended["game"]["over"], ended["waiting"], ended["notices"]) == (True, [], [])
    table.offer(seen("66666"))  # someone is only playing with the dice
    assert table.state() == ended
    tap(table, Undo())
    assert (table.state()["game"]["faces"], lasting(table)["waiting"]) == (dice("55236"), before["waiting"])


def test_settings_survive_a_restart(table, tmp_path):
    assert table.settings.get("tray") is None
    table.settings.set("tray", {"port": "auto", "baud": 9600})
    assert open_table(tmp_path).settings.get("tray") == {"port": "auto", "baud": 9600}

"""Nothing is lost: a full disk, a read-only folder, a file that goes, and formats old and new."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.doubts import Doubt, in_words
from kismet_table.engine.game.moves import Undo
from kismet_table.scorekeeper.errors import NotSaved, UnusableDatabase
from kismet_table.scorekeeper.playing import taps
from kismet_table.scorekeeper.storage import records
from kismet_table.scorekeeper.storage.salvage import needs_salvage
from tests.scorekeeper.plays import dice, seen
from tests.scorekeeper.tables import housekeeper, lasting, notices, open_table, play_out, play_turn, tap

FORMAT_1 = Path(__file__).with_name("format_1.sql")


@pytest.fixture
def file(tmp_path):
    """A closed database with a finished game and one under way."""
    table = open_table(tmp_path)
    table.start(["Ann"])
    play_out(table, {"Ann": "66655"})
    table.start(["Ann", "Bo"])
    play_turn(table, "55512", "fives")
    table.store.close()
    return tmp_path / "games.sqlite3"


def run_sql(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def pragma(table, setting, copy=0):
    table.store.database._writers[copy].execute(f"PRAGMA {setting}")


def test_outside_the_tests_every_move_is_flushed_to_the_disk(tmp_path, monkeypatch):
    monkeypatch.undo()
    writer = open_table(tmp_path).store.database._writers[0]
    assert [writer.execute(f"PRAGMA {each}").fetchone()[0] for each in ("synchronous", "fullfsync")] == [2, 1]


def test_on_a_full_disk_a_move_is_refused_whole_and_works_once_there_is_room(file):
    table = open_table(file.parent)
    pragma(table, "max_page_count = 1")  # the file may not grow
    with pytest.raises(NotSaved, match="disk is full"):  # noqa: PT012 - it fails once a page fills
        for number in range(1000):
            shown = lasting(table)
            table.start([f"Guest {number}"])
    assert lasting(table) == shown == lasting(open_table(file.parent))
    assert "disk is full" in notices(table)["saving"]
    pragma(table, "max_page_count = 100000")
    play_turn(table, "11123", "aces")
    assert notices(table) == {}


def test_while_nothing_can_be_saved_nothing_changes_and_a_throw_becomes_a_question(file):
    table = open_table(file.parent)
    before = lasting(table)
    pragma(table, "query_only = ON")
    for change in (
        lambda: table.start(["Cy"]),
        lambda: table.resume(1),
        lambda: table.settings.set("tray", 1),
    ):
        with pytest.raises(NotSaved, match="read-only"):
            change()
    table.offer(seen("55236"))
    assert lasting(table) | {"question": None} == before
    assert lasting(table)["question"]["reasons"] == [*in_words([Doubt.NOT_SAVED])]
    pragma(table, "query_only = OFF")
    tap(table, taps.Answer(lasting(table)["question"]["id"], dice("55236")))
    assert lasting(open_table(file.parent))["game"]["faces"] == [5, 5, 2, 3, 6]


def test_a_read_only_database_is_refused_at_the_start_and_not_taken_for_damaged(file, monkeypatch):
    connect = sqlite3.connect  # permissions would not stop a test that runs as root
    monkeypatch.setattr(
        sqlite3, "connect", lambda address, **how: connect(address.replace("mode=rw", "mode=ro"), **how)
    )
    with pytest.raises(UnusableDatabase, match=r"cannot be saved in .*read-only"):
        open_table(file.parent)
    assert not list(file.parent.glob("*damaged*"))


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted there")
def test_nothing_is_called_saved_once_the_file_is_gone(file):
    table = open_table(file.parent)
    file.unlink()
    with pytest.raises(NotSaved, match="is gone"):
        tap(table, Undo())


def test_a_folder_that_cannot_be_made_is_named(file):
    with pytest.raises(UnusableDatabase, match=r"cannot be saved in .*inside"):
        open_table(file / "inside")


def test_any_folder_name_will_do(tmp_path):
    folder = tmp_path / "Zoë's 100% games #1"
    open_table(folder).start(["Ann"])
    assert open_table(folder).state()["game"]["id"] == 1


def test_a_second_copy_that_cannot_be_written_is_told_of_and_catches_up(file):
    table = open_table(file.parent)
    look = housekeeper(table)
    pragma(table, "query_only = ON", copy=1)
    play_turn(table, "11123", "aces")
    look()
    assert "saved only once" in notices(table)["second-copy"]
    pragma(table, "query_only = OFF", copy=1)
    tap(table, taps.TapIn(dice("55236")))
    look()
    assert notices(table) == {}
    assert not needs_salvage(file)


def test_damage_while_the_table_runs_is_read_around(file):
    table = open_table(file.parent)
    before = table.store.load(1)
    run_sql(file, "UPDATE records SET body = substr(body, 2) WHERE key = 1")
    assert (table.store.load(1), table.store.history.summary(1).over) == (before, True)
    assert "the other is in use" in table.store.database.trouble


def test_a_throw_that_could_not_be_saved_outlasts_a_change_to_another_game(file):
    table = open_table(file.parent)
    pragma(table, "query_only = ON")
    table.offer(seen("55236"))
    pragma(table, "query_only = OFF")
    table.mark(1, deleted=True)
    assert table.state()["question"]


@pytest.mark.skipif(sys.platform == "win32", reason="a user's folder is private there already")
def test_only_its_owner_can_read_the_folder(file):
    file.parent.chmod(0o755)
    open_table(file.parent)
    assert [each.stat().st_mode & 0o077 for each in (file.parent, *file.parent.glob("*.sqlite3*"))] == [0] * 7


def test_an_empty_file_is_a_first_start_that_was_cut_short(tmp_path):
    (tmp_path / "games.sqlite3").touch()
    assert notices(open_table(tmp_path)) == {}


def test_a_newer_format_is_refused_untouched(file):
    run_sql(file, f"PRAGMA user_version = {records.FORMAT + 1}")
    before = file.read_bytes()
    with pytest.raises(UnusableDatabase, match="newer Kismet Table"):
        open_table(file.parent)
    assert file.read_bytes() == before
    assert not list(file.parent.glob("*damaged*"))


def test_the_first_format_still_opens(tmp_path):
    run_sql(tmp_path / "games.sqlite3", FORMAT_1.read_text(encoding="utf-8"))
    table = open_table(tmp_path)
    state = lasting(table)
    assert notices(table) == {}
    assert table.settings.get("tray") == {"port": "auto", "baud": 9600}
    assert [(each.name, each.total) for each in table.store.history.summary(1).results] == [("Ann", 127)]
    assert [
        (each["name"], each["boxes"], each["left"], each["hints"]) for each in state["game"]["players"]
    ] == [
        ("Zoë", {"deuces": 8, "kismet": 80}, False, "always"),
        ("Bob", {"aces": 2, "deuces": 0}, False, "off"),
        ("Cy", {}, True, "request"),
    ]
    assert (state["game"]["faces"], state["question"]["kind"]) == ([5, 5, 2, 3, 6], "disagree")
    tap(table, taps.FillBox(Box.FIVES))
    assert table.state()["question"]["text"] == "The camera and the tray disagree. Which dice are right?"

"""Nothing is lost: a full disk, a read-only folder, damage, and formats old and new."""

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
from kismet_table.scorekeeper.storage import database
from tests.scorekeeper.plays import dice, seen
from tests.scorekeeper.tables import lasting, notices, open_table, play_out, play_turn, tap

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


def pragma(table, setting):
    table.store.database._writer.execute(f"PRAGMA {setting}")


def test_outside_the_tests_every_move_is_flushed_to_the_disk(tmp_path, monkeypatch):
    monkeypatch.undo()
    writer = open_table(tmp_path).store.database._writer
    assert [writer.execute(f"PRAGMA {each}").fetchone()[0] for each in ("synchronous", "fullfsync")] == [2, 1]


def test_on_a_full_disk_a_move_is_refused_whole_and_works_once_there_is_room(file):
    table = open_table(file.parent)
    pragma(table, "max_page_count = 1")  # the file may not grow
    with pytest.raises(NotSaved, match="disk is full"):  # noqa: PT012 - it fails once a page fills
        for _ in range(1000):
            shown = lasting(table)
            tap(table, Undo() if shown["game"]["roll"] else taps.TapIn(dice("55236")))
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
        sqlite3, "connect", lambda _, **how: connect(f"{file.as_uri()}?mode=ro", **how | {"uri": True})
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


DAMAGE = {
    "not a database": lambda file: file.write_bytes(b"shopping list\n" * 100),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:9000]),
    "a page overwritten": lambda file: file.write_bytes(file.read_bytes()[:-4096] + b"\xff" * 4096),
    "a table missing": lambda file: run_sql(file, "DROP TABLE logs"),
    "another program's": lambda file: run_sql(file, "PRAGMA user_version = 0"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_database_is_set_aside_as_it_was(file, kind):
    earlier = file.with_name("games-damaged-1.sqlite3")
    earlier.write_bytes(b"from last year")
    DAMAGE[kind](file)
    damaged = file.read_bytes()
    table = open_table(file.parent)
    table.start(["Ann"])
    assert "games-damaged-2.sqlite3" in notices(table)["salvage"]
    assert file.with_name("games-damaged-2.sqlite3").read_bytes() == damaged
    assert earlier.read_bytes() == b"from last year"


def test_an_empty_file_is_a_first_start_that_was_cut_short(tmp_path):
    (tmp_path / "games.sqlite3").touch()
    assert notices(open_table(tmp_path)) == {}


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET pending = '[]' WHERE id = 2",
        "UPDATE games SET pending = replace(pending, '\"held\":[]', '\"held\":[7]') WHERE id = 2",
        "UPDATE games SET hints = '[]' WHERE id = 2",
        "UPDATE games SET hints = x'ff00' WHERE id = 2",
    ],
)
def test_a_game_opens_without_what_lies_beside_its_log(file, damage):
    before = lasting(open_table(file.parent))
    run_sql(file, damage)
    assert lasting(open_table(file.parent)) == before


@pytest.mark.parametrize("line", ['[{"type":', '[{"type":"take_back"}]'])
def test_one_damaged_game_spoils_no_other(file, line):
    damage = f"UPDATE logs SET moves = moves || '{line}' || char(10) WHERE game = 2"
    run_sql(file, damage)
    table = open_table(file.parent)
    assert table.state()["game"] is None
    assert "Game 2 cannot be opened" in notices(table)["database"]
    table.start(["Ann", "Bo"])
    table.resume(1)
    assert table.state()["game"]["over"]


def test_a_newer_format_is_refused_untouched(file):
    run_sql(file, f"PRAGMA user_version = {database.FORMAT + 1}")
    before = file.read_bytes()
    with pytest.raises(UnusableDatabase, match="newer Kismet Table"):
        open_table(file.parent)
    assert file.read_bytes() == before
    assert not list(file.parent.glob("*damaged*"))


def test_summaries_are_rebuilt_from_the_logs(file):
    before = list(open_table(file.parent).store.history.every_game())
    run_sql(file, "DELETE FROM results")
    assert list(open_table(file.parent).store.history.every_game()) == before
    assert len(before) == 2


def test_the_first_format_still_opens(tmp_path):
    run_sql(tmp_path / "games.sqlite3", FORMAT_1.read_text(encoding="utf-8"))
    table = open_table(tmp_path)
    state = lasting(table)
    assert notices(table) == {}
    assert table.settings.get("tray") == {"port": "auto", "baud": 9600}
    assert [(record.name, record.best) for record in table.store.history.records()] == [("Ann", 127)]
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

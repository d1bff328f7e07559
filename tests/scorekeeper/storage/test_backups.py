"""Backups: what they hold, how they merge, what is refused, and the automatic copies."""

import io
import os
import zipfile
from contextlib import suppress

import pytest
from click.testing import CliRunner

from kismet_table.cli import cli
from kismet_table.engine.game.moves import Finish, Undo
from kismet_table.process import only_copy
from kismet_table.scorekeeper.errors import Conflict
from kismet_table.scorekeeper.storage import archive
from kismet_table.scorekeeper.storage.archive import BadBackup
from kismet_table.scorekeeper.storage.backups import KEPT_COPIES
from kismet_table.scorekeeper.storage.history import Shelf
from kismet_table.scorekeeper.storage.migrations import FORMAT
from tests.scorekeeper.tables import notices, open_table, play_turn, tap


def table_with(folder, *names):
    table = open_table(folder)
    for name in names:
        table.start([name])
        play_turn(table, "55522", "fives")
    return table


def backup_of(table):
    file = io.BytesIO()
    table.store.backups.write(file)
    return file.getvalue()


def restore(table, backup, hardware=True):
    return table.restore(io.BytesIO(backup), hardware=hardware)


def cards(table):
    return sorted((game.results[0].name, game.results[0].total) for game in table.store.history.every_game())


def repacked(backup, **changes):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(backup)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | changes).items():
            new.writestr(name, content)
    return file.getvalue()


@pytest.fixture
def ours(tmp_path):
    return table_with(tmp_path / "ours", "Ann", "Ann", "Zoë")


@pytest.fixture
def theirs(tmp_path):
    return table_with(tmp_path / "theirs", "Cy")


def test_two_histories_join_and_no_game_comes_twice(ours, theirs):
    assert restore(theirs, backup_of(ours)) == "Added 3 games."
    assert restore(ours, backup_of(theirs)) == "Added 1 game. Already here: 3 games."
    assert restore(theirs, backup_of(ours)) == "Added 0 games. Already here: 4 games."
    assert cards(ours) == cards(theirs) == [("Ann", 15), ("Ann", 15), ("Cy", 15), ("Zoë", 15)]


def test_a_game_that_went_on_elsewhere_is_brought_up_to_date_and_keeps_its_mended_name(ours, theirs):
    earlier = backup_of(ours)
    restore(theirs, earlier)
    theirs.resume(theirs.store.history.games_of("Zoë")[0])
    play_turn(theirs, "66611", "sixes")
    ours.rename("Zoë", "Zoe")
    seen = ours.state()["version"]
    assert "Brought up to date: 1 game." in restore(ours, backup_of(theirs))
    with pytest.raises(Conflict, match="moved on"):
        ours.move(seen, Undo())
    restore(ours, earlier)
    assert [(each["name"], each["total"]) for each in ours.state()["game"]["players"]] == [("Zoe", 33)]
    assert len(cards(ours)) == 4


def test_a_game_that_ended_two_ways_counts_once_and_neither_is_lost(ours, theirs):
    restore(theirs, backup_of(ours))
    theirs.resume(theirs.store.history.games_of("Zoë")[0])
    play_turn(theirs, "66611", "sixes")
    for table in (ours, theirs):
        tap(table, Finish())
    for _ in range(2):
        restore(ours, backup_of(theirs))
    assert cards(ours)[2:] == [("Cy", 15), ("Zoë", 15)]
    assert [game.results[0].total for game in ours.store.history.page(shelf=Shelf.DELETED)[0]] == [33]


@pytest.mark.parametrize("word", ["start", "fives"])
def test_a_backup_mends_a_log_that_no_longer_replays(ours, word):
    backup = backup_of(ours)
    with ours.store.database.writing() as writer:
        writer.execute("UPDATE logs SET moves = replace(moves, ?, 'wrong') WHERE game = 3", (word,))
    table = open_table(ours.store.database.path.parent)
    assert restore(table, backup) == "Added 0 games. Already here: 2 games. Brought up to date: 1 game."
    assert table.state()["game"]["players"][0]["boxes"] == {"fives": 15}
    assert notices(table) == {}


def test_two_restores_at_once_add_each_game_once(ours, theirs):
    backups = theirs.store.backups
    first, second = (backups.plan(io.BytesIO(backup_of(ours))) for _ in range(2))
    backups.restore(first)
    with pytest.raises(Conflict, match="try again"):
        backups.restore(second)
    assert len(cards(theirs)) == 4


def test_a_flipped_bit_in_a_backup_is_refused_or_harmless(ours):
    backup = backup_of(ours)
    for place in range(0, len(backup), 3):
        flipped = backup[:place] + bytes([backup[place] ^ 1 << place % 8]) + backup[place + 1 :]
        with suppress(BadBackup):
            assert ours.store.backups.plan(io.BytesIO(flipped)).here_already == 3


def test_a_restore_does_not_bring_back_a_deleted_game(ours):
    backup = backup_of(ours)
    ours.set_deleted(3, True)
    restore(ours, backup)
    assert len(cards(ours)) == 2


def test_settings_and_profiles_fill_gaps_and_secrets_stay_at_home(ours, theirs, tmp_path):
    settings = {"access": "secret", "camera-stream": "rtsp://me:secret@cam", "tray": "auto", "chances": False}
    for key, value in settings.items():
        ours.settings.set(key, value)
    for folder, names in (("ours", ["a.json", "b.json"]), ("theirs", ["a.json"])):
        (tmp_path / folder / "profiles").mkdir()
        for name in names:
            (tmp_path / folder / "profiles" / name).write_text(folder)
    theirs.settings.set("chances", True)
    backup = backup_of(ours)
    assert b"secret" not in zipfile.ZipFile(io.BytesIO(backup)).read("settings.json")
    restore(theirs, backup, hardware=False)
    assert theirs.settings.get("tray") is None
    restore(theirs, backup)
    restore(theirs, repacked(backup, **{"settings.json": '{"access": "1"}', "profiles/../c.json": "{}"}))
    assert [theirs.settings.get(key) for key in settings] == [None, None, "auto", True]
    assert [file.read_text() for file in sorted((tmp_path / "theirs").rglob("*.json"))] == ["theirs", "ours"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda _: b"", "not a Kismet Table backup"),
        (lambda _: b"milk, eggs", "not a Kismet Table backup"),
        (lambda backup: backup.replace(b"manifest", b"holidays"), "not a Kismet Table backup"),
        (lambda backup: backup[: len(backup) // 2], "cut off"),
        (lambda backup: backup[:300] + b"\0\0\0\0" + backup[304:], "damaged"),
        (lambda backup: repacked(backup, **{"games.jsonl": " " * 3_000_000}), "far more"),
        (
            lambda backup: repacked(
                backup, **{"manifest.json": f'{{"kind": "{archive.KIND}", "format": 2}}'}
            ),
            "newer",
        ),
    ],
)
def test_a_bad_file_gets_its_cause_and_changes_nothing(ours, theirs, spoil, cause):
    with pytest.raises(BadBackup, match=cause):
        restore(theirs, spoil(backup_of(ours)))
    assert cards(theirs) == [("Cy", 15)]


def test_one_unreadable_game_keeps_no_other_out(ours, theirs):
    backup = backup_of(ours)
    games = zipfile.ZipFile(io.BytesIO(backup)).read("games.jsonl").replace(b"fives", b"fiver", 1)
    assert (
        restore(theirs, repacked(backup, **{"games.jsonl": games}))
        == "Added 2 games. Damaged, and left out: 1 game."
    )


def test_the_commands_work_beside_a_running_table_and_overwrite_only_a_backup(home, theirs, tmp_path):
    def run(*words):
        return CliRunner().invoke(cli, list(map(str, words))).output

    file = tmp_path / "family.zip"
    assert "nothing to back up" in run("backup", file)
    table = table_with(home, "Ann")
    file.write_bytes(backup_of(theirs))
    with only_copy(home):
        assert run("restore", file) == "Added 1 game.\n"
        assert run("backup", file) == f"Saved 2 games in {file}.\n"
        assert "is not a backup" in run("backup", home / "games.sqlite3")
    assert cards(table) == [("Ann", 15), ("Cy", 15)]


@pytest.mark.parametrize("theirs", [FORMAT - 1, FORMAT + 1])
def test_the_commands_leave_alone_the_file_of_another_release_that_is_running(home, tmp_path, theirs):
    database = table_with(home, "Ann").store.database
    with database.writing() as writer:
        writer.execute(f"PRAGMA user_version = {theirs}")
    with only_copy(home):
        assert "another release" in CliRunner().invoke(cli, ["backup", str(tmp_path / "family.zip")]).output
    with database.reading() as reader:
        assert reader.execute("PRAGMA user_version").fetchone()[0] == theirs


def test_a_copy_is_made_each_day_and_after_each_game_and_a_few_are_kept(ours, tmp_path):
    folder = tmp_path / "ours" / "copies"
    folder.mkdir()
    for day in range(1, 8):
        (folder / f"games-2020-01-0{day}.zip").touch()
        os.utime(folder / f"games-2020-01-0{day}.zip", (day, day))

    def copied():
        ours.store.backups.copy_if_due()
        return max(folder.iterdir()).read_bytes()

    first = copied()
    tap(ours, Undo())
    assert copied() == first
    tap(ours, Finish())
    assert copied() != first
    assert (len(list(folder.iterdir())), min(folder.iterdir()).name) == (KEPT_COPIES, "games-2020-01-04.zip")

"""Backups: what they hold, how they merge, what is refused, and the automatic copies."""

import shutil
import sqlite3
import sys
import time
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import closing, suppress
from datetime import datetime
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from kismet_table.cli import backups as commands
from kismet_table.cli import cli
from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.moves import Finish, Undo
from kismet_table.scorekeeper.errors import Conflict, NotFound, NotSaved
from kismet_table.scorekeeper.storage import adding, archive, renaming, restoring, store, vetting
from kismet_table.scorekeeper.storage.archive import BadBackup
from kismet_table.scorekeeper.storage.backups import KEPT_COPIES
from kismet_table.scorekeeper.storage.records import FORMAT
from kismet_table.startup.housekeeping import RETRY_AFTER
from kismet_table.startup.running import only_copy
from tests.scorekeeper.storage.families import (
    backup_of,
    cards,
    counted,
    finish_game,
    first_format_backup,
    first_format_game,
    repacked,
    restore,
    table_with,
    unzipped,
    zipped,
)
from tests.scorekeeper.tables import housekeeper, notices, open_table, play_turn, tap

ROLL = {"type": "roll", "faces": [1, 1, 3, 4, 5]}
ACES = {"type": "score", "box": "aces", "points": 2}
DEEP = "[" * 5000


def run(*words):
    return CliRunner().invoke(cli, list(map(str, words))).output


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
    theirs.resume(4)
    play_turn(theirs, "66611", "sixes")
    with ours.changing_the_record():
        renaming.rename(ours.store, "Zoë", "Zoe")
    seen = ours.state()["version"]
    assert "Brought up to date: 1 game." in restore(ours, backup_of(theirs))
    with pytest.raises(Conflict, match="moved on"):
        ours.move(seen, Undo())
    restore(ours, earlier)
    assert [(each["name"], each["total"]) for each in ours.state()["game"]["players"]] == [("Zoe", 33)]
    assert len(cards(ours)) == 4


def test_a_game_that_ended_two_ways_counts_once_and_neither_is_lost(ours, theirs):
    restore(theirs, backup_of(ours))
    theirs.resume(4)
    play_turn(theirs, "66611", "sixes")
    for table in (ours, theirs):
        tap(table, Finish())
    for _ in range(2):
        restore(ours, backup_of(theirs))
    assert cards(ours)[2:] == [("Cy", 15), ("Zoë", 15)]
    assert [game.results[0].total for game in ours.store.history.summaries() if game.deleted] == [33]
    ours.mark(max(game.id for game in ours.store.history.summaries() if game.deleted), deleted=False)
    assert cards(ours)[2:] == [("Cy", 15), ("Zoë", 33)]


def test_a_game_that_went_two_ways_counts_once_when_the_second_is_finished_later(ours, theirs):
    restore(theirs, backup_of(ours))
    theirs.resume(4)
    tap(theirs, Finish())
    play_turn(ours, "66611", "sixes")
    restore(ours, backup_of(theirs))
    assert counted(ours) == {"Zoë": 1}
    tap(ours, Finish())
    assert (counted(ours), cards(ours)[-1]) == ({"Zoë": 1}, ("Zoë", 33))


@pytest.mark.parametrize("can_start", [True, False])
def test_many_games_are_vetted_in_other_processes_or_else_in_this_one(theirs, monkeypatch, can_start):
    pools = []

    def pool(*how):
        pools.append(how)
        if not can_start:
            raise OSError
        return ProcessPoolExecutor(1, *how[1:])

    monkeypatch.setattr(vetting, "WORTH_A_PROCESS", 0)
    monkeypatch.setattr(vetting, "ProcessPoolExecutor", pool)
    games = first_format_game(ROLL, ACES, name="Di"), first_format_game(ROLL, ACES | {"points": 5})
    assert restore(theirs, first_format_backup(*games)) == "Added 1 game. Damaged, and left out: 1 game."
    assert (len(pools), cards(theirs)) == (1, [("Cy", 15), ("Di", 2)])


def test_a_restore_goes_on_in_this_process_from_where_its_workers_died(theirs, monkeypatch):
    def one_and_no_more(work, games, chunksize):
        yield work(games[0])
        raise BrokenExecutor

    monkeypatch.setattr(vetting, "WORTH_A_PROCESS", 0)
    monkeypatch.setattr(vetting, "ProcessPoolExecutor", lambda *_: Mock(map=one_and_no_more))
    games = (first_format_game(ROLL, ACES, name=name) for name in ("Di", "Ed", "Flo"))
    assert restore(theirs, first_format_backup(*games)) == "Added 3 games."
    assert sorted(cards(theirs)) == [("Cy", 15), ("Di", 2), ("Ed", 2), ("Flo", 2)]


def test_one_game_over_and_over_is_compared_only_a_few_times(ours):
    backup = backup_of(ours)
    again = repacked(backup, **{"games.jsonl": unzipped(backup)["games.jsonl"].splitlines(True)[0] * 20})
    assert restore(ours, again) == "Added 0 games. Already here: 8 games. Damaged, and left out: 12 games."


def test_a_setting_that_no_page_could_show_is_left_out(theirs):
    settings = {"camera": r'{"video": "\ud800"}', "tray": '{"baud": NaN}', "chances": "false"}
    restore(theirs, first_format_backup(settings=settings))
    assert theirs.settings.texts() == {"chances": "false"}


def test_the_command_takes_an_unpacked_backup_and_tells_its_progress(ours, tmp_path, monkeypatch):
    monkeypatch.setattr(commands, "SILENT_FOR", 0)
    (tmp_path / "backup.zip").write_bytes(backup_of(ours))
    shutil.unpack_archive(tmp_path / "backup.zip", tmp_path / "unpacked")
    assert run("restore", tmp_path / "unpacked") == "Restoring: 90%\nAdded 3 games.\n"


def test_a_backup_that_powershell_packed_again_is_taken(ours, theirs):
    parts = {f"backup\\{name}": content for name, content in unzipped(backup_of(ours)).items()}
    assert restore(theirs, zipped(parts)) == "Added 3 games."


def test_only_one_restore_runs_at_a_time(ours, theirs):
    with theirs.store.importing(), pytest.raises(Conflict, match="try again"):
        restore(theirs, backup_of(ours))


def test_a_long_restore_shows_its_progress_and_none_of_its_games_until_the_end(theirs, monkeypatch):
    monkeypatch.setattr(adding, "AT_ONCE", 2)
    monkeypatch.setattr(restoring, "BATCH_GAMES", 2)
    backup, told, seen = first_format_backup(*[first_format_game(ROLL, ACES)] * 5), [], []

    def meanwhile(_):
        seen.append(len(cards(theirs)))
        theirs.start(["Di"])

    monkeypatch.setattr(adding.time, "sleep", meanwhile)
    assert restore(theirs, backup, progress=told.append) == "Added 5 games."
    assert (seen, len(cards(theirs))) == ([1, 2, 3], 9)
    assert (told[-2:], told[:-1]) == ([1.0, None], sorted(set(told[:-1])))
    assert restore(theirs, backup) == "Added 0 games. Already here: 5 games."


def test_a_restore_that_meets_a_full_disk_leaves_nothing_and_can_be_tried_again(theirs, monkeypatch):
    monkeypatch.setattr(adding, "AT_ONCE", 2)
    backup = repacked(first_format_backup(*[first_format_game(ROLL, ACES)] * 5), **{"profiles/a.json": "{}"})
    writer, folder = theirs.store.database._writers[0], theirs.store.database.folder
    with monkeypatch.context() as full:
        full.setattr(adding.time, "sleep", lambda _: writer.execute("PRAGMA query_only = ON"))
        with pytest.raises(NotSaved):
            restore(theirs, backup)
    assert (cards(open_table(folder)), list(folder.glob("profiles/*"))) == ([("Cy", 15)], [])
    with pytest.raises(NotFound):
        theirs.resume(2)
    writer.execute("PRAGMA query_only = OFF")
    assert restore(theirs, backup) == "Added 5 games."
    assert (len(cards(open_table(folder))), (folder / "profiles/a.json").read_text()) == (6, "{}")


@pytest.mark.parametrize(
    "game",
    [
        first_format_game(ROLL, ACES | {"points": 9999}),
        first_format_game(ROLL, ACES | {"points": 10**19}),
        first_format_game(ROLL, ACES | {"points": 5}),
        first_format_game(ROLL, ACES | {"again": True}),
        first_format_game(ROLL, ACES | {"zeroed": [{"player": 1, "box": "sixes"}]}),
        first_format_game(ACES | {"type": "write", "points": 7}),
        first_format_game(
            ROLL, ACES, {"type": "refill", "player": 1, "box": "aces", "to": "kismet", "points": 80}
        ),
        first_format_game({"type": "join", "player": 10**18, "name": "Di"}),
        first_format_game({"type": "rename", "player": 1, "name": "\n"}, {"type": "undo"}),
        first_format_game({"type": "respell", "seat": 3, "name": "Di"}),
        first_format_game(name="x" * 41),
        first_format_game(started="0001-01-01T00:00:00+14:00"),
        first_format_game(moves=DEEP),
        first_format_game(
            moves="", paper={"started": "2026-01-01", "players": [{"name": "Di", "total": 9999}]}
        ),
    ],
)
def test_a_game_that_play_could_not_have_made_is_left_out(theirs, game):
    assert restore(theirs, first_format_backup(game)) == "Added 0 games. Damaged, and left out: 1 game."


def test_nothing_beside_a_game_can_keep_the_table_from_starting(theirs):
    waiting = '{"queue":[{"id":1,"throw":{"faces":[9],"source":"tray"}}]}'
    games = first_format_game(hints=DEEP, pending=waiting), first_format_game(ROLL, pending='{"x":' + DEEP)
    assert restore(theirs, first_format_backup(*games, settings={"chances": DEEP})) == "Added 2 games."
    theirs.resume(2)
    again = open_table(theirs.store.database.folder)
    assert (again.state()["game"]["id"], again.state()["question"], notices(again)) == (2, None, {})


def test_the_table_takes_its_own_backup_whatever_it_has_restored(theirs):
    for half in "abc":
        settings = {f"{half}{number}": f'"{"x" * 1000}"' for number in range(1000)}
        profiles = {f"profiles/{half}{number}.json": "{}" for number in range(99)}
        restore(theirs, repacked(first_format_backup(settings=settings), **profiles))
    assert restore(theirs, backup_of(theirs)) == "Added 0 games. Already here: 1 game."


def test_games_of_an_earlier_release_are_known_again_even_if_begun_in_one_second(theirs):
    respell = {"type": "respell", "seat": 0, "name": "Di"}
    assert restore(theirs, first_format_backup(*[first_format_game(ROLL)] * 2)) == "Added 2 games."
    later = (
        first_format_game(respell, ROLL),
        first_format_game(ROLL, ACES),
        first_format_game(ROLL, name="Ed"),
    )
    assert (
        restore(theirs, first_format_backup(*later))
        == "Added 1 game. Already here: 1 game. Brought up to date: 1 game."
    )


def test_a_backup_that_was_unpacked_and_packed_again_in_a_folder_is_taken(ours, theirs):
    parts = unzipped(backup_of(ours)) | {"profiles/a.json": "{}"}
    again = {f"backup/{name}": content for name, content in parts.items()}
    finders = {f"__MACOSX/backup/._{name}": "" for name in parts}
    assert restore(theirs, zipped({"backup/": ""} | again | finders)) == "Added 3 games."
    assert (theirs.store.database.folder / "profiles/a.json").exists()


def test_an_erased_game_is_nowhere_and_no_older_backup_brings_it_back(ours, tmp_path):
    older, folder = backup_of(ours), tmp_path / "ours"
    ours.store.backups.copy_if_due()
    with pytest.raises(Conflict, match="delete it first"):
        ours.store.erase(3)
    ours.mark(3, deleted=True)
    ours.store.erase(3)
    ours.store.backups.copy_if_due()
    (copy,) = folder.glob("copies/*")
    files = [each.read_bytes() for each in folder.glob("*.sqlite3*")]
    assert not any("Zoë".encode() in each for each in (*files, *unzipped(copy.read_bytes()).values()))
    assert restore(ours, older) == "Added 0 games. Already here: 2 games. Erased here, and left out: 1 game."
    assert ours.store.people().called("Zoë") is None
    ours.start(["Ann"])
    assert ours.state()["game"]["id"] == 4


def test_a_flipped_bit_in_a_backup_is_refused_or_harmless(ours):
    backup = backup_of(ours)
    for place in range(0, len(backup), 5):
        flipped = backup[:place] + bytes([backup[place] ^ 1 << place % 8]) + backup[place + 1 :]
        with suppress(BadBackup):
            assert restore(ours, flipped) == "Added 0 games. Already here: 3 games."


def test_a_restore_does_not_bring_back_a_deleted_game(ours):
    backup = backup_of(ours)
    ours.mark(3, deleted=True)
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
    assert b"secret" not in unzipped(backup)["settings.json"]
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
                backup, **{"manifest.json": f'{{"kind": "{archive.KIND}", "format": 3}}'}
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
    games = unzipped(backup)["games.jsonl"].replace(b"fives", b"fiver", 1)
    assert (
        restore(theirs, repacked(backup, **{"games.jsonl": games}))
        == "Added 2 games. Damaged, and left out: 1 game."
    )


def test_the_commands_work_beside_a_running_table_and_overwrite_only_a_backup(home, theirs, tmp_path):
    file = tmp_path / "family.zip"
    assert "nothing to back up" in run("backup", file)
    table = table_with(home, "Ann")
    file.write_bytes(backup_of(theirs))
    with only_copy(home):
        assert run("restore", file) == "Added 1 game.\n"
        assert run("backup", file) == f"Saved 2 games in {file}.\n"
        assert "is not a backup" in run("backup", home / "games.sqlite3")
    assert cards(table) == [("Ann", 15), ("Cy", 15)]


@pytest.mark.parametrize("noticed", [True, False])
def test_a_restore_beside_the_table_carries_its_game_further_and_counts_it_once(
    home, theirs, tmp_path, noticed
):
    table = table_with(home, "Ann")
    restore(theirs, backup_of(table))
    theirs.resume(2)
    tap(theirs, Finish())
    (tmp_path / "theirs.zip").write_bytes(backup_of(theirs))
    with only_copy(home):
        assert "Brought up to date" in run("restore", tmp_path / "theirs.zip")
    if noticed:
        housekeeper(table)()
    else:
        with pytest.raises(Conflict, match="look again"):
            tap(table, Undo())
    assert (table.state()["game"]["over"], counted(table), notices(table)) == (True, {"Ann": 1}, {})


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_games_that_cannot_be_opened_in_place_are_backed_up_through_a_link(home, tmp_path, monkeypatch):
    def refuse(folder):
        raise KismetError("The disk is read-only.")

    table_with(home, "Ann")
    monkeypatch.setattr(commands, "only_copy", refuse)
    (stick := tmp_path / "stick").mkdir()
    (tmp_path / "link.zip").symlink_to(stick / "family.zip")
    assert "Saved 1 game" in run("backup", tmp_path / "link.zip")
    (file,) = stick.iterdir()
    assert restore(open_table(tmp_path / "new"), file.read_bytes()) == "Added 1 game."


def test_the_commands_leave_alone_the_file_of_a_newer_release_that_is_running(home, tmp_path):
    table_with(home, "Ann")
    with closing(sqlite3.connect(home / "games.sqlite3")) as database:
        database.execute(f"PRAGMA user_version = {FORMAT + 1}")
        with only_copy(home):
            assert "another release" in run("backup", tmp_path / "family.zip")
        assert database.execute("PRAGMA user_version").fetchone()[0] == FORMAT + 1


def test_a_copy_is_made_each_day_and_after_each_game(ours, tmp_path):
    def copied():
        ours.store.backups.copy_if_due()
        (copy,) = (tmp_path / "ours" / "copies").iterdir()
        return copy.read_bytes()

    first = copied()
    tap(ours, Undo())
    assert copied() == first
    tap(ours, Finish())
    assert copied() != first


def test_the_latest_copies_are_kept_whatever_the_clock_says(ours, tmp_path, monkeypatch):
    folder = tmp_path / "ours" / "copies"
    folder.mkdir()
    (folder / "games-2090-01-01.zip").touch()
    for day in (30_000, 30_001, 30_002, 30_003, 20_000, 1):
        monkeypatch.setattr(time, "time", lambda day=day: 86_400.0 * day + 43_200)
        finish_game(ours, "Ann")
        ours.store.backups.copy_if_due()
    assert sorted(copy.stem[-1] for copy in folder.iterdir()) == list("23456")[:KEPT_COPIES]
    assert restore(open_table(tmp_path / "new"), min(folder.iterdir()).read_bytes()) == "Added 9 games."


def test_tonights_game_is_the_latest_whatever_the_clock_says(theirs, tmp_path, monkeypatch):
    for name, year in (("Di", 2090), ("Ed", 2020), ("Flo", 1970)):
        monkeypatch.setattr(
            store, "datetime", SimpleNamespace(now=lambda zone, year=year: datetime(year, 1, 1, tzinfo=zone))
        )
        finish_game(theirs, name)
    restore(other := open_table(tmp_path / "new"), backup_of(theirs))
    for table in (theirs, other):
        latest = [(game.results[0].name, game.started[:4]) for game in table.store.history.summaries()[-3:]]
        assert latest == [("Di", "2090"), ("Ed", "2020"), ("Flo", "1970")]


def test_a_copy_that_cannot_be_written_raises_a_notice_until_it_can(ours, tmp_path):
    now = 0
    look, in_the_way = housekeeper(ours, lambda: now), tmp_path / "ours" / "copies"
    in_the_way.touch()
    look()
    assert "automatic copy" in notices(ours)["copies"]
    in_the_way.unlink()
    now = RETRY_AFTER
    look()
    assert notices(ours) == {}

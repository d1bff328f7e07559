"""What an earlier release stored opens whole, despite a kill, a full disk or a damaged file."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from kismet_table.engine.game.doubts import SENTENCES, Doubt
from kismet_table.scorekeeper.errors import UnusableDatabase
from kismet_table.scorekeeper.storage import migrations, records
from tests.scorekeeper.storage.families import first_format_backup, restore
from tests.scorekeeper.tables import lasting, notices, open_table

FORMAT_1 = Path(__file__).with_name("format_1.sql").read_text(encoding="utf-8")
WEAK = "A die is hard to read. Check its face."
FORMAT_2 = Path(__file__).with_name("format_2.sql").read_text(encoding="utf-8")


def released(folder, script=FORMAT_1):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / "games.sqlite3")) as database:
        database.executescript(script)
    return folder / "games.sqlite3"


def contents(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0], list(database.iterdump())


def test_the_file_is_kept_as_it_was(tmp_path):
    file = released(tmp_path)
    before = contents(file)
    assert notices(open_table(tmp_path)) == {}
    assert contents(tmp_path / "games-format-1.sqlite3") == before
    assert (before[0], contents(file)[0]) == (1, records.FORMAT)


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_a_file_that_is_a_link_stays_one(tmp_path):
    before = contents(elsewhere := released(tmp_path / "elsewhere"))
    (link := tmp_path / elsewhere.name).symlink_to(elsewhere)
    assert (len(open_table(tmp_path).store.history.summaries()), link.is_symlink()) == (2, True)
    assert contents(elsewhere.with_name("games-format-1.sqlite3")) == before


def everything(table):
    return lasting(table), table.store.history.summaries(), table.settings.texts()


def left_by_a_kill(folder):
    """A format 2 file whose tables are all still in its write-ahead log."""
    (scratch := folder.with_suffix(".open")).mkdir()
    with closing(sqlite3.connect(scratch / "games.sqlite3")) as database:
        database.executescript(f"PRAGMA journal_mode = WAL; {FORMAT_2}")
        return shutil.copytree(scratch, folder)


def is_killed_upgrading(folder, after):
    """In a process of its own, which dies at that step among those that change a file."""
    if (child := os.fork()) == 0:
        steps = count()

        def dying(real):
            return lambda *args, **how: os._exit(9) if next(steps) == after else real(*args, **how)

        try:
            for owner, name in (
                (Path, "rename"),
                (Path, "replace"),
                (Path, "unlink"),
                (shutil, "copyfile"),
                (records, "create"),
            ):
                setattr(owner, name, dying(getattr(owner, name)))
            open_table(folder)
        finally:
            os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 9


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_kill_at_any_step_loses_nothing(tmp_path):
    calm = everything(open_table(left_by_a_kill(tmp_path / "calm")))
    step = 0
    while is_killed_upgrading(folder := left_by_a_kill(tmp_path / str(step)), after=step):
        assert everything(open_table(folder)) == calm
        assert not list(folder.glob("*.zip"))
        assert len(contents(folder / "games-format-2.sqlite3")[1]) > 20
        assert not list(folder.glob(".*.part"))
        step += 1
    assert step > 10


@pytest.mark.parametrize("files_that_fit", [0, 1])
def test_on_a_full_disk_the_old_file_stays_as_it_was_until_there_is_room(
    tmp_path, monkeypatch, files_that_fit
):
    file, connect, made = released(tmp_path / "full", FORMAT_2), sqlite3.connect, count()
    before = file.read_bytes()

    def cramped(path, **how):
        connection = connect(path, **how)
        if str(path).endswith(".part") and next(made) >= files_that_fit:
            connection.execute("PRAGMA max_page_count = 2")
        return connection

    with monkeypatch.context() as full:
        full.setattr(sqlite3, "connect", cramped)
        with pytest.raises(UnusableDatabase, match="disk is full"):
            open_table(file.parent)
    assert (file.read_bytes(), list(file.parent.glob(".*.part"))) == (before, [])
    released(tmp_path / "calm", FORMAT_2)
    assert everything(open_table(file.parent)) == everything(open_table(tmp_path / "calm"))


def backup_by_that_release(file):
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        rows = list(map(dict, database.execute("SELECT * FROM games JOIN logs ON game = id")))
        settings = dict(database.execute("SELECT * FROM settings").fetchall())
    flags = ("virtual", "demo", "deleted")
    return first_format_backup(
        *(row | {flag: bool(row[flag]) for flag in flags} for row in rows), settings=settings
    )


def test_a_backup_from_before_the_upgrade_adds_nothing_after_it(tmp_path):
    backup = backup_by_that_release(released(tmp_path, FORMAT_2))
    assert restore(open_table(tmp_path), backup) == "Added 0 games. Already here: 3 games."


def test_a_damaged_file_is_made_good_from_its_copies(tmp_path):
    file = released(tmp_path / "calm", FORMAT_2)
    whole, backup = file.read_bytes(), backup_by_that_release(file)
    _, summaries, settings = everything(open_table(file.parent))
    harms = [whole[:at] + bytes(4096) + whole[at + 4096 :] for at in range(0, len(whole), 4096)]
    harms += [
        whole[:9000],
        whole.replace(b"26-12-25T14:03:03+00:00joker[", b"22-12-25T14:03:03+00:00joker["),
        whole[:63] + b"\x12" + whole[64:],  # its format's number
        whole.replace(b'"points":34', b'"points":36'),
        whole.replace(b'"refill"', b'"rehill"'),
    ]
    for number, harmed in enumerate(harms):
        (copies := tmp_path / str(number) / "copies").mkdir(parents=True)
        (copies / "games-2026-12-25.zip").write_bytes(backup)
        (copies.parent / file.name).write_bytes(harmed)
        table = open_table(copies.parent)
        assert (everything(table)[1:], table.state()["game"]["id"]) == ((summaries, settings), 3)
        assert "game " not in notices(table)["salvage"].partition("Lost:")[2]
        assert (copies.parent / "games-damaged-1.sqlite3").read_bytes() == harmed


def test_with_no_copy_a_flipped_score_is_put_right_by_its_summary_and_a_torn_log_is_named(tmp_path):
    released(tmp_path / "flipped", FORMAT_2.replace('"points":34', '"points":36'))
    assert open_table(tmp_path / "flipped").store.history.summary(1).results[0].boxes == {"full_house": 34}
    released(tmp_path / "torn", FORMAT_2.replace('"refill"', '"rehill"'))
    table = open_table(tmp_path / "torn")
    assert table.store.history.summary(1).results[0].boxes == {"fives": 15}
    assert "the later turns of game 1 (Zoë and Di, 2026-12-25)" in notices(table)["salvage"]


def test_games_played_after_going_back_to_the_old_release_are_not_overruled(tmp_path):
    released(tmp_path)
    open_table(tmp_path).store.close()
    (tmp_path / "games.sqlite3").unlink()
    for leftover in tmp_path.glob("games.sqlite3-*"):
        leftover.unlink()
    released(tmp_path, FORMAT_2)
    table = open_table(tmp_path)
    assert table.store.history.summary(1).results[0].name == "Zoë"
    assert "games-replaced-1.zip" in notices(table)["salvage"]
    assert restore(table, (tmp_path / "games-replaced-1.zip").read_bytes()) == "Added 2 games."


@pytest.mark.parametrize(
    ("sentence", "doubt"),
    [
        *((SENTENCES[doubt], doubt) for doubt in (Doubt.COCKED, Doubt.COLOR, Doubt.WEAK, Doubt.EXTRA_TURN)),
        ("Only 4 dice are in view. Bring the rest into the picture.", Doubt.TOO_FEW),
        ("6 dice are in view. Put the spares away, or set a play area.", Doubt.TOO_MANY),
        ("The tray saw a 1 with red pips, but a 1 is black.", Doubt.TRAY_COLOR),
    ],
)
def test_a_saved_sentence_becomes_its_code(tmp_path, sentence, doubt):
    released(tmp_path, FORMAT_1.replace(WEAK, sentence.replace("'", "''")))
    assert open_table(tmp_path).store.load(2).play.pending.queue[0].throw.doubts == (doubt,)


def test_the_second_format_opens(tmp_path):
    released(tmp_path, FORMAT_2)
    table = open_table(tmp_path)
    games = table.store.history.summaries()
    assert [(game.id, game.early, game.left_out, game.simulated) for game in games] == [
        (1, True, False, False),
        (2, False, False, False),
        (3, False, True, True),
    ]
    assert [(each.name, each.won, each.total, each.hinted) for each in games[0].results] == [
        ("Zoë", True, 34, True),
        ("Di", False, 0, True),
    ]
    assert sorted(person.name for person in table.store.people().everyone) == ["Bo", "Cy", "Di", "Zoë"]
    assert table.store.load(2).deleted
    assert (table.state()["game"]["players"][1]["computer"], table.state()["question"]["kind"]) == (
        "easy",
        "unsure",
    )
    assert (table.settings.get("tray"), notices(table)) == ({"port": "auto", "baud": 9600}, {})


def test_every_code_that_the_migration_writes_is_a_doubt():
    assert set(migrations.FORMAT_1_DOUBTS.values()) <= set(Doubt)

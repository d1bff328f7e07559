"""What an earlier release stored opens whole, even where the upgrade is killed halfway."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from kismet_table.engine.game.doubts import SENTENCES, Doubt
from kismet_table.scorekeeper.storage import migrations
from kismet_table.scorekeeper.storage.database import TABLES
from kismet_table.scorekeeper.storage.results import read_results, results_of
from tests.scorekeeper.tables import lasting, notices, open_table

FORMAT_1 = Path(__file__).with_name("format_1.sql").read_text(encoding="utf-8")
WEAK = "A die is hard to read. Check its face."
KILLED_IN_THE_STEP = """
import os, pathlib, sys
from kismet_table.scorekeeper.storage import database, migrations
step = migrations.STEPS[int(sys.argv[2])]
def killed(connection):
    step(connection)
    connection.execute("PRAGMA cache_spill = 1")
    connection.execute("UPDATE logs SET moves = zeroblob(1000000)")  # so that part of it reaches the disk
    os._exit(9)
migrations.STEPS[int(sys.argv[2])] = killed
database.Database(pathlib.Path(sys.argv[1]))
"""


def released(folder, script=FORMAT_1):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / "games.sqlite3")) as database:
        database.executescript(script)
    return folder / "games.sqlite3"


def contents(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0], list(database.iterdump())


def test_the_file_is_copied_as_it_was_and_then_raised(tmp_path):
    file = released(tmp_path)
    before = contents(file)
    assert notices(open_table(tmp_path)) == {}
    assert contents(tmp_path / "games-format-1.sqlite3") == before
    assert (before[0], contents(file)[0]) == (1, migrations.FORMAT)


@pytest.mark.parametrize("step", migrations.STEPS)
def test_a_kill_in_the_middle_loses_nothing(tmp_path, step):
    file = released(tmp_path / "killed")
    released(tmp_path / "calm")
    assert subprocess.run([sys.executable, "-c", KILLED_IN_THE_STEP, file, str(step)]).returncode == 9
    assert contents(file)[0] == step
    killed = open_table(file.parent)
    assert (lasting(killed), notices(killed)) == (lasting(open_table(tmp_path / "calm")), {})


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


def test_a_raised_file_is_laid_out_as_a_new_one_and_its_summaries_need_no_replay(tmp_path):
    def columns(store):
        with store.database.reading() as reader:
            return {
                name: [tuple(row) for row in reader.execute(f"PRAGMA table_info({name})")] for name in TABLES
            }

    released(tmp_path / "old")
    raised = open_table(tmp_path / "old").store
    assert columns(raised) == columns(open_table(tmp_path / "new").store)
    with raised.database.reading() as reader:
        assert all(read_results(reader, game) == results_of(raised.load(game)) for game in (1, 2))


def test_the_second_format_opens(tmp_path):
    released(tmp_path, Path(__file__).with_name("format_2.sql").read_text(encoding="utf-8"))
    table = open_table(tmp_path)
    history = table.store.history
    assert [(game.id, game.early, game.demo) for game in history.every_game()] == [
        (1, True, False),
        (3, False, True),
    ]
    assert [(record.name, record.wins, record.average) for record in history.records()] == [
        ("Zoë", 1, None),
        ("Di", 0, None),
    ]
    assert table.store.load(2).deleted
    assert (table.state()["game"]["players"][1]["computer"], table.state()["question"]["kind"]) == (
        "easy",
        "unsure",
    )
    assert (table.settings.get("tray"), notices(table)) == ({"port": "auto", "baud": 9600}, {})


def test_every_code_that_the_migration_writes_is_a_doubt():
    assert set(migrations.FORMAT_1_DOUBTS.values()) <= set(Doubt)

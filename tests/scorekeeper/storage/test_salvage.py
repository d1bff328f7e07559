"""A damaged page costs only what was on it, and a damaged summary nothing at all."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kismet_table.engine.game.dice import DICE, FACES
from kismet_table.engine.game.moves import Roll
from kismet_table.scorekeeper.players import Hints
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.storage.pages import PAGE
from kismet_table.scorekeeper.storage.saved import SavedGame
from kismet_table.scorekeeper.storage.store import Store
from tests.engine.playing import start
from tests.scorekeeper.storage.test_migrations import released
from tests.scorekeeper.tables import lasting, notices, open_table, play_turn

GAMES = 6
KEY = {"key": "ours"}


def cards(store):
    return {game.id: game for game in store.history.every_game()}


@pytest.fixture(scope="module")
def family(tmp_path_factory):
    """Its folder, and its games. Each log needs more than one page."""
    folder, chance = tmp_path_factory.mktemp("family"), random.Random(1)
    with closing(Store(folder / "games.sqlite3")) as store:
        store.settings.set("access", KEY)
        for number in range(GAMES):
            log = start(f"Ann {number}", "Bo", "Cy")
            saved = store.create(log, (Hints.OFF,) * 3, virtual=False, version=number)
            while not log.game.over:
                log = log.after(Roll(tuple(chance.choices(FACES, k=DICE))))
                log = log.after(log.game.scoring(log.game.current.card.fillable[0]))
                store.save(
                    SavedGame(saved.id, saved.started, False, saved.hints, Play(log)), log.entries[-2:], 1
                )
        store.backups.copy_if_due()
        return folder, cards(store)


def damaged(folder, into, page, filling=b"\0"):
    content = bytearray((folder / "games.sqlite3").read_bytes())
    content[page * PAGE : (page + 1) * PAGE] = filling * PAGE
    into.mkdir()
    (into / "games.sqlite3").write_bytes(content)
    return into / "games.sqlite3"


def pages(folder):
    return range((folder / "games.sqlite3").stat().st_size // PAGE)


def test_any_one_page_costs_only_games_that_are_named_and_never_the_key(family, tmp_path):
    folder, games = family
    losses = []
    for page in pages(folder):
        with closing(
            Store(damaged(folder, tmp_path / str(page), page, b"\0" if page % 3 else b"\xff"))
        ) as store:
            found = cards(store)
            lost = {number for number in games if found.get(number) != games[number]}
            named = store.salvaged.losses if store.salvaged else []
            assert (lost, store.settings.get("access")) == ({loss.game for loss in named}, KEY), page
            assert all(f"Ann {loss.game - 1}" in loss.players for loss in named)
            losses.append(len(lost))
    assert 1 <= max(losses) <= 2


def test_the_automatic_copy_gives_back_the_rest(family, tmp_path):
    folder, games = family
    for page in pages(folder)[-4:]:
        file = damaged(folder, tmp_path / str(page), page)
        shutil.copytree(folder / "copies", file.parent / "copies")
        with closing(Store(file)) as store:
            assert cards(store) == games
            assert not (store.salvaged and store.salvaged.losses)  # a page that was free needs no salvage


@pytest.mark.parametrize("loss", [Path.unlink, lambda file: file.write_bytes(b"")], ids=["gone", "emptied"])
def test_a_file_that_is_wholly_lost_comes_back_from_the_automatic_copy(family, tmp_path, loss):
    folder = shutil.copytree(family[0], tmp_path / "home")
    loss(folder / "games.sqlite3")
    table = open_table(folder)
    assert cards(table.store) == family[1]
    assert f"{GAMES} games" in notices(table)["salvage"]


def test_the_notice_names_what_was_lost(family, tmp_path):
    file = damaged(family[0], tmp_path / "home", pages(family[0])[-1])
    notice = notices(open_table(file.parent))["salvage"]
    assert f"game {GAMES} (Ann {GAMES - 1}, Bo and Cy, 2" in notice
    assert "games-damaged-1.sqlite3" in notice
    assert notices(open_table(file.parent)) == {}


def test_moves_that_are_still_in_the_write_ahead_log_are_salvaged(family, tmp_path):
    running = shutil.copytree(family[0], tmp_path / "running")
    table = open_table(running)
    table.start(["Di"])
    play_turn(table, "55522", "fives")
    file = damaged(running, tmp_path / "killed", 1)
    shutil.copy(running / "games.sqlite3-wal", file.parent)
    salvaged = open_table(file.parent)
    assert (lasting(salvaged)["game"], list(notices(salvaged))) == (lasting(table)["game"], ["salvage"])


def test_a_damaged_file_of_the_first_format_is_salvaged_too(tmp_path):
    released(tmp_path / "old")
    table = open_table(damaged(tmp_path / "old", tmp_path / "damaged", 0).parent)
    assert [(record.name, record.best) for record in table.store.history.records()] == [("Ann", 127)]
    assert table.settings.get("tray") == {"port": "auto", "baud": 9600}


@pytest.mark.parametrize(
    "damage",
    [
        "boxes = replace(boxes, '{', 'z')",
        "boxes = CAST(x'fb' AS TEXT)",
        "name = CAST(x'c16e6e' AS TEXT)",
        "total = total + 64",
        "won = NOT won",
        "house_rules = 'jokes'",
        "game = 66",
    ],
)
def test_a_flipped_bit_in_a_summary_is_mended_from_the_log(family, tmp_path, damage):
    folder = shutil.copytree(family[0], tmp_path / "home")
    with closing(Store(folder / "games.sqlite3")) as store:
        before = store.history.page(), store.history.records()
        with closing(sqlite3.connect(folder / "games.sqlite3")) as database, database:
            database.execute(f"UPDATE results SET {damage} WHERE game = 2 AND seat = 0")
        assert store.history.people()
        assert (store.history.page(), store.history.records(), cards(store)) == (*before, family[1])

"""No harm to one file loses or changes a card, and harm to both loses as little as it can."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.scorekeeper.storage.families import cards, finish_game, restore, table_with
from tests.scorekeeper.tables import lasting, notices, open_table, play_turn

FILES = ("games.sqlite3", "second-copy.sqlite3")


def everything(table):
    games = table.store.history.summaries()
    logs = [table.store.stored(game.id) for game in games]
    return lasting(table), games, logs, table.store.people().everyone, table.settings.texts()


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """The folder as a clean stop leaves it and as a kill does, and what it holds."""
    stopped = tmp_path_factory.mktemp("evening") / "stopped"
    table = open_table(stopped)
    table.settings.set("access", "key")
    for name in ("Ann", "Cy", "Di"):
        finish_game(table, name, "Bo")
    table.store.backups.copy_if_due()
    table.start(["Ann", "Bo"])
    play_turn(table, "55512", "fives")
    whole = everything(table)
    shutil.copytree(stopped, stopped.with_name("killed"))
    table.store.close()
    return stopped.parent, whole


def reopened(folder):
    table = open_table(folder)
    with closing(table.store):
        found = everything(table), notices(table)
        table.start(["Ed"])
    return found


def flip_a_bit(data, chance):
    data[chance.choice([place for place, byte in enumerate(data) if byte])] ^= 1 << chance.randrange(8)


def zero_a_block(data, chance):
    start = chance.randrange(0, len(data), 4096)
    data[start : start + 4096] = bytes(len(data[start : start + 4096]))


def cut_short(data, chance):
    del data[chance.randrange(len(data)) :]


@pytest.mark.parametrize("harm", [flip_a_bit, zero_a_block, cut_short])
@pytest.mark.parametrize("left", ["stopped", "killed"])
def test_every_card_outlives_any_harm_to_one_file(evening, tmp_path, left, harm):
    (source, whole), chance = evening, random.Random(1)
    for trial in range(20):
        folder = shutil.copytree(source / left, tmp_path / str(trial))
        file = chance.choice([each for each in sorted(folder.glob("*.sqlite3*")) if each.stat().st_size])
        harm(data := bytearray(file.read_bytes()), chance)
        file.write_bytes(data)
        assert reopened(folder)[0] == whole


@pytest.mark.parametrize("place", [0, 16, 18, 19, 20, 21, 31, 47, 55, 59, 60, 63, 100, 4000])
def test_a_flipped_bit_in_the_header_is_no_newer_release_and_no_read_only_file(evening, tmp_path, place):
    source, whole = evening
    file = shutil.copytree(source / "stopped", tmp_path / "home") / FILES[0]
    data = bytearray(file.read_bytes())
    data[place] ^= 4
    file.write_bytes(data)
    assert reopened(file.parent)[0] == whole


@pytest.mark.parametrize("name", FILES)
def test_it_says_what_it_did_keeps_the_damaged_file_and_is_safe_twice_again(evening, tmp_path, name):
    source, whole = evening
    file = shutil.copytree(source / "stopped", tmp_path / "home") / name
    earlier = file.with_stem(f"{file.stem}-damaged-1")
    earlier.write_bytes(b"from last year")
    file.write_bytes(harmed := file.read_bytes().replace(b'"sixes":24', b'"sixes":30', 1))
    table = open_table(file.parent)
    kept = file.with_stem(f"{file.stem}-damaged-2")
    assert f"made again from the other. The damaged file is kept as {kept}." in notices(table)["salvage"]
    assert (kept.read_bytes(), earlier.read_bytes()) == (harmed, b"from last year")
    table.store.close()
    (other,) = set(FILES) - {name}
    file.with_name(other).unlink()
    found, said = reopened(file.parent)
    assert (found, "was gone" in said["salvage"]) == (whole, True)


def spoil(file, where):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(f"UPDATE records SET body = substr(body, 2) WHERE {where}")


def test_two_files_that_are_damaged_in_different_places_make_a_whole(evening, tmp_path):
    source, whole = evening
    folder = shutil.copytree(source / "stopped", tmp_path / "home")
    spoil(folder / FILES[0], "key = 4")
    spoil(folder / FILES[1], "key = 1 OR kind = 'setting'")
    found, said = reopened(folder)
    assert (found, "Nothing is known to be lost" in said["salvage"]) == (whole, True)


def test_what_both_files_lose_comes_from_the_daily_copy_or_is_named(evening, tmp_path):
    source, whole = evening
    folder = shutil.copytree(source / "stopped", tmp_path / "home")
    spoil(
        folder / FILES[0],
        "kind = 'game' AND key IN (1, 4) OR kind = 'summary' AND key = 2 OR kind = 'people'",
    )
    spoil(folder / FILES[1], "kind != 'setting'")
    found, said = reopened(folder)
    assert (found[1], found[3]) == (whole[1][:3], whole[3])
    assert "Lost: game 4 (Ann and Bo" in said["salvage"]


def test_with_both_files_gone_the_daily_copy_is_used(evening, tmp_path):
    source, whole = evening
    shutil.copytree(source / "stopped" / "copies", tmp_path / "copies")
    found, said = reopened(tmp_path)
    assert (found[1], found[3]) == (whole[1][:3], whole[3])
    assert "gave back 3 games. Lost: the key" in said["salvage"]


@pytest.mark.parametrize("began_as_a_copy", [False, True])
def test_a_file_from_another_computer_is_not_mixed_with_the_games_here_and_loses_none(
    evening, tmp_path, began_as_a_copy
):
    here, other = shutil.copytree(evening[0] / "stopped", tmp_path / "home"), tmp_path / "other"
    if began_as_a_copy:
        shutil.copytree(here, other)
    tables = table_with(here, "Ed"), table_with(other, "Flo")
    play_turn(tables[0], "66612", "sixes")
    ours, theirs = map(cards, tables)
    for table in tables:
        table.store.close()
    shutil.copyfile(other / FILES[0], here / FILES[0])
    table, backup = open_table(here), here / "games-replaced-1.zip"
    assert (cards(table), str(backup) in notices(table)["salvage"]) == (theirs, True)
    restore(table, backup.read_bytes())
    assert cards(table) == sorted([*ours, ("Flo", 15)])


def test_a_scribble_over_the_formats_number_is_no_newer_release(evening, tmp_path):
    source, whole = evening
    file = shutil.copytree(source / "stopped", tmp_path / "home") / FILES[0]
    data = bytearray(file.read_bytes())
    data[56:72] = b"scribbled over it"[:16]
    file.write_bytes(data)
    assert reopened(file.parent)[0] == whole

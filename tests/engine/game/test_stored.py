import json
from pathlib import Path
from typing import get_args

import pytest

from kismet_table.engine.errors import BadInput
from kismet_table.engine.game.log import Log
from kismet_table.engine.game.moves import Entry, Undo
from kismet_table.engine.game.stored import from_lines, to_line


def sample(name):
    return [json.loads(line) for line in Path(__file__).with_name(name).read_text().splitlines()]


def line_of(*entries):
    """As the first release wrote a move."""
    return json.dumps(entries, separators=(",", ":")) + "\n"


FIRST, SECOND, THIRD = (sample(f"log_format_{number}.jsonl") for number in (1, 2, 3))


def cards(entries):
    game = Log.replay(*from_lines(line_of(*entries))).game
    return game, [(player.name, str(player.card), player.left) for player in game.players]


def test_a_log_in_the_first_format_still_replays():
    game, players = cards(FIRST)
    assert players == [("Ann", "straight=30,kismet=75", False), ("Bo", "", True), ("Cyd", "aces=0", False)]
    assert (game.current.name, str(game.rules)) == ("Ann", "joker+small-straight")


def test_a_log_in_the_second_format_still_replays():
    game, players = cards(SECOND)
    assert players == [("Zoë", "full_house=34", False), ("Robot", "", False), ("Di", "", False)]
    assert (game.ended_early, game.players[1].computer) == (True, "good")


def test_a_log_in_the_third_format_still_replays():
    assert cards(THIRD)[1] == [("Ann", "kismet=80", False), ("Bo", "", False)]


def test_every_kind_of_entry_is_written_byte_for_byte_as_it_was_read():
    line = line_of(
        FIRST[0], *(each for each in FIRST + SECOND + THIRD if each["type"] not in ("start", "respell"))
    )
    (entries,) = from_lines(line)
    assert set(map(type, entries)) == set(get_args(Entry))
    assert to_line(entries) == line


def test_a_respelling_of_release_1_1_outlasts_an_undo_and_follows_a_renamed_seat():
    respell, undo = {"type": "respell", "seat": 0, "name": "Anna"}, {"type": "undo"}
    rename, finish = {"type": "rename", "player": 1, "name": "Di"}, {"type": "finish"}
    logs = [finish, respell, undo], [rename, respell], [rename, respell, undo]
    assert [cards([THIRD[0], *log])[1][0][0] for log in logs] == ["Anna", "Anna", "Ann"]


@pytest.mark.parametrize("entry", FIRST + SECOND + THIRD, ids=lambda entry: entry["type"])
def test_a_damaged_field_is_refused(entry):
    for field in entry:
        for damage in ({}, 1.5, [[]]):
            with pytest.raises(BadInput):
                from_lines(line_of(*([] if entry["type"] == "start" else THIRD[:1]), entry | {field: damage}))


def test_a_newer_format_is_refused():
    with pytest.raises(BadInput, match="newer"):
        from_lines(line_of(FIRST[0] | {"format": 2}))


@pytest.mark.parametrize("entries", [[], [Undo()]])
def test_a_log_must_begin_with_its_start(entries):
    with pytest.raises(BadInput, match="must begin"):
        Log.replay(entries)

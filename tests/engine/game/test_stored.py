import json
from pathlib import Path
from typing import get_args

import pytest

from kismet_table.engine.errors import BadInput
from kismet_table.engine.game.log import Log
from kismet_table.engine.game.moves import Entry, Undo
from kismet_table.engine.game.stored import from_json, to_json

SAMPLE = [
    json.loads(line) for line in Path(__file__).with_name("log_format_1.jsonl").read_text().splitlines()
]


def test_a_log_in_the_first_format_still_replays():
    game = Log.replay(map(from_json, SAMPLE)).game
    assert [(player.name, str(player.card), player.left) for player in game.players] == [
        ("Ann", "straight=30,kismet=75", False),
        ("Bo", "", True),
        ("Cyd", "aces=0", False),
    ]
    assert (game.current.name, str(game.rules)) == ("Ann", "joker+small-straight")


def test_every_kind_of_entry_is_written_as_it_was_read():
    entries = list(map(from_json, SAMPLE))
    assert set(map(type, entries)) == set(get_args(Entry))
    assert list(map(to_json, entries)) == SAMPLE


@pytest.mark.parametrize("entry", SAMPLE, ids=lambda entry: entry["type"])
def test_a_damaged_field_is_refused(entry):
    for field in entry:
        for damage in ({}, 1.5, [[]]):
            with pytest.raises(BadInput):
                from_json(entry | {field: damage})


def test_a_newer_format_is_refused():
    with pytest.raises(BadInput, match="newer"):
        from_json(SAMPLE[0] | {"format": 2})


@pytest.mark.parametrize("entries", [[], [Undo()]])
def test_a_log_must_begin_with_its_start(entries):
    with pytest.raises(BadInput, match="must begin"):
        Log.replay(entries)

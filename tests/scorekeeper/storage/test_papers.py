"""Games that are known only by their totals."""

import pytest

from kismet_table.engine.errors import BadInput
from kismet_table.scorekeeper.errors import Conflict
from kismet_table.scorekeeper.storage import renaming
from kismet_table.scorekeeper.storage.papers import Paper, PaperSeat
from tests.scorekeeper.storage.families import backup_of, cards, counted, restore, table_with


def paper(started="2019-12-26", **totals):
    return Paper(started, tuple(PaperSeat(*each) for each in totals.items()))


def test_a_paper_game_counts_for_its_people_and_leaves_the_table_alone(tmp_path):
    table = table_with(tmp_path, "Ann")
    assert table.store.add_papers([paper(ann=312, Bo=312, Cy=200)]) == [2]
    game = table.store.history.summaries()[0]
    assert (game.started, game.paper, game.counts) == ("2019-12-26", True, True)
    assert [each.won for each in game.results] == [True, True, False]
    assert table.store.people().of(game.results[0].person).name == "Ann"
    with pytest.raises(Conflict, match="on paper"):
        table.resume(2)
    renaming.rename(table.store, "Bo", "Bob")
    assert (table.state()["game"]["id"], list(counted(table))) == (1, ["ann", "Bob", "Cy"])


def test_a_sheet_added_on_two_computers_is_one_game_and_its_correction_travels(tmp_path):
    ours, theirs = table_with(tmp_path / "ours"), table_with(tmp_path / "theirs")
    ours.store.add_papers([paper(Ann=312)] * 2)
    theirs.store.add_papers([paper(Ann=312)])
    older = backup_of(theirs)
    ours.store.correct_paper(1, paper("2019-12-27", Ann=321))
    assert restore(theirs, backup_of(ours)) == "Added 1 game. Brought up to date: 1 game."
    restore(ours, older)
    assert cards(ours) == cards(theirs) == [("Ann", 312), ("Ann", 321)]
    assert len(theirs.store.people().everyone) == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "1 to 8 players"),
        ({"Ann": 1, "ANN": 2}, "has a seat already"),
        ({"Ann": -1}, "from 0 to"),
        ({"Ann": 1, "started": "26.12.2019"}, "Write the date"),
        ({"Ann": 1, "started": "0019-12-26"}, "The year"),
    ],
)
def test_a_sheet_that_no_game_could_fill_is_refused(fields, cause):
    with pytest.raises(BadInput, match=cause):
        paper(**fields)

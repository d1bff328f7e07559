"""The engine as others meet it: `advise`, `odds` and the functions of `kismet_table`."""

import doctest
import json
import shutil

import numpy as np
import pytest

from kismet_table.api import scoring
from kismet_table.api.scoring import advise, score
from kismet_table.cli import main
from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.rules import PLAIN
from kismet_table.engine.solver.cache import table_file
from kismet_table.home import solved_folder
from tests.engine.playing import card_with_open
from tests.solved import SOLVED_FOLDER, solved

LAST_TURN = str(card_with_open("flush"))


@pytest.fixture
def cached(home):
    solved()
    solved_folder().mkdir()
    shutil.copy(table_file(PLAIN, SOLVED_FOLDER), solved_folder())


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as exited:
            main(arguments)
        return exited.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("faces", [list("55236"), ["55236"], ["5,5,2,3,6"], ["5-5-2-3-6"]])
def test_advise_prints_one_json_line(run, cached, faces):
    status, out, err = run("advise", *faces, "--json")
    options = json.loads(out)["options"]
    assert (status, err, out.count("\n")) == (0, "", 1)
    fives = next(option for option in options if option.get("box") == "fives")
    assert (options[0]["hold"], options[0]["expected"]) == ([5, 5], pytest.approx(313.78, abs=0.01))
    assert (fives["points"], fives["parts"]["now"], fives["expected"]) == (
        10,
        10,
        pytest.approx(295.93, abs=0.005),
    )
    assert all(option["why"] and "chance" not in option for option in options)


def test_advise_gives_a_person_reasons(run, cached):
    _, out, _ = run("advise", "66113", "--roll", "2", "--card", "Full House Same Color=0, full-house=35")
    assert out.splitlines()[1].endswith("  Keep 6-6-1-1: a Flush 33% of the time")
    assert "6-6-1-1" in out.splitlines()[3]  # why it beats the next


def test_advise_to_beat_a_total(run, cached):
    arguments = ("advise", "22553", "--card", LAST_TURN, "--beat", "0")
    assert json.loads(run(*arguments, "--json")[1])["options"][0]["chance"] == 0.5556
    assert run(*arguments)[1].splitlines()[1].startswith(" 55.56%")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "five dice, not 0"),
        (["5523"], "five dice, not 4"),
        (["5", "5", "2", "3", "7"], "from 1 to 6"),
        (["5", "5", "2", "36"], "from 1 to 6"),
        (["55236", "--roll", "4"], "1, 2 or 3"),
        (["55236", "--card", "sixes=7"], "Sixes cannot hold 7"),
        (["55236", "--card", str(card_with_open())], "card is full"),
        (["55236", "--card", "chance=20"], "did you mean yarborough?"),
        (["55236", "--card", "Yahtzee=50"], "did you mean kismet?"),
        (["55236", "--card", "large straight=40"], "did you mean straight?"),
        (["55236", "--rules", "jokers"], "no house rule called 'jokers'"),
        (["55236", "--rules", "down-the-card", "--card", "treys=9,aces=3"], "Deuces is filled before Treys"),
        (["55236", "--beat", "300"], "at most 3 boxes open"),
    ],
)
def test_bad_input_gets_one_line_without_waiting_for_the_solver(run, arguments, cause):
    status, out, err = run("advise", *arguments)
    assert (bool(status), out, err.count("\n")) == (True, "", 1)
    assert cause in err
    assert not solved_folder().exists()


def test_odds_under_the_chosen_rules(run):
    assert run("odds")[1].splitlines()[-1].split() == ["Kismet", "6", "0.08%", "4.60%"]
    hands = map(json.loads, run("odds", "--rules", "small-straight", "--json")[1].splitlines())
    assert {hand["box"]: hand["ways"] for hand in hands}["small_straight"] == 1200


def test_scoring_from_python():
    assert score([6, 6, 6, 1, 1])["full_house"] == 35
    assert score([2] * 5, card={"Kismet": 55}, rules=["joker"])["straight"] == 30
    assert score([1, 1, 2, 3, 4], rules=["down-the-card"]) == {"aces": 2}
    with pytest.raises(KismetError, match="five dice"):
        score([1, 2, 3])


def test_advice_from_python(cached):
    best = advise([5, 5, 2, 3, 6])[0]
    assert (best.hold, sum(best.parts.values())) == ((5, 5), pytest.approx(best.expected))
    assert "5-5-2" in best.why
    best = advise([2, 2, 5, 5, 5], roll=3, card=card_with_open("flush").boxes, beat=34)[0]
    assert (best.box, best.points, best.chance) == ("flush", 35, 1)


def test_a_repeated_flag_adds_to_the_earlier_one(run, cached):
    assert run("advise", "55236", "--card", "sixes=24", "--card", "flush=35") == run(
        "advise", "55236", "--card", "sixes=24,flush=35"
    )
    assert run("odds", "--rules", "small-straight", "--rules", "mixed-two-pair") == run(
        "odds", "--rules", "small-straight,mixed-two-pair"
    )


def test_numbers_may_come_from_numpy_and_options_are_plain_values(cached):
    options = advise(np.array([5, 5, 2, 3, 6]), roll=np.int64(3), card={"sixes": np.int8(24)})
    assert options == advise([5, 5, 2, 3, 6], roll=3, card={"sixes": 24})
    assert (type(options[0].box), type(options[0].points), type(options[0].expected)) == (str, int, float)


@pytest.mark.parametrize(
    "arguments",
    [
        *[{"faces": each} for each in (None, 55236, "55236", [5.0] * 5, [True] * 5, [[1]] * 5)],
        *[{"card": each} for each in ("sixes=24", ["sixes"], {6: 24}, {"sixes": "24"}, {"sixes": None})],
        *[{"rules": each} for each in (None, 1, [1], "jokers")],
        {"roll": "2"},
        {"beat": "300", "card": card_with_open("flush").boxes},
    ],
    ids=lambda arguments: f"{arguments!r:.30}",
)
def test_any_bad_input_from_python_is_a_kismet_error(arguments):
    with pytest.raises(KismetError):
        advise(**{"faces": [5, 5, 2, 3, 6], **arguments})


def test_the_examples_in_the_manual_and_the_docstrings_hold(cached, pytestconfig):
    manual = pytestconfig.rootpath / "docs" / "reference" / "commands.md"
    for failed, tried in (
        doctest.testfile(str(manual), module_relative=False, encoding="utf-8"),
        doctest.testmod(scoring),
    ):
        assert (failed, tried > 0) == (0, True)

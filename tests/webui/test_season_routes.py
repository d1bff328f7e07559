"""Paper games, spreadsheets, and what an ending says."""

import csv
import io
from datetime import UTC, datetime, timedelta, timezone

import pytest

from kismet_table.scorekeeper.storage.papers import Paper, PaperSeat
from kismet_table.scorekeeper.views.seasons import season_view
from tests.scorekeeper.tables import play_out
from tests.webui.clients import Device

SHEET = "Date,Ann,Bo\n2019-12-26,312,287\n2019-12-26,312,287\n2020-01-18,199,340\n"


@pytest.fixture
def device(tmp_path):
    return Device(tmp_path)


def sheet_of(date="2019-12-26", **totals):
    return {"date": date, "players": [{"name": name, "total": total} for name, total in totals.items()]}


def bring(device, file, path="/api/import", **options):
    return device.post(path, data=file, content_type="text/csv", query_string=options)


def records(device, *keys):
    return {
        each["name"]: tuple(each[key] for key in keys) for each in device.get("/api/games").json["records"]
    }


def test_a_paper_game_counts_is_marked_and_is_corrected(device):
    device.start("Cy")
    added = device.post("/api/games/paper", json=sheet_of(Ann=312, Bo=278))
    assert (added.status_code, device.state["game"]["players"][0]["name"]) == (201, "Cy")
    assert records(device, "wins", "best") == {"Ann": (1, 312), "Bo": (0, 278)}
    path = f"/api/games/{added.json['id']}"
    device.post(f"{path}/paper", json=sheet_of("2020-01-01", Ann=213, Bo=287))
    assert records(device, "wins", "best") == {"Ann": (0, 213), "Bo": (1, 287)}
    (listed,) = device.get("/api/games?year=2020").json["games"]
    assert (listed["id"], listed["paper"], listed["started"]) == (added.json["id"], True, "2020-01-01")
    assert device.get("/api/games?year=2019").json["games"] == []
    assert [game["paper"] for game in device.get("/api/export.json").json["games"]] == [False, True]
    assert device.post("/api/games/1/paper", json=sheet_of(Ann=1)).status_code == 409


@pytest.mark.parametrize(
    "sheet",
    [
        sheet_of(),
        sheet_of(Ann=3120),
        sheet_of(Ann=10**400),
        sheet_of(Ann=-1),
        sheet_of(Ann="312"),
        sheet_of(Ann=312, ANN=300),
        sheet_of(**{" ": 312}),
        sheet_of("26.12.2019", Ann=312),
        sheet_of("2191-12-26", Ann=312),
    ],
)
def test_a_paper_game_that_cannot_be_is_refused(device, sheet):
    assert (device.post("/api/games/paper", json=sheet).status_code, records(device)) == (400, {})


def test_a_preview_says_what_is_new_and_adds_nothing(device):
    device.post("/api/games/paper", json=sheet_of("2018-05-05", ann=100))
    seen = bring(device, SHEET, "/api/import/preview").json
    assert (seen["games"], seen["first"], seen["last"]) == (3, "2019-12-26", "2020-01-18")
    assert seen["people"] == [
        {"name": "ann", "games": 3, "new": False},
        {"name": "Bo", "games": 3, "new": True},
    ]
    assert records(device, "games") == {"ann": (1,)}


def test_only_what_is_not_here_yet_is_added(device):
    device.post("/api/games/paper", json=sheet_of(Bo=287, Ann=312))
    assert [bring(device, SHEET).json[key] for key in ("games", "already")] == [2, 3]
    device.post("/api/people/rename", json={"name": "Ann", "to": "Nana"})
    device.delete("/api/games/2")
    assert bring(device, SHEET + "2020-02-02,300,200\n").json["games"] == 1
    assert records(device, "games") == {"Nana": (3,), "Bo": (3,)}


def test_a_game_that_was_corrected_or_erased_is_not_brought_again(device):
    bring(device, SHEET)
    device.post("/api/games/3/paper", json=sheet_of("2020-01-18", Ann=299, Bo=340))
    device.delete("/api/games/1")
    device.post("/api/games/1/erase")
    assert [bring(device, each).json["games"] for each in (SHEET, SHEET.replace("199", "299"))] == [0, 0]


def test_a_bad_cell_or_an_open_question_adds_nothing(device):
    unclear = "Date,Ann\n03/04/2019,312\n"
    assert "“19o”" in bring(device, SHEET.replace("199", "19o")).json["error"]
    assert bring(device, unclear, "/api/import/preview").json["asks"] == ["dates"]
    assert [bring(device, unclear, **options).status_code for options in ({}, {"dates": "soon"})] == [
        400,
        400,
    ]
    assert records(device) == {}
    assert bring(device, unclear, dates="mdy").json["first"] == "2019-03-04"


@pytest.mark.parametrize("language", ["en-US", "de-DE,de;q=0.9"])
def test_our_own_export_brings_the_same_standings(device, tmp_path, language):
    device.start("=1+1", "Al;-1,2", "'Zoë", rules=["joker"])
    device.turn("11111", "kismet")
    device.move("leave", player=3)
    device.move("finish")
    device.start("Bo", "Robot", computers=[None, "good"])
    device.turn("66665", "sixes")
    device.move("finish")
    device.start("Bo", virtual=True)
    device.move("throw")
    device.move("undo")
    play_out(device.table, {"Bo": "66666"})
    device.start("Bo")
    play_out(device.table, {"Bo": "66655"})
    device.start("Bo", "Unfinished")
    bring(device, SHEET)
    export = device.get("/api/export.csv", headers={"Accept-Language": language}).data
    other, keys = Device(tmp_path / "other"), ("games", "wins", "average", "best", "solo_best", "kismets")
    assert bring(other, export).json["left_out"] == ["1 game that did not count"]
    assert records(other, *keys) == records(device, *keys)
    assert [bring(each, export).json["games"] for each in (device, other)] == [0, 0]


def test_an_export_with_one_person_in_two_seats_is_brought_in(device, tmp_path):
    bring(device, "Date,Ann,Annie,Bo\n2019-12-26,250,312,287")
    device.post("/api/people/rename", json={"name": "Annie", "to": "Ann", "merge": True})
    export, other = device.get("/api/export.csv").data, Device(tmp_path / "other")
    assert [bring(each, export).json["games"] for each in (device, other)] == [0, 1]
    assert records(other, "wins", "best") == records(device, "wins", "best")


@pytest.mark.parametrize(
    ("language", "separator"),
    [
        ("fr", ";"),
        ("de-CH", ";"),
        ("pt-BR,en;q=0.5", ";"),
        ("es-MX", ","),
        ("en-GB,de", ","),
        ("*", ","),
        ("x/..", ","),
    ],
)
def test_the_export_has_the_separator_that_the_readers_excel_expects(device, language, separator):
    bring(device, SHEET)
    text = device.get("/api/export.csv", headers={"Accept-Language": language}).data.decode("utf-8-sig")
    assert next(csv.DictReader(io.StringIO(text), delimiter=separator))["player"] == "Ann"


def test_tonight_goes_on_past_midnight(device):
    now = datetime(2021, 3, 7, 0, 30, tzinfo=timezone(timedelta(hours=-8)))
    times = [(now - timedelta(hours=hours)).astimezone(UTC).isoformat() for hours in (26, 4, 0.2)]
    device.table.store.add_papers([Paper(time, (PaperSeat("Ann", 300),)) for time in (*times, "2021-03-01")])
    assert season_view(device.table.store, "tonight", now).games == 2


def test_an_ending_has_its_highlights_records_and_season(device):
    device.post("/api/games/paper", json=sheet_of(Ann=100, Bo=30))
    device.start("Ann", "Bo")
    assert device.get("/api/games/2/ending").status_code == 409
    play_out(device.table, {"Ann": "66655", "Bo": "12346"})
    ending = device.get("/api/games/2/ending").json
    assert [each["text"] for each in ending["records"]] == [
        "Highest score: Ann, with 127. The old record was 100.",
        "Widest win: Ann, with 95. The old record was 70.",
        "Highest score to lose: Bo, with 32. The old record was 30.",
        "Bo's best game yet. The old best was 30.",
    ]
    assert len(ending["highlights"]) == 3
    assert [(each["name"], each["wins"]) for each in ending["standings"]] == [("Ann", 1), ("Bo", 0)]


def test_a_record_under_unusual_rules_says_so(device):
    device.post("/api/games/paper", json=sheet_of(Ann=100))
    for rules in ([], [], ["joker"]):
        device.start("Ann", rules=rules)
        play_out(device.table, {"Ann": "66655"})
    (record,) = device.get("/api/games/4/ending").json["records"]
    assert record["text"].startswith("Highest score under these rules: Ann")


def test_a_game_finished_before_any_box_is_no_game(device):
    device.start("Ann", "Bo")
    device.move("finish")
    season = device.get("/api/season").json
    assert (season["games"], season["last"], records(device)) == (0, None, {})
    assert device.get("/api/games/1/ending").json["outcome"]["winners"] == []


def test_a_solo_best_comes_only_from_games_played_the_same_way(device):
    def play(undo=False, **options):
        game = device.start("Ann", **options).json["game"]
        if undo:
            device.move("throw")
            device.move("undo")
        play_out(device.table, {"Ann": "66655"})
        return game["best"]

    play(undo=True, virtual=True)
    assert records(device, "games", "best", "solo_best") == {"Ann": (1, None, None)}
    assert device.get("/api/games/1/ending").json["outcome"]["rethrown"]
    assert [play(virtual=True), play(virtual=True), play(), play(rules=["joker"]), play()] == [
        None,
        127,
        None,
        None,
        127,
    ]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("season?period=soon", 400),
        ("games?year=last", 400),
        ("person?name=Nobody", 404),
        ("games/7/ending", 404),
    ],
)
def test_what_is_not_there_is_refused(device, path, status):
    assert device.get(f"/api/{path}").status_code == status

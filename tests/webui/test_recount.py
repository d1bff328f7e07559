"""Every figure of a seeded family's years, against a plain recount from the export."""

import random
from datetime import date, timedelta
from itertools import combinations, groupby
from statistics import mode

import pytest

from kismet_table.engine.game.moves import Strength
from kismet_table.scorekeeper.storage.papers import Paper, PaperSeat
from tests.webui.clients import Device

FAMILY = ["Ann", "Bo", "Cy", "Zoë"]
PERIODS = ["all", "2019", "2020", "2021", "tonight"]


def random_paper(rng):
    """Totals are coarse, so that ties are common."""
    seats = [
        PaperSeat(
            name,
            rng.randrange(200, 400, 20),
            None,
            place > 0 and rng.random() < 0.1,
            rng.choice([None, 0, 1, 2]),
        )
        for place, name in enumerate(rng.sample(FAMILY, rng.randint(1, 4)))
    ]
    seats += [PaperSeat("Robot", rng.randrange(200, 400, 20), Strength.GOOD)] * (rng.random() < 0.2)
    day = date(2019, 1, 1) + timedelta(rng.randrange(3 * 365))
    rules = ("joker",) * (rng.random() < 0.2)
    return Paper(day.isoformat(), tuple(seats), rules, rng.random() < 0.1, rng.random() < 0.1)


def play_at_the_table(device, rng):
    game = device.start(*rng.sample(FAMILY, 2)).json["game"]
    for _ in range(rng.choice([0, 3, 30])):
        faces = str(rng.randint(1, 6)) * 5 if rng.random() < 0.1 else "".join(rng.choices("123456", k=5))
        if not game["over"]:
            game = device.move("score", box=rng.choice(list(device.roll(faces)["previews"]))).json["game"]
    if rng.random() < 0.8:
        device.move("finish")


@pytest.fixture(scope="module", params=[1, 2])
def family(request, tmp_path_factory):
    rng, device = random.Random(request.param), Device(tmp_path_factory.mktemp("table"))
    ids = device.table.store.add_papers([random_paper(rng) for _ in range(150)])
    for _ in range(5):
        play_at_the_table(device, rng)
    for deleted, left_out in zip(ids[:5], ids[5:10], strict=True):
        device.delete(f"/api/games/{deleted}")
        device.post(f"/api/games/{left_out}/demo", json={"demo": True})
    games = [
        game
        for game in device.get("/api/export.json").json["games"]
        if game["over"]
        and not game["demo"]
        and (game["paper"] or any(each["boxes"] for each in game["players"]))
    ]
    return device, sorted(games, key=lambda game: (game["started"], game["id"]))


def during(period, games):
    if period == "tonight":
        return [game for game in games if not game["paper"]]
    return [game for game in games if period in ("all", game["started"][:4])]


def totals(game):
    return {each["name"]: each["total"] for each in game["players"] if not each["left"]}


def won(name, game):
    return len(game["players"]) > 1 and totals(game)[name] == max(totals(game).values())


def longest_run(outcomes):
    return max((len(list(run)) for is_win, run in groupby(outcomes) if is_win), default=0)


def recount(name, games):
    own = [game for game in games if name in totals(game)]
    outcomes = [won(name, game) for game in own if len(game["players"]) > 1]
    full = [totals(game)[name] for game in own if not game["early"]]
    solo = [totals(game)[name] for game in own if not game["early"] and len(game["players"]) == 1]
    return {
        "games": len(own),
        "wins": sum(outcomes),
        "share": pytest.approx(sum(outcomes) / len(outcomes), abs=1e-4) if outcomes else None,
        "average": pytest.approx(sum(full) / len(full), abs=0.0501) if full else None,
        "best": max(full, default=None),
        "solo_best": max(solo, default=None),
        "kismets": sum(
            each["kismets"] or 0 for game in own for each in game["players"] if each["name"] == name
        ),
        "streak": [*reversed(outcomes), False].index(False),
        "longest_streak": longest_run(outcomes),
    }


def figures(standing):
    return {key: value for key, value in standing.items() if key not in ("name", "color", "emoji")}


def meetings(one, other, games):
    leads = [totals(game)[one] - totals(game)[other] for game in games if {one, other} <= set(totals(game))]
    return [sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)], leads.count(0)


def book(games, rules=(), virtual=False):
    alike = [
        game
        for game in games
        if not game["early"]
        and game["virtual"] == virtual
        and (tuple(game["rules"]) == rules or (game["paper"] and not game["rules"]))
    ]
    cards = [
        (game, each)
        for game in alike
        for each in game["players"]
        if each["name"] in FAMILY and not each["left"]
    ]
    contested = [(game, each) for game, each in cards if len(totals(game)) > 1]
    margins = [each["total"] - sorted(totals(game).values())[-2] for game, each in contested]
    streak = max((recount(name, games)["longest_streak"] for name in FAMILY), default=0)
    found = {
        "highest": max((each["total"] for _, each in cards), default=None),
        "margin": max(margins, default=0) if any(margin > 0 for margin in margins) else None,
        "streak": streak if streak > 1 else None,
        "kismets": max((each["kismets"] or 0 for _, each in cards), default=0) or None,
        "highest_loss": max(
            (each["total"] for game, each in contested if not won(each["name"], game)), default=None
        ),
        "lowest_win": min(
            (each["total"] for game, each in contested if won(each["name"], game)), default=None
        ),
    }
    return {feat: figure for feat, figure in found.items() if figure is not None}


@pytest.mark.parametrize(("period", "dice"), [*((each, "any") for each in PERIODS), ("all", "screen")])
def test_a_season(family, period, dice):
    device, games = (
        family[0],
        [game for game in during(period, family[1]) if dice == "any" or game["virtual"]],
    )
    season = device.get(f"/api/season?period={period}&dice={dice}").json
    expected = {name: each for name in FAMILY if (each := recount(name, games))["games"]}
    assert season["games"] == len(games) > 0
    assert {each["name"]: figures(each) for each in season["standings"]} == expected
    order = [(each["wins"], each["average"] or 0) for each in season["standings"]]
    assert order == sorted(order, reverse=True)
    met = [pair for pair in combinations(FAMILY, 2) if meetings(*pair, games) != ([0, 0], 0)]
    assert len(season["rivalries"]) == len(met)
    for rivalry in season["rivalries"]:
        assert (rivalry["wins"], rivalry["ties"]) == meetings(
            *(each["name"] for each in rivalry["people"]), games
        )
    if period.isdigit():
        assert device.get(f"/api/games?year={period}").json["records"] == season["standings"]


def test_the_record_book(family):
    device, games = family
    entries = device.get("/api/season?period=all").json["book"]
    rules = mode(tuple(game["rules"]) for game in games if game["rules"] or not game["paper"])
    assert {each["feat"]: each["figure"] for each in entries} == book(games, rules)
    for entry in entries:
        until = next(place for place, game in enumerate(games) if game["id"] == entry["id"])
        assert (
            book(games[: until + 1], rules)[entry["feat"]]
            == entry["figure"]
            != book(games[:until], rules).get(entry["feat"])
        )
        assert {each["name"] for each in entry["holders"]} <= set(totals(games[until]))


@pytest.mark.parametrize("name", FAMILY)
def test_a_persons_page(family, name):
    device, games = family
    page = device.get("/api/person", query_string={"name": name.upper()}).json
    full = [game for game in games if name in totals(game) and not game["early"]]
    assert figures(page["standing"]) == recount(name, games)
    assert page["best"]["id"] == max(full, key=lambda game: totals(game)[name])["id"]
    assert [(each["total"], each["won"]) for each in page["scores"]] == [
        (totals(game)[name], won(name, game)) for game in full
    ]
    assert len(page["years"]) >= 3
    for each in page["years"]:
        assert figures(each["standing"]) == recount(name, during(str(each["year"]), games))
    assert {each["people"][1]["name"]: (each["wins"], each["ties"]) for each in page["rivalries"]} == {
        other: meetings(name, other, games) for other in FAMILY if other != name
    }


def test_the_records_that_each_game_broke(family):
    device, games = family
    broken = 0
    for place, game in enumerate(games[:40]):
        before, after = (
            book(games[:end], tuple(game["rules"]), game["virtual"]) for end in (place, place + 1)
        )
        fallen = {each["feat"] for each in device.get(f"/api/games/{game['id']}/ending").json["records"]}
        assert fallen - {None} == {feat for feat in before if before[feat] != after[feat]}
        broken += len(fallen)
    assert broken > 5

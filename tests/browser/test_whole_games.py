"""The program from end to end: frames go through the real reader, and only the page is touched."""

import shutil
import time
from collections import Counter
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from benchmarks.serving import served
from kismet_table.engine.game.rules import PLAIN
from kismet_table.engine.solver.cache import table_file
from kismet_table.home import solved_folder
from kismet_table.vision.cameras.demo import scatter
from tests.browser.laptop import GOOD_GAME, faces_of, running_laptop
from tests.solved import SOLVED_FOLDER, solved
from tests.waiting import eventually
from training.play.film import Film

# Each turn's throws as (dice picked up, dice thrown), then the box to tap. The film does not wait for taps.
FILMED_TURNS = [
    ([("", "55236"), ("236", "514"), ("14", "26")], "Score 15 in Fives"),
    ([("55526", "33416"), ("16", "42"), ("2", "3")], "Score 35 in Flush"),
    ([("33344", "12345")], "Score 30 in Straight"),
]
HURRY = 4  # how much faster than life the demo runs
SHORT_TUMBLE = 4  # frames, after the first round: drawing and reading each is most of a turn's cost


@pytest.fixture
def thrown(monkeypatch):
    """The faces that the demo really threw last. Its clock is hurried."""
    faces = []

    def noted(*args, **options):
        cubes = scatter(*args, **options)
        faces[:] = [cube.face for cube in cubes]
        return cubes

    clock = SimpleNamespace(
        monotonic=lambda: HURRY * time.monotonic(), sleep=lambda seconds: time.sleep(seconds / HURRY)
    )
    monkeypatch.setattr("kismet_table.vision.cameras.demo.scatter", noted)
    monkeypatch.setattr("kismet_table.vision.cameras.demo.time", clock)
    return faces


def sit_down(tablet, *names):
    for name in names:
        tablet.page.get_by_label("Player\u2019s name").fill(name)
        tablet.page.keyboard.press("Enter")
    tablet.tap("Start the game")


def roll_the_demo(tablet, laptop, thrown, hold=()):
    """Confirms the camera's guess where it asks, as a player would."""
    rolled = f'[aria-label="Roll {laptop.game["roll"] + 1}"][aria-pressed="true"]'
    tablet.tap(tablet.find(".roll"))
    tablet.find(f"{rolled}, .question").first.wait_for()
    if tablet.find(".question").count():
        tablet.tap(tablet.find(".choice.primary"))
        tablet.find(rolled).wait_for()
    dice = [(die["face"], die["kept"]) for die in laptop.game["dice"]]
    assert sorted(dice) == sorted([(face, True) for face in hold] + [(face, False) for face in thrown])


def follow_the_advice(tablet, laptop, thrown):
    while hold := eventually(lambda: laptop.state()["advice"])["options"][0].get("hold"):
        expect(tablet.find(".view .ring")).to_have_count(len(hold))
        if [die["face"] for die in laptop.game["dice"] if die["held"] != die["advised"]]:
            tablet.tap("Hold")
        roll_the_demo(tablet, laptop, thrown, hold)


def score_the_most(tablet, game):
    box = max(game["card"], key=lambda box: game["previews"].get(box["id"], -1))
    points = game["previews"][box["id"]]
    name = f"Score {points} in {box['label']}"
    tablet.tap(tablet.find(f'[aria-label="{name}"], [aria-label="{name}, suggested"]'))
    if box["id"] in game["confirm"]:
        tablet.tap(f"Yes, fill {box['label']}")
    expect(tablet.find(".preview")).to_have_count(0)
    return points


def test_a_whole_game_is_played_through_the_demo_camera(home, listener, new_tablet, thrown, monkeypatch):
    """After the first round, Bo taps his dice in on another device."""
    scored = Counter()
    with running_laptop(home, listener, "demo") as laptop:
        tablet = new_tablet().join(laptop)
        sit_down(tablet, "Ann", "Bo")
        tablet.sees("demo game", ".camera-state")
        expect(tablet.find(".keypad")).to_have_count(0)
        for seat in range(2):
            roll_the_demo(tablet, laptop, thrown)
            follow_the_advice(tablet, laptop, thrown)
            scored[seat] += score_the_most(tablet, laptop.game)
        tablet.sees("Demo game: not in the records")
        monkeypatch.setattr("kismet_table.vision.cameras.demo.TUMBLING", SHORT_TUMBLE)
        for faces, box in GOOD_GAME:
            if box not in laptop.game["players"][1]["boxes"]:
                roll_the_demo(tablet, laptop, thrown)
                scored[0] += score_the_most(tablet, laptop.game)
                laptop.play((faces, box))
                scored[1] += laptop.game["players"][1]["boxes"][box]
                expect(tablet.player("Bo").locator(".total")).to_have_text(
                    str(laptop.game["players"][1]["total"])
                )

        players = laptop.game["players"]
        totals = [scored[seat] + player["bonus"] for seat, player in enumerate(players)]
        expect(tablet.find(".standing .total")).to_have_text([str(total) for total in totals])
        expect(tablet.find(".entry .tap")).to_have_count(30)
        tablet.sees(players[totals.index(max(totals))]["name"], ".result h1")


def test_turns_in_a_video_are_played_by_tapping_only_boxes(home, new_tablet, tmp_path):
    solved()
    solved_folder().mkdir()
    shutil.copy(table_file(PLAIN, SOLVED_FOLDER), solved_folder())
    film = Film(seed=1)
    for throws, _ in FILMED_TURNS:
        for picked_up, thrown in throws:
            film.pick_up(faces_of(picked_up))
            film.throw(faces_of(thrown), rest=0.8)

    with served(home, "--camera", str(film.save(tmp_path / "turns.avi"))) as server:
        tablet = new_tablet().join(server)
        sit_down(tablet, "Ann", "Bo")
        for throws, box in FILMED_TURNS:
            tablet.sees_dice("", roll=len(throws))
            tablet.tap(tablet.find(f'[aria-label^="{box}"]'))
            expect(tablet.find(f'[aria-label*="{box.removeprefix("Score ")}. Edit"]')).to_be_visible()
        cards = [player["boxes"] for player in server.state()["game"]["players"]]
        assert cards == [{"fives": 15, "straight": 30}, {"flush": 35}]

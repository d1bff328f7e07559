"""Every screen fits, can be tapped and can be read, at each size and in both themes."""

import random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from kismet_table.engine.game.doubts import Doubt
from tests.browser.laptop import GOOD_GAME
from tests.browser.tablet import LANDSCAPE, PHONE, PORTRAIT

NAMES = ["W" * 40, "Grandma Josephine-Marie", "Bo", "Théo", "Ann", "Eve", "Finn", "Gus"]

SMALLEST_PHONE, SMALL_PHONE = (320, 568), (375, 667)
LANDSCAPE_IN_SAFARI, PORTRAIT_IN_SAFARI = (1024, 668), (768, 924)  # less its bars
TABLETS = [LANDSCAPE, PORTRAIT, LANDSCAPE_IN_SAFARI, PORTRAIT_IN_SAFARI]

SMALL_TARGETS = """
    Array.from(document.querySelectorAll("button, a, select, input:not(.unseen), label.button"))
        .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
        .map((each) => each.getAttribute("aria-label") || each.textContent)
"""
OVERFLOW = """[
    document.documentElement.scrollWidth - innerWidth,
    document.documentElement.scrollHeight - innerHeight,
    Array.from(document.querySelectorAll(".section"))
        .reduce((sum, each) => sum + each.scrollWidth - each.clientWidth, 0),
]"""
SERIOUS_VIOLATIONS = """(within) =>
    axe.run(within, { resultTypes: ["violations"], preload: false }).then(({ violations }) => violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]))
"""


def check_sizes(tablet, fitting=()):
    """At the `fitting` sizes, nothing may scroll at all."""
    for size in dict.fromkeys([SMALLEST_PHONE, PHONE, PORTRAIT, *fitting, LANDSCAPE]):
        tablet.resize(size)
        sideways, down, within_card = tablet.page.evaluate(OVERFLOW)
        assert sideways == 0, size
        assert tablet.page.evaluate(SMALL_TARGETS) == [], size
        if size in fitting:
            assert (down, within_card) == (0, 0), size


def check_access(tablet, themes=("light",), within="html"):
    if not tablet.page.evaluate("'axe' in window"):
        tablet.page.evaluate(Axe().axe_script)
    for theme in themes:
        tablet.page.emulate_media(color_scheme=theme)
        expect(tablet.find("html")).to_have_class(theme)
        assert tablet.page.evaluate(SERIOUS_VIOLATIONS, within) == [], theme


@pytest.mark.parametrize(
    ("players", "fitting"),
    [(1, TABLETS), (4, TABLETS), (5, TABLETS), (8, [LANDSCAPE, LANDSCAPE_IN_SAFARI])],
)
def test_the_table_fits_one_screen(laptop, tablet, players, fitting):
    laptop.start(*NAMES[:players])
    laptop.play(*[GOOD_GAME[0]] * players, *[("12345", "kismet")] * players)
    tablet.sees("Round 3")
    check_sizes(tablet, fitting)
    laptop.throw("55236")
    laptop.throw("55216", kept="55")
    tablet.sees_dice("", roll=2)
    tablet.tap(tablet.die(3))
    tablet.sees("Your pick")
    check_sizes(tablet, fitting)
    laptop.throw("12345", doubt=Doubt.WEAK)
    tablet.sees("Not a throw")
    check_sizes(tablet, fitting)


SIMILAR = ["Grandma", "Grandpa", "Grandma Josephine-Marie", "Grandma Josephine-Maria", "W" * 40, "Christina"]


@pytest.mark.parametrize("players", [2, 4, 6])
def test_nothing_is_cut_off_in_a_whole_game_with_long_and_similar_names(laptop, tablet, players):
    chance = random.Random(players)
    laptop.start(*SIMILAR[-players:] if players == 2 else SIMILAR[:players])
    tablet.resize(SMALL_PHONE)
    while not (game := laptop.game)["over"]:
        faces = "".join(chance.choices("123456", k=5))
        laptop.throw(faces)
        if game["turn"] == game["round"] % players:  # each round is seen, and each player's turn
            tablet.sees_dice(faces, roll=1)
            tablet.find(".option").first.wait_for()
            assert tablet.cut_off() == [], game["round"]
        previews = laptop.game["previews"]
        laptop.move("score", box=max(previews, key=previews.get))
    tablet.find(".result").wait_for()
    for size in (SMALL_PHONE, PORTRAIT, LANDSCAPE):
        tablet.resize(size)
        assert tablet.cut_off() == [], size
    assert len(set(tablet.find(".heading .whole").all_inner_texts())) == players


def test_sixteen_boxes_fit_too(laptop, tablet):
    laptop.start(*NAMES[:4], rules=["small-straight"])
    laptop.roll("12346")
    expect(tablet.find(".preview")).to_have_count(16)
    check_sizes(tablet, [LANDSCAPE, PORTRAIT])


def test_the_table_and_its_sheets_are_accessible(laptop, tablet):
    laptop.play(("66665", "sixes"), ("12345", "fives"), ("12345", "kismet"))
    laptop.roll("23456")
    expect(tablet.find(".preview.suggested")).to_be_visible()
    check_access(tablet, ["dark", "light"])
    for opener in ("Menu", "Fix die 1", "Bonus", "Ann has 24 in Sixes. Edit", tablet.player("Ann")):
        tablet.tap(opener)
        check_sizes(tablet)
        check_access(tablet, within="#sheet")
        tablet.tap("Close")
    laptop.throw("1234")
    tablet.sees("Not a throw")
    check_access(tablet)


def test_every_other_screen_fits_and_is_accessible(laptop, tablet):
    laptop.start(*NAMES[:2])
    for turn in GOOD_GAME:
        laptop.play(turn, turn)
    game = laptop.game["id"]
    landmarks = {
        "table": "share the win",
        "new": "Who is playing?",
        "history": "The record",
        f"card/{game}": "Basic Section",
        f"review/{game}": "Luckiest roll",
        f"turns/{game}": "Latest first",
        "people": "needs mending",
        "help": "In one roll",
        "settings": "On this device",
        "tray": "Baud rate",
        "camera": "How shall we see",
    }
    for screen, landmark in landmarks.items():
        tablet.visit(screen)
        tablet.sees(landmark)
        check_sizes(tablet, TABLETS if screen == "table" else ())
        check_access(tablet)

"""Every screen fits, can be tapped and can be read, at each size and in both themes."""

import random
import re

import pytest
from playwright.sync_api import expect

from kismet_table.engine.game.doubts import Doubt
from tests.browser.laptop import GOOD_GAME
from tests.browser.tablet import LANDSCAPE, PHONE_ON_ITS_SIDE, PORTRAIT, SMALL_PHONE, TV

NAMES = ["W" * 40, "Grandma Josephine-Marie", "Bo", "Théo", "Ann", "Eve", "Finn", "Gus"]
SIMILAR = ["Grandma", "Grandpa", "Grandma Josephine-Marie", "Grandma Josephine-Maria", "W" * 40, "Christina"]

LANDSCAPE_IN_SAFARI, PORTRAIT_IN_SAFARI = (1024, 668), (768, 924)  # less its bars
TABLETS = [LANDSCAPE, PORTRAIT, LANDSCAPE_IN_SAFARI, PORTRAIT_IN_SAFARI]
PHONES = [SMALL_PHONE, PHONE_ON_ITS_SIDE]

PLACES = """() => Array.from(document.querySelectorAll(".key, .tools .button, .line .box"), (each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return [x, y, width, height].map(Math.round);
})"""
TYPE_SIZES = """() => Array.from(document.querySelectorAll("#page *"))
    .filter((each) => each.offsetWidth > 2 && each.checkVisibility({ visibilityProperty: true }))
    .map((each) => [
        Array.from(each.childNodes, (node) => node.data || "").join("").trim(),
        parseFloat(getComputedStyle(each).fontSize),
    ])
    .filter(([text]) => text)"""


@pytest.mark.parametrize(
    ("players", "fitting"),
    [(1, TABLETS + PHONES), (4, [*TABLETS, *PHONES, (1024, 730), TV]), (8, TABLETS + PHONES)],
)
def test_the_table_fits_one_screen(laptop, tablet, players, fitting):
    laptop.start(*NAMES[:players])
    laptop.play(*[GOOD_GAME[0]] * players, *[("12345", "kismet")] * players)
    laptop.throw("55236")
    laptop.throw("55216", kept="55")
    tablet.sees_dice("", roll=2)
    tablet.check_sizes(fitting)


@pytest.mark.parametrize("size", [LANDSCAPE, PORTRAIT, *PHONES])
def test_nothing_moves_under_a_finger(laptop, tablet, size):
    tablet.resize(size)
    tablet.page.evaluate("new Promise(requestAnimationFrame)")
    places = tablet.page.evaluate(PLACES)
    steps = [
        (lambda: tablet.tap_in("5"), "4 more"),
        (lambda: tablet.tap_in("5536"), "Keep the fives"),
        (lambda: tablet.tap("Hold"), "Tap in 2 new"),
        (lambda: tablet.tap_in("14"), "Tap Done"),
        (lambda: tablet.tap("Done"), "Keep the fives"),
        (lambda: laptop.table.notify("tray", "The tray failed and was restarted."), "The tray failed"),
        (lambda: laptop.throw("55566", kept="555"), "Score Full House, 42"),
        (lambda: laptop.throw("12345"), "Ann, pick your box"),
    ]
    for step, words in steps:
        step()
        tablet.sees(words)
        assert tablet.page.evaluate(PLACES) == places, words
        assert tablet.cut_off() == [], words


@pytest.mark.parametrize(
    ("page", "size", "most", "smallest", "large"), [("/", LANDSCAPE, 80, 15, 32), ("/tv", TV, 70, 28, 64)]
)
def test_the_game_reads_at_a_glance(laptop, new_tablet, page, size, most, smallest, large):
    laptop.start("Grandma", "Grandpa", "Mia", "Rob")
    laptop.play(*[GOOD_GAME[0]] * 4, *[GOOD_GAME[1]] * 2)
    laptop.roll("55236")
    screen = new_tablet()
    screen.resize(size)
    screen.join(laptop, page=page).sees("Keep the")
    sizes = screen.page.evaluate(TYPE_SIZES)
    words = [word for text, _ in sizes for word in text.split() if any(map(str.isalpha, word))]
    assert len(words) <= most
    assert min(size for _, size in sizes) >= smallest
    assert min(size for text, size in sizes if text.startswith(("Keep", "Mia\u2019s"))) >= large
    assert not [text for text, _ in sizes if "%" in text]
    assert "Grandma" in words


@pytest.mark.parametrize("players", [2, 6])
def test_nothing_is_cut_off_in_a_whole_game_with_long_and_similar_names(laptop, tablet, players):
    chance = random.Random(players)
    laptop.start(*SIMILAR[-players:])
    tablet.resize(SMALL_PHONE)
    while not (game := laptop.game)["over"]:
        faces = "".join(chance.choices("123456", k=5))
        laptop.throw(faces)
        if game["turn"] == game["round"] % players:  # each round is seen, and each player's turn
            tablet.sees_dice(faces, roll=1)
            tablet.find(".advice").wait_for()
            assert tablet.cut_off() == [], game["round"]
        previews = laptop.game["previews"]
        laptop.move("score", box=max(previews, key=previews.get))
    tablet.find(".result").wait_for()
    for size in (SMALL_PHONE, PORTRAIT, LANDSCAPE):
        tablet.resize(size)
        tablet.page.evaluate("new Promise(requestAnimationFrame)")
        assert tablet.cut_off() == [], size
    assert len(set(tablet.find(".standing .called").all_inner_texts())) == players
    expect(tablet.find(".totals .points")).to_have_text([str(each["total"]) for each in game["players"]])


def test_a_name_is_whole_wherever_it_has_room(laptop, tablet):
    laptop.start("Grandma Josephine-Marie", "Bo")
    tablet.sees("Grandma Josephine-Marie\u2019s turn", "h1")
    tablet.resize(SMALL_PHONE)
    expect(tablet.find(".standing .called").first).to_have_text("Grandma")
    laptop.start("Grandma", "Grandpa", "Mia", "Rob")
    laptop.roll("55236")
    tablet.resize(PHONE_ON_ITS_SIDE)
    expect(tablet.find("h1")).to_have_text(re.compile("^Grandma(\u2019s turn)?$"))
    tablet.resize(LANDSCAPE)
    expect(tablet.find(".heading .called")).to_have_text(["Grandma", "Grandpa", "Mia", "Rob"] * 2)


def test_a_phone_shows_the_movers_card_and_all_the_others_on_request(laptop, tablet):
    laptop.play(("55512", "fives"))
    tablet.resize(SMALL_PHONE)
    expect(tablet.find(".entry .cell")).to_have_count(15)
    expect(tablet.control("Write in Kismet")).to_be_in_viewport(ratio=1)
    tablet.tap("Show all cards")
    expect(tablet.control("Show one card")).to_be_in_viewport(ratio=1)
    tablet.tap("Ann has 15 in Fives. Edit", "20", "Show one card")
    expect(tablet.find(".entry .cell")).to_have_count(15)
    assert laptop.game["players"][0]["boxes"] == {"fives": 20}


def test_sixteen_boxes_fit_too(laptop, tablet):
    laptop.start(*NAMES[:4], rules=["small-straight"])
    laptop.roll("12346")
    expect(tablet.find(".preview")).to_have_count(16)
    tablet.check_sizes([LANDSCAPE, PORTRAIT])


def test_the_table_and_its_sheets_are_accessible(laptop, tablet):
    laptop.play(("66665", "sixes"), ("12345", "fives"), ("12345", "kismet"))
    tablet.sees("Ann scored")
    tablet.tap("Write in Yarborough")
    tablet.check_access(within="#sheet")
    laptop.roll("23456")
    expect(tablet.find(".preview.suggested")).to_be_visible()
    tablet.check_access(["dark", "light"])
    for opener in ("Menu", "Fix a die", "Why?", "Bonus", "Ann has 24 in Sixes. Edit", tablet.player("Ann")):
        tablet.tap(opener)
        tablet.check_sizes()
        tablet.check_access(within="#sheet")
        tablet.tap("Close")
    tablet.show_detail()
    tablet.check_sizes([LANDSCAPE, PORTRAIT])
    tablet.check_access()
    laptop.throw("12345", doubt=Doubt.WEAK)
    tablet.sees("Not a throw")
    tablet.check_sizes([LANDSCAPE, PORTRAIT])
    tablet.check_access()


def test_every_other_screen_fits_and_is_accessible(laptop, tablet):
    laptop.start(*NAMES[:2])
    landmarks = {
        "new": "Who is playing?",
        "help": "In one roll",
        "settings": "On this device",
        "tray": "Baud rate",
        "camera": "How shall we see",
    }
    for screen, landmark in landmarks.items():
        tablet.visit(screen)
        tablet.sees(landmark)
        tablet.check_sizes()
        tablet.check_access()

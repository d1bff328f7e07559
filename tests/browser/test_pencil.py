"""A game with no dice on the page: a box, then its points."""

from playwright.sync_api import expect

from tests.browser.laptop import GOOD_GAME
from tests.browser.tablet import SMALL_PHONE


def boxes(laptop):
    return [player["boxes"] for player in laptop.game["players"]]


def test_two_taps_write_a_box_which_can_be_undone_and_moved(laptop, tablet):
    tablet.resize(SMALL_PHONE)
    tablet.tap("Write in Fives")
    expect(tablet.find(".numbers button")).to_have_text(["0", "5", "10", "15", "20", "25"])
    tablet.tap("15", "Write in Kismet", "0")
    tablet.sees("Ann\u2019s turn")
    assert boxes(laptop) == [{"fives": 15}, {"kismet": 0}]
    tablet.tap(
        "Ann has 15 in Fives. Edit",
        "Move it to another box…",
        tablet.find(".place").get_by_text("Sixes"),
        "18",
    )
    expect(tablet.control("Ann has 18 in Sixes. Edit")).to_be_visible()
    tablet.tap("Undo", "Undo")
    tablet.sees("Bo\u2019s turn")
    assert boxes(laptop) == [{"fives": 15}, {}]


def test_a_written_further_kismet_asks_first_and_other_points_do_not(laptop, tablet):
    laptop.play(GOOD_GAME[-1], GOOD_GAME[0])
    tablet.sees("Bo scored")
    tablet.tap("Write in Fours", "20")
    expect(tablet.find(".losses li")).to_have_text(["Bo takes a zero in Deuces"])
    tablet.tap(
        "Yes, fill Fours", "Write in Flush", tablet.page.get_by_role("switch", name="five alike"), "35"
    )
    tablet.tap("Yes, fill Flush", "Write in Yarborough", "20")
    tablet.sees("Bo\u2019s turn")
    assert boxes(laptop) == [
        {"fours": 20, "flush": 35, "yarborough": 20, "kismet": 65},
        {"aces": 3, "deuces": 0, "treys": 0},
    ]


def test_only_the_next_box_can_be_written_down_the_card(laptop, tablet):
    laptop.start("Ann", rules=["down-the-card"])
    expect(tablet.find('[aria-label^="Write in"]')).to_have_count(1)
    expect(tablet.control("Write in Aces")).to_be_visible()

"""Several screens at one table, and what goes wrong with each."""

from playwright.sync_api import expect

from benchmarks.browsing import HOST
from tests.browser.tablet import PHONE


def test_a_second_device_joins_by_the_code_and_shares_the_game(laptop, tablet, new_tablet):
    tablet.tap("Menu", "Add a device")
    expect(tablet.find(".invitation img")).to_be_visible()
    expect(tablet.control("Reset the key…")).to_have_count(0)
    code = tablet.find(".code").inner_text()
    tablet.tap("Close")

    phone = new_tablet()
    phone.page.goto(f"http://{HOST}:{laptop.port}/")
    phone.page.get_by_label("Code").fill(code)
    phone.tap("Join")
    phone.tap_in("55236")
    tablet.tap(tablet.die(1))
    expect(phone.die(1)).to_have_attribute("aria-pressed", "true")


def test_resetting_the_key_on_the_laptop_sends_tablets_to_join_again(laptop, tablet, new_tablet):
    own_screen = new_tablet().join(laptop, host="127.0.0.1")
    own_screen.tap("Menu", "Add a device", "Reset the key…", "Reset the key")
    tablet.sees("Join the Kismet table")
    own_screen.sees(laptop.family_key.code, ".code")


def test_a_device_out_of_touch_says_so_and_catches_up(laptop, tablet):
    tablet.page.context.set_offline(True)
    tablet.tap_in("12345")
    tablet.sees("The table did not answer", "#toast")
    laptop.roll("55236")
    tablet.sees("Out of touch", ".banners")
    tablet.resize(PHONE)
    tablet.control("Kismet").scroll_into_view_if_needed()
    expect(tablet.find(".banner")).to_be_in_viewport()
    tablet.page.context.set_offline(False)
    tablet.sees_dice("55236", roll=1)
    expect(tablet.find(".banner")).to_have_count(0)


def test_a_move_that_was_not_saved_is_not_shown(laptop, tablet):
    laptop.roll("55236")
    tablet.page.route("**/api/moves", lambda route: route.fulfill(status=507, json={"error": "Disk full."}))
    tablet.tap("Score 10 in Fives")
    tablet.sees("Disk full.", "#toast")
    expect(tablet.player("Ann").locator(".total")).to_have_text("0")

    laptop.table.notify("dice tray-failed", "The tray failed and was restarted.")
    tablet.sees("The tray failed", ".banner")
    tablet.tap("Dismiss")
    expect(tablet.find(".banner")).to_have_count(0)


def test_a_game_that_only_failed_to_arrive_is_not_offered_for_deleting(laptop, tablet):
    tablet.page.route("**/api/games/1", lambda route: route.abort())
    tablet.tap("Menu", "Print this card")
    tablet.sees("The table did not answer")
    expect(tablet.control("Delete this game")).to_have_count(0)

    tablet.page.route("**/api/games/1", lambda route: route.fulfill(status=500, json={"error": "Damaged."}))
    tablet.tap("Try again", "Delete this game")
    tablet.sees("Damaged.", "#toast")
    tablet.sees("Scorecard", "h1")


def test_the_look_follows_the_device_until_one_is_chosen(tablet):
    tablet.page.emulate_media(color_scheme="dark")
    expect(tablet.find("html")).to_have_class("dark")
    tablet.tap("Menu", "Settings", "Light")
    tablet.page.reload()
    expect(tablet.control("Light")).to_have_attribute("aria-pressed", "true")
    expect(tablet.find("html")).to_have_class("light")


def test_the_page_is_never_white(laptop, tablet):
    tablet.visit("card/999")
    expect(tablet.control("Try again")).to_be_visible()
    tablet.visit("nowhere")
    tablet.sees("Ann\u2019s turn")

    tablet.page.route("**/api/table*", lambda route: route.fulfill(json=laptop.state() | {"waiting": None}))
    laptop.roll("12345")
    tablet.sees("Something went wrong on this page")
    tablet.page.unroute_all(behavior="wait")

    tablet.page.route("**/main.js", lambda route: route.abort())
    tablet.page.reload()
    tablet.sees("Load the page again")
    tablet.faults.clear()

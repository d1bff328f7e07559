"""Merging and separating people, erasing a game, and restoring a backup, on the page."""

from tests.scorekeeper.storage.families import backup_of, counted, finish_game, table_with


def test_two_who_sat_together_are_merged_only_after_a_warning_and_can_be_separated(laptop, new_tablet):
    finish_game(laptop.table, "Nana", "Rosa")
    tablet = new_tablet().join(laptop)
    tablet.visit("people")
    tablet.tap(tablet.find(".buttons button").filter(has_text="Nana"))
    tablet.tap(tablet.page.get_by_role("dialog").get_by_role("button").filter(has_text="Rosa"))
    tablet.sees("Nana and Rosa sat in the same game once")
    tablet.tap("Merge anyway")
    tablet.sees("Nana is now Rosa in every game.")
    tablet.tap(tablet.find(".buttons button").filter(has_text="Rosa"), "Separate them")
    tablet.sees("Nana and Rosa are two people again.")
    assert counted(laptop.table) == {"Nana": 1, "Rosa": 1}


def test_an_erased_game_stays_out_when_its_backup_is_restored(laptop, new_tablet, tmp_path):
    backup = backup_of(table_with(tmp_path, "Xanthippe", "Cy"))
    file = {"name": "backup.zip", "mimeType": "application/zip", "buffer": backup}
    tablet = new_tablet().join(laptop)
    tablet.visit("history")
    tablet.find("input[accept*=zip]").set_input_files(file)
    tablet.sees("Added 2 games.")
    tablet.page.keyboard.press("Escape")
    laptop.table.mark(1, deleted=True)
    tablet.tap("Deleted", "Erase")
    tablet.tap("Erase it")
    tablet.sees("No games here.")
    tablet.find("input[accept*=zip]").set_input_files(file)
    tablet.sees("Erased here, and left out: 1 game.")

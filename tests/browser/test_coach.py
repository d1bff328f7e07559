"""The review of a game, by touch."""

from tests.browser.laptop import GOOD_GAME


def test_a_costly_decision_is_tried_again(laptop, tablet):
    for hints in ("always", "off"):
        laptop.start("Zoë + Jo/Jo", hints=[hints])
        laptop.play(("33333", "treys"), *GOOD_GAME[:2], *GOOD_GAME[3:-1], ("12346", "kismet"))
    tablet.tap("Review")
    tablet.sees("On turn 1, there were")
    tablet.tap(tablet.control("Try it again").first, "Flush: 35")
    tablet.sees("Not quite.")
    tablet.tap("Try once more")
    tablet.check_sizes()
    tablet.check_access()
    tablet.tap("Kismet: 65")
    tablet.sees("You found it!")
    tablet.tap("Done")
    tablet.sees("it was better to score 65 in Kismet than to score 15 in Treys")

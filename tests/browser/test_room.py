"""What the whole room gets: sounds from one device, celebrations, and the television."""

from playwright.sync_api import expect

from benchmarks.browsing import HOST
from kismet_table.engine.game.doubts import Doubt
from tests.browser.laptop import GOOD_GAME
from tests.browser.tablet import TV
from tests.waiting import eventually

TICK, CHIME, FANFARE = 2, 2, 8  # notes
# Sound as a browser with a loudspeaker has it, which the machine that runs the tests may lack.
LISTEN = """() => {
    window.notes = [];
    const resumed = new WeakSet();
    Object.defineProperty(BaseAudioContext.prototype, "state", {
        get() { return resumed.has(this) ? "running" : "suspended"; },
    });
    AudioContext.prototype.resume = function () { resumed.add(this); this.onstatechange(); };
    OscillatorNode.prototype.start = function () { notes.push(Math.round(this.frequency.value)); };
    OscillatorNode.prototype.stop = () => {};
}"""
# It never finishes a sentence, and loses one that comes straight after a cancel.
SAFARIS_VOICE = """() => {
    window.said = [];
    let cancelled = -Infinity;
    Object.defineProperty(speechSynthesis, "speaking", { get: () => said.length > 0 });
    speechSynthesis.speak = ({ text }) => performance.now() - cancelled > 200 && said.push(text);
    speechSynthesis.cancel = () => { said.push("(cancel)"); cancelled = performance.now(); };
}"""


def heard(device):
    return device.page.evaluate("notes.splice(0)")


def listening(device):
    device.page.evaluate(LISTEN)
    device.tap(device.find("h1"))
    return device


def test_one_device_ticks_and_chimes_and_any_can_mute_it_or_take_it_over(laptop, tablet, new_tablet):
    phone = listening(new_tablet().join(laptop))
    first = eventually(lambda: laptop.state()["sound"]["device"])
    listening(tablet)
    eventually(lambda: laptop.state()["sound"]["device"] != first)

    def sounds(words):
        for device in (tablet, phone):
            device.sees(words)
        return heard(tablet), heard(phone)

    laptop.throw("55236")
    tick, silence = sounds("Keep the fives")
    assert (len(tick), silence) == (TICK, [])
    laptop.throw("55566", kept="55", doubt=Doubt.WEAK)
    chime, silence = sounds("Is this Ann")
    assert (len(chime), silence) == (CHIME, [])
    assert chime != tick
    tablet.tap("Yes")
    assert sounds("Score Full House") == (tick, [])
    laptop.move("count", roll=3)
    laptop.throw("12346")
    assert sounds("Ann, pick your box") == (chime, [])
    laptop.move("score", box="full_house")
    assert sounds("Bo\u2019s turn") == (tick, [])
    laptop.move("undo")
    assert sounds("Ann, pick your box") == ([], [])

    phone.tap("Mute")
    expect(tablet.control("Mute")).to_have_attribute("aria-pressed", "true")
    laptop.move("score", box="full_house")
    assert sounds("Bo\u2019s turn") == ([], [])
    phone.tap("Mute")
    assert eventually(lambda: heard(phone)) == tick
    tablet.tap(tablet.find("h1"))
    laptop.throw("66666")
    silence, fanfare = sounds("Score Kismet, 80")
    assert (silence, len(fanfare)) == ([], TICK + FANFARE)


def test_a_kismet_is_celebrated_once_and_delays_no_tap(laptop, tablet):
    laptop.roll("66666")
    tablet.sees("Kismet!", "#cheer")
    seen = tablet.page.evaluate("""() => {
        const { x, y, width, height } = document.querySelector(".cheer").getBoundingClientRect();
        const under = document.elementFromPoint(x + width / 2, y + height / 2);
        return [Boolean(under.closest("#page")), document.getAnimations().length];
    }""")
    assert seen == [True, 0]  # the tests' tablets ask for reduced motion
    tablet.tap("Score 80 in Kismet, suggested")
    expect(tablet.find(".cheer")).to_have_count(0)
    tablet.tap("Undo")
    tablet.sees("Score Kismet, 80")
    assert tablet.find(".cheer").count() == 0
    laptop.play(GOOD_GAME[0], GOOD_GAME[-1])
    tablet.page.reload()
    tablet.sees("Bo scored 65")
    assert tablet.find(".cheer").count() == 0


def test_a_television_follows_a_game_with_no_touch(laptop, new_tablet):
    tv = new_tablet()
    tv.resize(TV)
    tv.page.goto(f"http://{HOST}:{laptop.port}/tv")
    tv.page.keyboard.type(f"{laptop.family_key.code}\n")
    tv.sees("Start a game")
    laptop.start("Ann", "Bo")
    for faces, box in GOOD_GAME[2:5]:
        laptop.play(("12346", box), (faces, box))
    laptop.play(("12346", "sixes"))
    laptop.roll("66661")
    tv.sees("Keep the sixes")
    expect(tv.find(".standing .called")).to_have_text(["Bo", "Ann"])
    expect(tv.find(".slot.suggested")).to_have_count(4)
    expect(tv.find(".basic .filled")).to_have_text(["Treys9", "Fours12", "Fives15"])
    expect(tv.find(".basic .preview")).to_have_text(["1", "24"])
    expect(tv.find("button, a")).to_have_count(0)
    tv.check_access()
    laptop.move("score", box="sixes")
    laptop.play(("12346", "aces"), ("11123", "aces"))
    tv.sees("Bo earns the 35 bonus!", "#cheer")
    laptop.throw("55236", doubt=Doubt.WEAK)
    tv.sees("Answer on the tablet")
    assert tv.cut_off() == []
    laptop.move("finish")
    tv.sees("Bo wins", ".result")
    laptop.start(*(f"Christopher {letter}" for letter in "ABCDEFGH"))
    for turn in GOOD_GAME[:2]:
        laptop.play(turn, *[("12346", turn[1])] * 7)
    laptop.move("finish")
    tv.sees("Christopher A wins", ".result")
    tv.find(".memories").wait_for()
    assert tv.cut_off() == []


def test_pips_are_round_until_a_device_asks_for_shapes(laptop, tablet):
    laptop.roll("55236")
    expect(tablet.die(1).locator("circle")).to_have_count(5)
    tablet.tap("Menu", "Settings", "A shape for each color", "Game")
    tablet.page.reload()
    expect(tablet.die(1).locator("path")).to_have_count(5)


def test_speech_drops_what_is_stale_pauses_for_safari_and_is_muted_too(laptop, tablet):
    def hears(words):
        return eventually(lambda: words in (said := " ".join(tablet.page.evaluate("said"))) and said)

    tablet.page.evaluate(SAFARIS_VOICE)
    tablet.tap("Menu", "Settings", tablet.page.get_by_role("switch", name="Call the game aloud"), "Game")
    laptop.roll("55236")
    assert "Ann, roll 1: 2, 3, 5, 5 and 6." in hears("Keep the fives.")
    tablet.fix(5, 5)
    hears("(cancel) Ann, roll 1: 2, 3, 5, 5 and 5.")
    tablet.tap("Mute", "Score 15 in Fives")
    tablet.sees("Ann: 15 in Fives. Bo\u2019s turn.", "#caller")
    tablet.page.wait_for_timeout(300)
    assert "15 in Fives" not in hears("Ann")

"""A family's tablet: it joins by the QR code's link and is worked by touch."""

import math
import time

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.browsing import HOST

LANDSCAPE, PORTRAIT, PHONE = (1024, 768), (768, 1024), (390, 844)
SMALLEST_PHONE, SMALL_PHONE, PHONE_ON_ITS_SIDE, TV = (320, 568), (375, 667), (667, 375), (1920, 1080)
PATIENCE_MS = 60_000
DOUBLE_TAP_SECONDS, SAME_SPOT_PX = 0.45, 30
CENTER = """(target) => {
    target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = target.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""

# Any word that reaches beyond something which hides its overflow, or beyond the page.
CUT_OFF = """(within) => {
    const words = document.createTreeWalker(document.querySelector(within), NodeFilter.SHOW_TEXT);
    const cut = [];
    while (words.nextNode()) {
        const text = words.currentNode;
        const range = document.createRange();
        range.selectNode(text);
        const box = range.getBoundingClientRect();
        if (!text.data.trim() || !box.width || text.parentElement.closest(".unseen, select")) continue;
        const slack = parseFloat(getComputedStyle(text.parentElement).fontSize) / 3;  // a line's leading
        for (let holder = text.parentElement; holder; holder = holder.parentElement) {
            const { overflowX, overflowY } = getComputedStyle(holder);
            const edge = holder.getBoundingClientRect();
            const isWall = overflowX === "hidden" || holder.matches("html, .cell, .button, .standing");
            const wide = isWall && (box.left < edge.left - 1 || box.right > edge.right + 1);
            const sticksOut = box.top < edge.top - slack || box.bottom > edge.bottom + slack;
            const tall = (overflowY === "hidden" || holder.matches(".standing, .stage")) && sticksOut;
            if (wide || tall) cut.push(text.data);
            if (wide || tall || overflowX === "auto") break;
        }
    }
    return cut;
}"""
SMALL_TARGETS = """
    Array.from(document.querySelectorAll("button, a, select, input:not(.unseen), label.button"))
        .filter((each) => each.checkVisibility({ visibilityProperty: true }))
        // The game gives up four pixels for a whole card on one screen, and more on the very smallest phones.
        .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < (
            !each.closest(".table") ? 44 : Math.min(innerWidth, innerHeight) < 375 ? 34 : 39.5))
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


class Tablet:
    def __init__(self, browser):
        self.page = browser.new_context(has_touch=True, reduced_motion="reduce").new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note_policy_violation)
        self.wipe()

    def wipe(self):
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.context.set_offline(False)
        if self.page.url.startswith("http"):
            self.page.evaluate("localStorage.clear()")
        self.page.goto("about:blank")
        self.page.context.clear_cookies()
        self.page.emulate_media(media="null", color_scheme="light")
        self.resize(LANDSCAPE)
        self.faults.clear()
        self._last_tap = (-math.inf, (0, 0))

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def join(self, server, host=HOST, page="/"):
        self.page.goto(f"http://{host}:{server.port}{page}?key={server.key}")
        expect(self.page.locator(".splash")).to_have_count(0)
        return self

    def visit(self, screen):
        self.page.evaluate("(screen) => { location.hash = screen; }", screen)

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def find(self, selector):
        return self.page.locator(selector)

    def control(self, name):
        """A button or a link, by the name that a screen reader gives it."""
        by_role = self.page.get_by_role
        return by_role("button", name=name, exact=True).or_(by_role("link", name=name, exact=True))

    def center_of(self, target):
        return target.evaluate(CENTER)

    def tap(self, *targets):
        """Taps each name or locator in turn, pausing as a person would between two taps on one spot."""
        for each in targets:
            target = self.control(each) if isinstance(each, str) else each
            spot = self.center_of(target)
            when, where = self._last_tap
            if math.dist(spot, where) < SAME_SPOT_PX:
                self.page.wait_for_timeout(1000 * max(0, when + DOUBLE_TAP_SECONDS - time.monotonic()))
            target.tap()
            self._last_tap = (time.monotonic(), spot)

    def tap_in(self, digits):
        for digit in digits:
            self.find(f'[aria-label="Tap in a {digit}"]').tap()

    def fix(self, number, face):
        self.tap("Fix a die", f"Die {number} shows {face}")

    def show_detail(self):
        self.page.evaluate(
            "import('/static/js/lib/preferences.js').then(({ prefer }) => prefer('detailed', true))"
        )

    def die(self, number):
        return self.find(f'[aria-label^="Die {number}:"]')

    def player(self, name):
        return self.find(".standing").filter(has_text=name)

    def sees(self, text, within="body"):
        expect(self.find(within)).to_contain_text(text)

    def cut_off(self, within="body"):
        return self.page.evaluate(CUT_OFF, within)

    def check_sizes(self, fitting=()):
        """Nothing is too wide or too small to tap, and at the `fitting` sizes nothing scrolls at all."""
        for size in dict.fromkeys([SMALLEST_PHONE, PHONE, PORTRAIT, *fitting, LANDSCAPE]):
            self.resize(size)
            self.page.evaluate("new Promise(requestAnimationFrame)")  # which follows the resize event
            sideways, down, within_card = self.page.evaluate(OVERFLOW)
            assert sideways == 0, size
            assert not (small := self.page.evaluate(SMALL_TARGETS)), (size, small)
            if size in fitting:
                assert not (cut := self.cut_off()), (size, cut)
                assert (down, within_card) == (0, 0), (size, down, within_card)
        self.resize(LANDSCAPE)

    def check_access(self, themes=("light",), within="html"):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        for theme in themes:
            self.page.emulate_media(color_scheme=theme)
            expect(self.find(f"html.{theme}")).to_be_attached()
            assert not (found := self.page.evaluate(SERIOUS_VIOLATIONS, within)), (theme, found)

    def sees_dice(self, digits, roll):
        expect(self.find(f'[aria-label="Roll {roll}"]')).to_have_attribute("aria-pressed", "true")
        for place, digit in enumerate(digits, start=1):
            expect(self.find(f'[aria-label^="Die {place}: {digit},"]')).to_be_visible()

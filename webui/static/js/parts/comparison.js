// Two moves side by side. Each part of their worth has a bar, which leans toward the move that is ahead.

import { h, svg } from "../lib/dom.js";
import { prefer, preferences } from "../lib/preferences.js";
import { redraw } from "../lib/redraw.js";
import { percent } from "../lib/words.js";
import { live } from "../live.js";
import { select, toggle } from "./controls.js";
import { keepingDiceTogether } from "./die.js";
import { openSheet } from "./sheet.js";

const PARTS = ["This turn’s box", "The bonus", "Boxes left for later"];
const FULL_BAR = 4; // the fewest points that fill a bar, so that a toss-up looks like one

/**
 * Compares the first of `options` with `other`, and then with any that the player picks.
 * @param {string | null} [note]
 */
export function openComparison(options, other, subject, note = null) {
  const [best, ...rest] = options;
  const choose = (option) => {
    other = option;
    redraw();
  };
  const named = rest.map((option) => [option, option.action]);
  const view = () => ({
    title: "Why?",
    body: [
      h("p.lead", h("strong", keepingDiceTogether(`${best.reason}.`)), note && ` ${note}`),
      comparison(best, other),
      rest.length > 1 && h("label", "Compare with", select("Compare with", named, other, choose)),
      detailSwitch(),
    ],
  });
  openSheet(view, subject);
}

export function detailSwitch() {
  const help = "Odds, costs, pace and chances of winning, always on this device.";
  return toggle("Detailed view", help, preferences.detailed, (on) => prefer("detailed", on));
}

export function comparison(best, other) {
  const [ours, theirs] = [best, other].map(inTenths);
  const scale = Math.max(FULL_BAR, ...PARTS.map((unused, part) => Math.abs(ours[part] - theirs[part])));
  const points = (label, part) =>
    row(label, ours[part].toFixed(1), theirs[part].toFixed(1), (ours[part] - theirs[part]) / scale);
  const toWin = "chance" in best && live.state.coach.shows_chances;
  return h(
    "div.comparison",
    h("p", keepingDiceTogether(other.why)),
    h(
      "div.moves",
      h("p.ours", h("small", "Best"), h("strong", keepingDiceTogether(best.action))),
      h("p", h("small", other.cost_text), h("strong", keepingDiceTogether(other.action))),
    ),
    toWin &&
      row("Chance to win", percent(best.chance), percent(other.chance), lean(best.chance, other.chance)),
    PARTS.map(points),
    points("All together", PARTS.length),
    h("p.quiet", "These are the points on average, on top of the boxes that are filled."),
  );
}

/** The three parts and their sum. The last part takes up the rounding, so that they add up as shown. */
function inTenths({ parts }) {
  const tenths = (points) => Math.round(10 * points);
  const [now, bonus, sum] = [parts.now, parts.bonus, parts.now + parts.bonus + parts.later].map(tenths);
  const later = parts.later && sum - now - bonus;
  return [now, bonus, later, now + bonus + later].map((each) => each / 10);
}

function lean(ours, theirs) {
  return ours && (ours - theirs) / ours;
}

function row(label, ours, theirs, lead) {
  const width = 50 * Math.min(1, Math.abs(lead));
  return h(
    "div.part",
    h("span.what", label),
    h("strong", ours),
    svg(
      "svg",
      { viewBox: "0 0 100 1", preserveAspectRatio: "none", "aria-hidden": true },
      svg("rect", { class: { ours: lead > 0 }, x: lead > 0 ? 50 - width : 50, width, height: 1 }),
      svg("path", { d: "M50 0v1" }),
    ),
    h("strong", theirs),
  );
}

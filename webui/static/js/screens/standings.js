// @ts-check
// The parts of a season: its standings, its record book, and who beats whom.

import { h, svg } from "../lib/dom.js";
import { counted, listed, percent } from "../lib/words.js";
import { tint, token } from "../parts/controls.js";
import { panel } from "../parts/frame.js";
import { dayOf } from "./outcome.js";

/** @param {{name: string}} person */
export function pageOf({ name }) {
  return `#person/${encodeURIComponent(name)}`;
}

/** @param {{id: number, paper: boolean}} game */
export function cardOf({ id, paper }) {
  return `#${paper ? "paper" : "card"}/${id}`;
}

/**
 * @param {Api.Standing} standing
 * @returns {[string, string][]}
 */
export function figuresOf({ games, share, average, best, kismets }) {
  /** @param {number | null} number */
  const whole = (number) => (number === null ? "–" : Math.round(number).toLocaleString());
  return [
    ["games", whole(games)],
    ["won", share === null ? "–" : percent(share)],
    ["average", whole(average)],
    ["best", whole(best)],
    ["Kismets", whole(kismets)],
  ];
}

/** @param {[string, string][]} figures */
export function tally(figures) {
  return h(
    "span.tally",
    figures.map(([label, figure]) => h("span", h("strong", figure), " ", h("small", label))),
  );
}

/** @param {Api.Standing} standing */
export function streak({ streak: now, longest_streak: longest }) {
  if (now > 1) return h("span.streak", `🔥 ${now} in a row`);
  return longest > 1 && h("small", `Best run: ${longest} wins`);
}

/** @param {Api.Standing[]} standings */
export function league(standings) {
  const most = standings[0].wins;
  /** @param {Api.Standing} each */
  const row = (each) =>
    h(
      "li",
      h(
        `a.${tint(each)}`,
        { href: pageOf(each), class: { leads: most > 0 && each.wins === most } },
        token(each),
        h("span.member", h("strong.whole", each.name), streak(each)),
        h(
          "span.wins",
          h("strong", each.wins.toLocaleString()),
          " ",
          h("small", each.wins === 1 ? "win" : "wins"),
        ),
        tally(figuresOf(each)),
      ),
    );
  return h("ol.league", standings.map(row));
}

/**
 * @param {string} title
 * @param {Api.BookEntry[]} entries
 * @param {string} note
 */
export function recordBook(title, entries, note = "") {
  /** @param {Api.BookEntry} entry */
  const tile = (entry) =>
    h(
      "a",
      { href: cardOf(entry) },
      h("small", entry.title),
      h("strong", h("span", { "aria-hidden": true }, entry.symbol), " ", entry.figure),
      h("span.whole", listed(entry.holders.map(({ name }) => name))),
      h("small", dayOf(entry.started)),
    );
  return entries.length > 0 && panel(title, h("div.book", entries.map(tile)), note && h("p.quiet", note));
}

/** @param {Api.Rivalry[]} rivalries */
export function whoBeatsWhom(rivalries) {
  /** @param {Api.Rivalry} rivalry */
  const row = ({ people: [one, other], wins, ties }) => {
    const share = (100 * (wins[0] + ties / 2)) / (wins[0] + wins[1] + ties);
    return h(
      "li",
      token(one),
      h("span.whole", one.name),
      h("strong", `${wins[0]} – ${wins[1]}`, ties > 0 && h("small", counted(ties, "tie"))),
      h("span.whole", other.name),
      token(other),
      svg(
        "svg",
        { "aria-hidden": true },
        svg(`rect.${tint(other)}`, { width: "100%", height: "100%" }),
        svg(`rect.${tint(one)}`, { width: `${share}%`, height: "100%" }),
      ),
    );
  };
  return rivalries.length > 0 && panel("Who beats whom", h("ul.rivals", rivalries.map(row)));
}

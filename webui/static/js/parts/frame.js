// What surrounds every screen but the table: a way back, a title, and patience while data loads.

import { h } from "../lib/dom.js";
import { live } from "../live.js";
import { banners } from "./banners.js";
import { button, link } from "./controls.js";
import { menuButton } from "./menu.js";

export const TABLE = "#table";

/**
 * `back` is a [words, address] pair, or null where there is nowhere to go back to.
 * @param {any} title @param {any} content @param {string[] | null} [back]
 */
export function frame(title, content, back = [live.state.game ? "Game" : "Back", TABLE]) {
  return h(
    "div.screen",
    h(
      "header.row",
      back && link(back[0], back[1], { symbol: "back" }),
      h("h1.grow", { tabindex: -1 }, title),
      menuButton(),
    ),
    banners(live.state),
    h("main", content),
  );
}

export function panel(title, ...content) {
  return h("section.panel", h("h2", title), content);
}

/** `view(data)` once the resource is there. */
export function loaded(resource, view) {
  if (resource.data) return view(resource.data);
  if (!resource.error) return h("p.panel.quiet", "One moment…");
  return h(
    "div.panel",
    h("p", resource.error),
    button("Try again", () => resource.load()),
  );
}

/** A table of figures whose first column names each row. */
export function figures(headings, rows) {
  return h(
    "table.figures",
    h(
      "thead",
      h(
        "tr",
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h(
      "tbody",
      rows.map(([name, ...cells]) =>
        h(
          "tr",
          h("th", { scope: "row" }, name),
          cells.map((cell) => h("td", cell)),
        ),
      ),
    ),
  );
}

// One game's card, to read or to print.

import { h } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { dated, listed } from "../lib/words.js";
import { card } from "../parts/card.js";
import { button, link } from "../parts/controls.js";
import { frame, loaded, panel } from "../parts/frame.js";
import { verdict } from "../table/result.js";

export function pastGameScreen(id) {
  const saved = new Resource(`/api/games/${Number(id)}`);
  return { view: () => frame("Scorecard", loaded(saved, view)) };
}

function view({ started, game }) {
  const rules = game.rule_labels.length ? ` · House rules: ${listed(game.rule_labels)}` : "";
  return [
    h(
      "div.panel.summary",
      h(
        "div.grow",
        h("h2", game.over ? verdict(game) : "Not finished yet"),
        h("p.quiet", dated(started), rules),
      ),
      h(
        "div.buttons",
        button("Print", () => window.print(), { primary: true, symbol: "print" }),
        game.over && link("Review", `#review/${game.id}`, { symbol: "chart" }),
        link("Past games", "#history", { symbol: "history" }),
      ),
    ),
    card(game),
    game.edits.length > 0 &&
      panel(
        "Edits",
        h(
          "ul",
          game.edits.map((edit) => h("li", edit)),
        ),
      ),
  ];
}

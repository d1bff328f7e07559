// Sheets in which the card explains itself.

import { h } from "../lib/dom.js";
import { counted, signed } from "../lib/words.js";
import { dice } from "./die.js";
import { figures } from "./frame.js";
import { openSheet } from "./sheet.js";

export function explainBox(box) {
  openSheet(() => ({
    title: box.label,
    body: [
      h("p.lead", box.help),
      h(
        "div.example",
        dice(box.example),
        h("p", "scores ", h("strong", counted(box.example_points, "point"))),
      ),
    ],
  }));
}

/** "12 for +35" */
export function tierText({ needs, bonus }) {
  return [h("strong", needs), ` for +${bonus}`];
}

export function explainBonus({ players }) {
  const reach = ({ tiers }) =>
    tiers.length ? tiers.map((tier) => h("div", tierText(tier), ` (at ${tier.at})`)) : "–";
  openSheet(() => ({
    title: "Bonus",
    body: [
      h(
        "p",
        "A high Basic Section earns a bonus. Pace is how far you are above or below three of each face.",
      ),
      figures(
        ["Player", "Pace", "Earned", "Still needs"],
        players.map((player) => [player.name, signed(player.pace), player.bonus, reach(player)]),
      ),
    ],
  }));
}

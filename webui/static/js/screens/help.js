// How to play at this table, and the exact odds of each hand under the chosen rules.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { Resource } from "../lib/resource.js";
import { percent } from "../lib/words.js";
import { live } from "../live.js";
import { dice, FACES } from "../parts/die.js";
import { figures, frame, loaded, panel } from "../parts/frame.js";
import { houseRules } from "../parts/house-rules.js";

const STEPS = [
  "Throw all five dice. The camera reads them, or you tap them in.",
  "Keep any you like and throw the rest, for up to three rolls. Dice marked Keep are the best hold.",
  "Tap a box in your column to score. When every card is full, the highest total wins.",
];
const REMEDIES = [
  ["A wrong die", "Tap Fix under it, then the right face."],
  ["A wrong roll count", "Tap the right number above the dice."],
  ["A wrong box", "Tap Undo, or tap any filled box to change it."],
  ["A wrong turn", "Tap a player’s name at the top."],
];
const PIP_SHAPES = { black: "round", red: "diamonds", green: "square" };

export function helpScreen() {
  const setup = new Resource("/api/setup");
  let rules;
  let odds;

  function choose(chosen) {
    const shown = odds && odds.data;
    rules = chosen;
    odds = new Resource(`/api/odds?rules=${rules.join(",")}`);
    odds.data = shown; // until the new figures come, so that the page does not jump
    redraw();
  }

  choose(live.state.game ? live.state.game.rules : []);
  return {
    view: ({ colors }) =>
      frame("Help and odds", [
        h(
          "div.columns",
          panel(
            "A turn",
            h(
              "ol.steps",
              STEPS.map((step) => h("li", step)),
            ),
            pipColors(colors),
          ),
          panel(
            "Putting things right",
            REMEDIES.map(([fault, remedy]) => h("p", h("strong", `${fault}. `), remedy)),
            h(
              "p.quiet",
              "Tap the name of any box to see what it needs. Under each player’s name is their chance of winning, ",
              "and the total (≈) that they are heading for.",
            ),
          ),
        ),
        panel(
          "The odds",
          loaded(odds, oddsTable),
          h("p.quiet", "“In three rolls” is the exact chance when every hold goes for that hand."),
        ),
        panel(
          "Try the odds with house rules",
          loaded(setup, (offered) => houseRules(offered.rules, rules, choose)),
        ),
      ]),
  };
}

function pipColors(colors) {
  return Object.entries(PIP_SHAPES).map(([color, shape]) =>
    h(
      "p.row",
      dice(FACES.filter((face) => colors[face] === color)),
      h("span", "Pips in ", h("strong", color), ` are ${shape}.`),
    ),
  );
}

function oddsTable({ odds }) {
  const name = ({ label, hand, example }) => h("div.hand", dice(example), h("div", label, h("small", hand)));
  return figures(
    ["Hand", "In one roll", "In three rolls"],
    odds.map((row) => [name(row), percent(row.one_roll, 2), percent(row.three_rolls, 1)]),
  );
}

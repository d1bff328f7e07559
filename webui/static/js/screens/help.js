// The whole game under the rules in play, how to work this table, and the exact odds of each hand.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { Resource } from "../lib/resource.js";
import { counted, percent } from "../lib/words.js";
import { live } from "../live.js";
import { dice, FACES } from "../parts/die.js";
import { figures, frame, loaded, panel } from "../parts/frame.js";
import { houseRules } from "../parts/house-rules.js";
import { planAfter } from "./plan.js";

const STEPS = [
  "Throw the dice. The camera reads them, and the best ones to keep are lifted.",
  "Tap a box in your column to score.",
  "With no camera, tap an empty box and pick its points. For advice, tap the dice in first.",
];
const REMEDIES = [
  ["A wrong die", "Tap Fix above the dice, then the right face."],
  ["A wrong roll count", "Tap the right number above the dice. It is gold while it is only a guess."],
  [
    "Other dice on the table",
    "Tap Use these dice. A pale die is out of view, and shown as it was last seen.",
  ],
  ["A wrong box", "Tap Undo, or tap any filled box to move or change it."],
  ["A doubt about a roll", "Menu, then The turns so far."],
  ["A latecomer, or bedtime", "Menu, then Seat a latecomer or Finish early."],
  ["A wrong turn", "Tap that player at the top."],
];

/** "#help/new" is about the game that is being planned, and not the one on the table. */
export function helpScreen(about) {
  const setup = new Resource("/api/setup");
  let rules;
  let odds;
  let guide;

  function choose(chosen) {
    // The old words stay until the new ones come, so that the page does not jump.
    const again = (old, route) =>
      Object.assign(new Resource(`/api/${route}?rules=${chosen}`), { data: old && old.data });
    [rules, odds, guide] = [chosen, again(odds, "odds"), again(guide, "guide")];
    redraw();
  }

  const { game } = live.state;
  choose(game && about !== "new" ? game.rules : planAfter(game).rules);
  const back = about === "new" ? ["New game", "#new"] : undefined;
  return {
    view: ({ colors }) =>
      frame(
        "Help and odds",
        [
          h(
            "div.columns",
            panel(
              "How to play Kismet",
              loaded(guide, lessons),
              setup.data && rulesInPlay(setup.data.rules, rules),
            ),
            atThisTable(colors),
          ),
          panel(
            "The boxes and their odds",
            loaded(guide, ({ card }) => loaded(odds, (data) => boxTable(card, data.odds))),
            h(
              "p.quiet",
              "“In three rolls” is the exact chance when every hold goes for that hand. ",
              "For Aces to Sixes, the hand is three or more.",
            ),
          ),
          panel(
            "Try other house rules",
            loaded(setup, (offered) => houseRules(offered.rules, rules, choose)),
          ),
        ],
        back,
      ),
  };
}

function headed(heading, text) {
  return h("p", h("strong", `${heading}. `), text);
}

function lessons(guide) {
  return guide.lessons.map(({ heading, text }) => headed(heading, text));
}

function rulesInPlay(offered, ids) {
  const chosen = offered.filter(({ id }) => ids.includes(id));
  return chosen.length > 0 && [h("h3", "House rules"), chosen.map(({ label, help }) => headed(label, help))];
}

function atThisTable(colors) {
  const steps = STEPS.map((step) => h("li", step));
  const remedies = REMEDIES.map(([fault, remedy]) => headed(fault, remedy));
  const forecast = "Why explains any advice. The detailed view, in Settings, always shows odds and chances.";
  return h(
    "div",
    panel("At this table", h("ol.steps", steps), pipColors(colors), h("p.quiet", forecast)),
    panel("Putting things right", remedies),
  );
}

function pipColors(colors) {
  return Array.from(new Set(Object.values(colors)), (color) =>
    h("p.row", dice(FACES.filter((face) => colors[face] === color)), h("span", "are ", h("strong", color))),
  );
}

function boxTable(card, odds) {
  const name = ({ label, help, example, example_points: points }) =>
    h(
      "div.hand",
      dice(example),
      h("div", label, h("small", `${help} These dice: ${counted(points, "point")}.`)),
    );
  const chances = ({ id }) =>
    odds
      .filter(({ box }) => box === id)
      .map((hand) => [percent(hand.one_roll, 2), percent(hand.three_rolls, 1)]);
  return figures(
    ["Box", "In one roll", "In three rolls"],
    card.map((box) => [name(box)].concat(...chances(box))),
  );
}

// The whole game under the rules in play, how to work this table, and the exact odds of each hand.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { Resource } from "../lib/resource.js";
import { counted, percent } from "../lib/words.js";
import { live } from "../live.js";
import { dice, FACES } from "../parts/die.js";
import { figures, frame, loaded, panel } from "../parts/frame.js";
import { houseRules } from "../parts/house-rules.js";

const STEPS = [
  "Throw the dice. The camera reads them, or you tap them in.",
  "Dice marked Keep are the best hold. With no camera, tap the dice that you hold.",
  "Tap a box in your column to score.",
];
const REMEDIES = [
  ["A wrong die", "Tap Fix under it, then the right face."],
  ["A wrong roll count", "Tap the right number above the dice."],
  ["A wrong box", "Tap Undo, or tap any filled box to move or change it."],
  ["A doubt about a roll", "Menu, then The turns so far."],
  ["A latecomer, or bedtime", "Menu, then Seat a latecomer or Finish early."],
  ["A wrong turn", "Tap a player’s name at the top."],
];
const PIP_SHAPES = { black: "round", red: "diamonds", green: "square" };

export function helpScreen() {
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

  choose(live.state.game ? live.state.game.rules : []);
  return {
    view: ({ colors }) =>
      frame("Help and odds", [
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
      ]),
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
  const forecast = "Under each name is the chance of winning, and the total (≈) that they are heading for.";
  return h(
    "div",
    panel("At this table", h("ol.steps", steps), pipColors(colors), h("p.quiet", forecast)),
    panel("Putting things right", remedies),
  );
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

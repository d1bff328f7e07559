// Who plays, in what order, with which dice and which house rules.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { Resource } from "../lib/resource.js";
import { live, sendVersioned } from "../live.js";
import { button, segmented } from "../parts/controls.js";
import { dice, FACES } from "../parts/die.js";
import { frame, loaded, panel, TABLE } from "../parts/frame.js";
import { houseRules } from "../parts/house-rules.js";
import { Seating } from "./seating.js";

const DICE_KINDS = [
  [false, "Real dice"],
  [true, "On the screen"],
];

export function newGameScreen() {
  const { game } = live.state;
  const setup = new Resource("/api/setup");
  const seating = new Seating(game ? game.players.filter(({ left }) => !left) : []);
  const choices = { rules: game ? game.rules : [], virtual: Boolean(game && game.virtual) };
  const choose = (name) => (value) => {
    choices[name] = value;
    redraw();
  };

  async function start() {
    if (!seating.addTyped(setup.data)) return;
    const body = {
      players: seating.seats.map(({ name }) => name),
      hints: seating.seats.map(({ hints }) => hints),
    };
    if (await sendVersioned("/api/games", Object.assign(body, choices))) location.hash = TABLE;
  }

  const form = (state, offered) => [
    h(
      "div.columns",
      h(
        "div",
        panel("Who is playing?", seating.view(offered)),
        diceKind(choices.virtual, choose("virtual"), state.camera),
      ),
      panel("House rules", houseRules(offered.rules, choices.rules, choose("rules"))),
    ),
    h(
      "div.start",
      button("Start the game", start, { primary: true, symbol: "die", disabled: seating.isEmpty() }),
      state.game && !state.game.over && h("p", "The game in progress is kept in Past games."),
    ),
  ];

  return {
    view(state) {
      const content = loaded(setup, (offered) => form(state, offered));
      return state.game ? frame("New game", content) : frame(welcome(), content, null);
    },
  };
}

function welcome() {
  return ["Kismet Table", h("span.crest", { "aria-hidden": true }, dice(FACES.slice(1)))];
}

function diceKind(virtual, choose, camera) {
  return panel(
    "Which dice?",
    segmented("Dice", DICE_KINDS, virtual, choose),
    h("p.quiet", diceHelp(virtual, camera)),
  );
}

function diceHelp(virtual, camera) {
  if (virtual) return "Tap Roll to throw, and tap a die to hold it.";
  if (camera.demo) return "The demo camera throws dice for you, and reads them like real ones.";
  if (camera.state === "off") {
    return "No camera is on, so you tap the dice in, take a photo, or try the demo.";
  }
  return "Throw them under the camera. All you tap is the box.";
}

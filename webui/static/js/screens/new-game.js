// Who plays, in what order, with which dice and which house rules.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { Resource } from "../lib/resource.js";
import { listed } from "../lib/words.js";
import { live, sendVersioned } from "../live.js";
import { button, link, segmented } from "../parts/controls.js";
import { dice, FACES } from "../parts/die.js";
import { frame, loaded, panel, TABLE } from "../parts/frame.js";
import { houseRules } from "../parts/house-rules.js";
import { icon } from "../parts/icons.js";
import { cameraRemedy, hasPicture } from "../parts/live-view.js";
import { Seating } from "./seating.js";

const DICE_KINDS = [
  [false, "Real dice"],
  [true, "On the screen"],
];

// What has been chosen so far. It outlasts a look at another screen, until a game starts.
let plan = null;

function planFrom(game) {
  return {
    after: game && game.id,
    seating: new Seating(game ? game.players.filter(({ left }) => !left) : []),
    choices: { rules: game ? game.rules : [], virtual: Boolean(game && game.virtual) },
  };
}

export function newGameScreen() {
  const { game } = live.state;
  if (!plan || plan.after !== (game && game.id)) plan = planFrom(game);
  const { seating, choices } = plan;
  const setup = new Resource("/api/setup");
  let unfolded = false;
  const choose = (name) => (value) => {
    choices[name] = value;
    redraw();
  };

  async function start() {
    if (!seating.addTyped(setup.data)) return;
    const body = {
      players: seating.seats.map(({ name }) => name),
      hints: seating.seats.map(({ hints }) => hints),
      computers: seating.seats.map(({ computer }) => computer || null),
    };
    if (await sendVersioned("/api/games", Object.assign(body, choices))) location.hash = TABLE;
  }

  function rulesPanel(offered) {
    const chosen = offered.filter(({ id }) => choices.rules.includes(id)).map(({ label }) => label);
    const onclick = () => {
      unfolded = !unfolded;
      redraw();
    };
    const summary = h("span.grow", h("strong", "House rules"), h("small", listed(chosen) || "None"));
    return h(
      "section.panel",
      h("button.toggle.fold", { "aria-expanded": unfolded, onclick }, summary, icon("up")),
      unfolded && houseRules(offered, choices.rules, choose("rules")),
    );
  }

  const form = (state, offered) => [
    h(
      "div.columns",
      panel("Who is playing?", seating.view(offered)),
      h("div", diceKind(choices.virtual, choose("virtual"), state), rulesPanel(offered.rules)),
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

function diceKind(virtual, choose, state) {
  return panel("Which dice?", segmented("Dice", DICE_KINDS, virtual, choose), diceHelp(virtual, state));
}

function diceHelp(virtual, { camera, tray }) {
  const say = (words) => h("p.quiet", words);
  if (virtual) return say("Tap Roll to throw, and tap a die to hold it.");
  if (camera.demo) return say("The demo camera throws dice for you, and reads them like real ones.");
  if (hasPicture(camera)) return say("Throw them under the camera. All you tap is the box.");
  if (tray.state === "connected") return say("Throw them in the tray. All you tap is the box.");
  const why = camera.state === "off" ? "No camera is on, so you tap the dice in, or take photos." : camera.message;
  return [say(why), link(...cameraRemedy(camera), { symbol: "camera" })];
}

// Who plays, in what order, with which dice and which house rules.

import { h } from "../lib/dom.js";
import { prefer } from "../lib/preferences.js";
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
import { replan } from "./plan.js";
import { Seating } from "./seating.js";

const DICE_KINDS = [
  [false, "Real dice"],
  [true, "On the screen"],
];

export function newGameScreen() {
  const setup = new Resource("/api/setup");
  const seating = new Seating(setup);
  let unfolded = false;
  let { version } = live.state;
  const choose = (name) => (value) => replan(seating.plan, { [name]: value });

  async function start() {
    if (!(await seating.addTyped())) return;
    const { seats, rules, virtual } = seating.plan;
    const [players, hints, computers] = ["name", "hints", "computer"].map((key) =>
      seats.map((seat) => seat[key]),
    );
    if (!(await sendVersioned("/api/games", { players, hints, computers, rules, virtual }))) return;
    prefer("plan", null);
    location.hash = TABLE;
  }

  function rulesPanel(offered) {
    const chosen = offered.filter(({ id }) => seating.plan.rules.includes(id)).map(({ label }) => label);
    const onclick = () => {
      unfolded = !unfolded;
      redraw();
    };
    const summary = h("span.grow", h("strong", "House rules"), h("small", listed(chosen) || "None"));
    return h(
      "section.panel",
      h("button.toggle.fold", { "aria-expanded": unfolded, onclick }, summary, icon("up")),
      unfolded && houseRules(offered, seating.plan.rules, choose("rules")),
      unfolded && link("How to play with these", "#help/new", { symbol: "help" }),
    );
  }

  const form = (state, offered) => [
    h(
      "div.columns",
      panel("Who is playing?", seating.view(offered)),
      h("div", diceKind(seating.plan.virtual, choose("virtual"), state), rulesPanel(offered.rules)),
    ),
    h(
      "div.start",
      button("Start the game", start, { primary: true, symbol: "die", disabled: seating.isEmpty() }),
      state.game && !state.game.over && h("p", "The game in progress is kept in Past games."),
    ),
  ];

  return {
    view(state) {
      if (version !== state.version) setup.load(); // people may have been renamed or merged on another device
      version = state.version;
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
  const why =
    camera.state === "off"
      ? "No camera is on, so you write the points as with a pencil, or tap the dice in for advice."
      : camera.message;
  return [say(why), link(...cameraRemedy(camera), { symbol: "camera" })];
}

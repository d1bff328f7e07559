// @ts-check
// The six keys for tapping dice in. They keep their places even while they take no tap.

import { h } from "../lib/dom.js";
import { die, FACES } from "../parts/die.js";
import { DICE, enter, heldForNextRoll, takesDice } from "./draft.js";

/** @param {Api.Playing} state */
export function keypad(state) {
  const disabled = !takesDice(state.game);
  const key = (/** @type {number} */ face) =>
    h(
      "button.key",
      { "data-repeats": true, "aria-label": `Tap in a ${face}`, disabled, onclick: () => enter(face) },
      die(face),
    );
  return h("div.keypad", { role: "group", "aria-label": keypadCaption(state) }, FACES.map(key));
}

/** @param {Api.Playing} state */
export function keypadCaption(state) {
  if (!takesDice(state.game)) return "No rolls left";
  const held = heldForNextRoll(state).length;
  return held ? `Tap in ${DICE - held} new` : "Tap in a roll";
}

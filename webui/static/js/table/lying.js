// @ts-check
// Five dice that the camera sees on the table, and that are not those on the page.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { move } from "../live.js";
import { button, iconButton } from "../parts/controls.js";
import { dice } from "../parts/die.js";

let declined = "";

/**
 * The offer to use them, unless this device has turned it down.
 * @param {Api.Playing} state
 */
export function lyingDice(state) {
  const { lying } = state.camera;
  if (!lying || !lying.faces || state.question || declined === subject(state, lying.faces)) return null;
  return { label: lying.label, move: lying.move, faces: lying.faces };
}

/** @param {Api.Playing} state @param {number[]} faces */
function subject({ game }, faces) {
  return [game.id, game.turn, game.faces, faces.slice().sort()].join();
}

/**
 * It lies under the page's dice, so that the two can be compared. With `still`, it takes no tap.
 * @param {Api.Playing} state
 */
export function lyingOffer(state, still = false) {
  const lying = lyingDice(state);
  if (!lying) return null;
  const decline = () => {
    declined = subject(state, lying.faces);
    redraw();
  };
  return h(
    "div.waiting.lying",
    h("p.aside", "On the table"),
    h("div.grow", dice(lying.faces)),
    !still && [
      button(lying.label, () => move(lying.move), { primary: true }),
      iconButton("close", "The page is right", decline),
    ],
  );
}

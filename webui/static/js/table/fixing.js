// @ts-check
// Putting a roll right. One button stands for every die, and the second tap is the right face.

import { h } from "../lib/dom.js";
import { move } from "../live.js";
import { button } from "../parts/controls.js";
import { die, dieName } from "../parts/die.js";
import { icon } from "../parts/icons.js";
import { closeAfter, openSheet, thisMove } from "../parts/sheet.js";
import { draftFaces } from "./draft.js";

/**
 * It keeps its room while there is nothing to fix.
 * @param {Api.Playing} state
 */
export function fixButton(state) {
  const disabled = state.game.source === "virtual" || Boolean(draftFaces(state));
  const onclick = () => openSheet(fixSheet, thisMove);
  return h("button.fix", { "aria-label": "Fix a die", disabled, onclick }, icon("pencil"), h("span", "Fix"));
}

/** @param {Api.Playing} state */
function fixSheet({ game: { dice, pass_on: passOn } }) {
  /** @param {Api.DieView} rolled @param {number} place */
  const column = ({ face, others }, place) =>
    h(
      "div",
      h("div.as-read", { role: "img", "aria-label": `Die ${place + 1} was read as ${face}` }, die(face)),
      others.map((other) =>
        key(other, `Die ${place + 1} shows ${other}`, () =>
          move({ type: "correct", die: place, face: other }),
        ),
      ),
    );
  return {
    title: "Tap the right face under the wrong die",
    body: [
      h("div.fixes", dice.map(column)),
      passOn &&
        h(
          "div.buttons",
          button(passOn.label, () => closeAfter(move(passOn.move))),
        ),
    ],
  };
}

/** @param {number} face @param {string} name @param {() => unknown} choose */
function key(face, name, choose) {
  return h("button.key", { "aria-label": name, onclick: () => closeAfter(choose()) }, die(face));
}

/**
 * Offers `others`, likeliest first, while `subject(state)` stays the same.
 * @param {number} face @param {number[]} others @param {(face: number) => unknown} choose
 * @param {(state: Api.State) => unknown} subject
 */
export function askForFace(face, others, choose, subject) {
  const keys = () => others.map((other) => key(other, dieName(other), () => choose(other)));
  openSheet(() => ({ title: `Not a ${face}? What does it show?`, body: h("div.faces", keys()) }), subject);
}

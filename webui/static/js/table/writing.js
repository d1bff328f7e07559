// @ts-check
// Writing a box as with a pencil: the box, then its points.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { toggle } from "../parts/controls.js";
import { openSheet, thisMove } from "../parts/sheet.js";
import { fill, numbers } from "./boxes.js";
import { moverOf } from "./turn.js";

/** @param {Api.BoxView} box */
export function openWriting(box) {
  let saidFiveAlike = false;
  const say = (/** @type {boolean} */ on) => {
    saidFiveAlike = on;
    redraw();
  };
  const view = (/** @type {Api.Playing} */ { game }) => {
    const { points: plain, five_alike: alike } = game.writable[box.id];
    const further = game.further_kismet;
    const any = Array.from(new Set(plain.concat(alike))).sort((one, other) => one - other);
    const write = (/** @type {number} */ points) => {
      const fiveAlike = saidFiveAlike || !plain.includes(points);
      fill({ type: "write", box: box.id, points, five_alike: fiveAlike }, box, fiveAlike ? further : null);
    };
    return {
      title: `${moverOf(game).name}’s ${box.label}`,
      body: [
        h("p.quiet", box.help),
        numbers(saidFiveAlike ? alike : any, write),
        further &&
          toggle("It was five alike", "A further Kismet costs the others a turn.", saidFiveAlike, say),
      ],
    };
  };
  openSheet(view, thisMove);
}

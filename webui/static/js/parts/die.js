// @ts-check
// Dice with their real pip colors. For those who cannot tell red from green, each color can have its own shape.

import { h, svg } from "../lib/dom.js";
import { preferences } from "../lib/preferences.js";
import { live } from "../live.js";

export { keepingDiceTogether } from "../lib/fit.js";

/**
 * Places on a three by three grid, in reading order.
 * @type {Record<number, number[]>}
 */
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
/** @type {Record<string, (x: number, y: number) => Element>} */
const SHAPES = {
  black: (x, y) => svg("circle", { cx: x, cy: y, r: 10 }),
  red: (x, y) => svg("path", { d: `M${x} ${y - 13}l13 13-13 13-13-13z` }),
  green: (x, y) => svg("rect", { x: x - 9.5, y: y - 9.5, width: 19, height: 19, rx: 3 }),
};

export const FACES = Object.keys(PIPS).map(Number);

/** "5, red" @param {number} face */
export function dieName(face) {
  return `${face}, ${live.state.colors[face]}`;
}

/**
 * Only a drawing: whatever holds it gives its name.
 * @param {number} face
 */
export function die(face) {
  const color = live.state.colors[face];
  const pip = SHAPES[preferences.pips === "shaped" ? color : "black"];
  const pips = PIPS[face].map((place) => pip(25 + 25 * (place % 3), 25 + 25 * Math.floor(place / 3)));
  return h(`span.die.${color}`, svg("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, pips));
}

/** @param {number[]} faces */
export function dice(faces) {
  return h("span.dice", { role: "img", "aria-label": faces.join(", ") }, faces.map(die));
}

// Dice with their real pip colors. Each color has its own shape too, for those who cannot tell red from green.

import { h, svg } from "../lib/dom.js";
import { live } from "../live.js";

// Places on a three by three grid, in reading order.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const SHAPES = {
  black: (x, y) => svg("circle", { cx: x, cy: y, r: 10 }),
  red: (x, y) => svg("path", { d: `M${x} ${y - 13}l13 13-13 13-13-13z` }),
  green: (x, y) => svg("rect", { x: x - 9.5, y: y - 9.5, width: 19, height: 19, rx: 3 }),
};

export const FACES = Object.keys(PIPS).map(Number);

/** "5, red" */
export function dieName(face) {
  return `${face}, ${live.state.colors[face]}`;
}

/** Only a drawing: whatever holds it gives its name. */
export function die(face) {
  const color = live.state.colors[face];
  const pips = PIPS[face].map((place) =>
    SHAPES[color](25 + 25 * (place % 3), 25 + 25 * Math.floor(place / 3)),
  );
  return h(`span.die.${color}`, svg("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, pips));
}

export function dice(faces) {
  return h("span.dice", { role: "img", "aria-label": faces.join(", ") }, faces.map(die));
}

/** A sentence in which no line breaks inside "6-6-1-1". */
export function keepingDiceTogether(sentence) {
  return sentence.split(/(\d(?:-\d)+)/).map((part, place) => (place % 2 ? h("span.spelled", part) : part));
}

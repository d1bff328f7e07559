// A line for each player through the game. Lines differ by dash as well as by color.

import { h, svg } from "../lib/dom.js";
import { percent } from "../lib/words.js";
import { panel } from "../parts/frame.js";

const SIZE = 100; // the drawing is stretched to its box, so that the labels keep their size on a phone
const TOTAL_STEP = 50;

/** Alone there is nobody to beat, so the line is the projected total. */
export function chart({ chart: points, players }) {
  const solo = players.length === 1;
  const lines = players.map(({ name }, seat) => ({
    name,
    seat,
    values: points.map(({ chances, projected }) => (solo ? projected : chances)[seat]),
  }));
  const key = ({ name, seat }) =>
    h("li", svg("svg", { "aria-hidden": true }, stroke(seat, "2,6 42,6")), name);
  if (solo) return panel("Where the total was heading", plot(lines, totalRange(lines[0].values), Math.round));
  return panel(
    "Chances of winning, turn by turn",
    plot(lines, [0, 1], percent),
    h("ul.legend", lines.map(key)),
  );
}

function plot(lines, [low, high], write) {
  const place = (value, turn, { length }) => [
    SIZE * (turn / Math.max(1, length - 1)),
    SIZE * ((high - value) / (high - low)),
  ];
  const story = ({ name, values }) =>
    `${name}: between ${write(Math.min(...values))} and ${write(Math.max(...values))}`;
  return h(
    "div.chart",
    { role: "img", "aria-label": lines.map(story).join("; ") },
    h(
      "div.scale",
      [high, (low + high) / 2, low].map((value) => h("span", write(value))),
    ),
    svg(
      "svg",
      { viewBox: `0 0 ${SIZE} ${SIZE}`, preserveAspectRatio: "none" },
      svg("path.grid", { d: [0, SIZE / 2, SIZE].map((y) => `M0 ${y}H${SIZE}`).join("") }),
      lines.map(({ seat, values }) => stroke(seat, values.map(place).join(" "))),
    ),
    h("div.turns", h("span", "First turn"), h("span", "Last turn")),
  );
}

function stroke(seat, points) {
  return svg(`polyline.trace.seat-${seat}`, { points });
}

function totalRange(totals) {
  const low = TOTAL_STEP * Math.floor(Math.min(...totals) / TOTAL_STEP);
  return [low, TOTAL_STEP * (Math.floor(Math.max(...totals) / TOTAL_STEP) + 1)];
}

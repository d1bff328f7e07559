// The charts of a review and of a person's progress. Lines differ by dash as well as by color.

import { h, svg } from "../lib/dom.js";
import { percent } from "../lib/words.js";
import { panel } from "../parts/frame.js";

const SIZE = 100; // the drawing is stretched to its box, so that the labels keep their size on a phone
const TOTAL_STEP = 50;
const BAR_STEP = 20;
const FEWEST_SLOTS = 8; // so that two games do not make two slabs

/** A line for each player: of their chance, or where there is none to show, of their projected total. */
export function chart({ chart: points, players }, showsChances) {
  const ofChances = showsChances && players.length > 1;
  const lines = players.map(({ name }, seat) => ({
    name,
    seat,
    values: points.map(({ chances, projected }) => (ofChances ? chances : projected)[seat]),
  }));
  const key = ({ name, seat }) =>
    h("li", svg("svg", { "aria-hidden": true }, stroke(seat, "2,6 42,6")), name);
  return panel(
    ofChances ? "Chances of winning, turn by turn" : "Where the total was heading",
    ofChances ? plot(lines, [0, 1], percent) : plot(lines, totalRange(lines), Math.round),
    players.length > 1 && h("ul.legend", lines.map(key)),
  );
}

/** Each of `columns` is a {value, marked}. `ends` name the first and the last. */
export function bars(columns, ends) {
  const values = columns.map(({ value }) => value);
  const high = BAR_STEP * (Math.floor(Math.max(...values) / BAR_STEP) + 1);
  const slot = SIZE / Math.max(FEWEST_SLOTS, columns.length);
  const gap = (SIZE - slot * columns.length) / (columns.length + 1);
  const bar = ({ value, marked }, place) => {
    const height = Math.max(2, (SIZE * value) / high);
    const x = gap + place * (slot + gap) + 0.15 * slot;
    return svg("rect.bar", { class: { marked }, x, y: SIZE - height, width: 0.7 * slot, height });
  };
  return axes(values.join(", "), [0, high], Math.round, columns.map(bar), ends);
}

function plot(lines, [low, high], write) {
  const place = (value, turn, { length }) =>
    value === null ? "" : [SIZE * (turn / Math.max(1, length - 1)), SIZE * ((high - value) / (high - low))];
  const story = (line) =>
    `${line.name}: between ${write(Math.min(...known(line)))} and ${write(Math.max(...known(line)))}`;
  const strokes = lines.map(({ seat, values }) => stroke(seat, values.map(place).join(" ")));
  return axes(lines.map(story).join("; "), [low, high], write, strokes, ["First turn", "Last turn"]);
}

function axes(label, [low, high], write, shapes, ends) {
  const words = (text) => h("span", text);
  return h(
    "div.chart",
    { role: "img", "aria-label": label },
    h(
      "div.scale",
      [high, (low + high) / 2, low].map((value) => words(write(value))),
    ),
    svg(
      "svg",
      { viewBox: `0 0 ${SIZE} ${SIZE}`, preserveAspectRatio: "none" },
      svg("path.grid", { d: [0, SIZE / 2, SIZE].map((y) => `M0 ${y}H${SIZE}`).join("") }),
      shapes,
    ),
    h("div.turns", ends.map(words)),
  );
}

/** A latecomer's line begins where they joined. */
function known({ values }) {
  return values.filter((value) => value !== null);
}

function stroke(seat, points) {
  return svg(`polyline.trace.seat-${seat}`, { points });
}

function totalRange(lines) {
  const totals = [].concat(...lines.map(known));
  const low = TOTAL_STEP * Math.floor(Math.min(...totals) / TOTAL_STEP);
  return [low, TOTAL_STEP * (Math.floor(Math.max(...totals) / TOTAL_STEP) + 1)];
}

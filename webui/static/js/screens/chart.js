// The charts of a review and of a person's page. Lines differ by dash as well as by color.

import { h, svg } from "../lib/dom.js";
import { percent } from "../lib/words.js";
import { tint } from "../parts/controls.js";
import { panel } from "../parts/frame.js";

const SIZE = 100; // the drawing is stretched to its box, so that the labels keep their size on a phone
const TOTAL_STEP = 50;
const BAR_STEP = 20;
const FEWEST_SLOTS = 8; // so that two games do not make two slabs
const SHORTEST_SPAN = 3; // games in a running average
const SPANS = 8; // across the chart
const DENSE = 60; // games, beyond which dots are small

/** A line for each player: of their chance, or where there is none to show, of their projected total. */
export function chart(points, players, showsChances) {
  const ofChances = showsChances && players.length > 1;
  const lines = players.map((player, seat) => ({
    name: player.name,
    style: `dash-${seat}.${tint(player)}`,
    values: points.map(({ chances, projected }) => (ofChances ? chances : projected)[seat]),
  }));
  const key = ({ name, style }) =>
    h("li", svg("svg", { "aria-hidden": true }, stroke(style, "2,6 42,6")), name);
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

/** A dot for each {total, won}, oldest first, and a line through their running average. */
export function dots(scores, ends) {
  const totals = scores.map(({ total }) => total);
  const [low, high] = totalRange([{ values: totals }]);
  const place = (total, game) => [
    (SIZE * (game + 0.5)) / totals.length,
    (SIZE * (high - total)) / (high - low),
  ];
  const span = Math.max(SHORTEST_SPAN, Math.round(totals.length / SPANS));
  const average = (unused, game) => {
    const lately = totals.slice(Math.max(0, game + 1 - span), game + 1);
    return place(lately.reduce((sum, total) => sum + total) / lately.length, game);
  };
  // Round ends on lines of no length stay round however the drawing is stretched.
  const marks = (kind, onlyWins) => {
    const d = scores
      .map(({ total, won }, game) => (won || !onlyWins ? `M${place(total, game)}h.01` : ""))
      .join("");
    return svg(`path.dots.${kind}`, { d, class: { dense: totals.length > DENSE } });
  };
  const shapes = [marks("rings", true), marks("fills"), stroke("average", totals.map(average).join(" "))];
  return axes(
    `Between ${Math.min(...totals)} and ${Math.max(...totals)}`,
    [low, high],
    Math.round,
    shapes,
    ends,
  );
}

function plot(lines, [low, high], write) {
  const place = (value, turn, { length }) =>
    value === null ? "" : [SIZE * (turn / Math.max(1, length - 1)), SIZE * ((high - value) / (high - low))];
  const story = (line) =>
    `${line.name}: between ${write(Math.min(...known(line)))} and ${write(Math.max(...known(line)))}`;
  const strokes = lines.map(({ style, values }) => stroke(style, values.map(place).join(" ")));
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

function stroke(style, points) {
  return svg(`polyline.trace.${style}`, { points });
}

function totalRange(lines) {
  const totals = [].concat(...lines.map(known));
  const low = TOTAL_STEP * Math.floor(Math.min(...totals) / TOTAL_STEP);
  return [low, TOTAL_STEP * (Math.floor(Math.max(...totals) / TOTAL_STEP) + 1)];
}

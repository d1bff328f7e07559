// The scorecard, live or past: two sections side by side, a column for each player.

import { h } from "../lib/dom.js";
import { breakable, shortName } from "../lib/names.js";
import { signed } from "../lib/words.js";
import { die, FACES } from "./die.js";
import { explainBonus, explainBox, tierText } from "./explanations.js";

const ROOMY_COLUMNS = 4;
const UPRIGHT_COLUMNS = 5; // as many as an upright tablet can show with the sections side by side
const NAME_LETTERS = [20, 20, 12, 12, 9]; // what two lines of a column hold, by the number of players
const SHORT_NAME = 4; // letters that fit any column at full size

/**
 * `play` makes it the live card: {mover, cell(player, box)} draws the boxes that can be tapped.
 * Without it the card is a record, and ends with its totals.
 */
export function card(game, play = null) {
  const rowsOf = (section) =>
    game.card.filter((box) => box.section === section).map((box, place) => boxRow(game, box, place, play));
  const sum = (label, cell) => row("sum", label, game, play, cell);
  const basic = [
    rowsOf("basic"),
    sum(h("span.label", "Subtotal"), (player) => subtotal(player, play)),
    sum(
      label("Bonus", () => explainBonus(game)),
      (player) => bonus(player, play),
    ),
    play && play.mover
      ? tiersRow(game, play.mover)
      : sum(h("span.label", "Basic total"), (player) => h("span.points", player.basic + player.bonus)),
  ];
  const kismet = [rowsOf("kismet"), !play && row("totals", h("span.label", "Total"), game, play, total)];
  const columns = game.players.length;
  return h(
    "div.card",
    { class: { snug: columns === ROOMY_COLUMNS, crowded: isCrowded(game), packed: columns > UPRIGHT_COLUMNS } },
    section("Basic Section", game, play, basic),
    section("Kismet Section", game, play, kismet),
  );
}

/** Whether there are too many players for the roomy layout. */
export function isCrowded(game) {
  return game.players.length > ROOMY_COLUMNS;
}

function section(title, game, play, rows) {
  const names = game.players.map((player, seat) =>
    h(`div.cell.seat-${seat}`, column(player, play, "columnheader"), columnName(game, player, play)),
  );
  const heading = h(
    "div.line.heading",
    { role: "row" },
    h("div.box", { role: "columnheader" }, title),
    names,
  );
  return h(
    "div.section",
    { role: "table", "aria-label": title, tabindex: isCrowded(game) && 0 },
    heading,
    rows,
  );
}

/** A card that is only read has the room for whole names. */
function columnName(game, player, play) {
  const most = NAME_LETTERS[Math.min(game.players.length, NAME_LETTERS.length) - 1];
  const name = play ? shortName(game, player, most) : player.name;
  return h(
    "span.whole",
    { class: { long: player.name.length > SHORT_NAME }, title: player.name },
    breakable(name),
    player.left && h("small", " (left)"),
  );
}

function column(player, play, role) {
  return { role, class: { mover: play && play.mover === player, left: player.left } };
}

function row(kind, heading, game, play, cell) {
  return h(
    `div.line.${kind}`,
    { role: "row" },
    h("div.box", { role: "rowheader" }, heading),
    game.players.map((player) => h("div.cell", column(player, play, "cell"), cell(player))),
  );
}

function label(words, explain) {
  return h("button.label", { "aria-haspopup": "dialog", onclick: explain }, words);
}

function boxRow(game, box, place, play) {
  const words = [box.section === "basic" && die(FACES[place]), box.label];
  const cell = (player) => (play && play.cell(player, box)) || entry(player, box);
  return row(
    "entry",
    label(words, () => explainBox(box)),
    game,
    play,
    cell,
  );
}

/** What is written in a box. */
export function entry(player, box) {
  const points = player.boxes[box.id];
  if (points === undefined) return h("span.points.empty", h("span.unseen", "open"));
  const edited = player.edited.includes(box.id);
  return h(
    "span.points",
    { class: { zero: points === 0, edited } },
    points,
    edited ? h("small", "edited") : player.penalized.includes(box.id) && h("small", "penalty"),
  );
}

function total(player) {
  return h("span.points", player.total, player.left && h("small", "left"));
}

function subtotal({ basic, pace, boxes }, play) {
  const started = Object.keys(boxes).length > 0;
  const words = pace === 0 ? "on pace" : [signed(pace), h("span.roomy", " pace")];
  return h(
    "span.points",
    basic,
    play && play.mover && started && h("small", { class: { ahead: pace > 0, behind: pace < 0 } }, words),
  );
}

function bonus(player, play) {
  const [next] = player.tiers;
  const hoping = play && next && !player.left;
  const earned = player.bonus > 0 || !hoping;
  return h("span.points", earned && player.bonus, hoping && h("small.to-go", `${next.needs} to\u00a0go`));
}

function tiersRow(game, player) {
  const { tiers, bonus } = player;
  const settled = bonus ? `has the ${bonus} bonus` : "can no longer reach a bonus";
  return h(
    "div.line.tiers",
    { role: "row" },
    h(
      "div.reach",
      { role: "cell", "aria-colspan": game.players.length + 1 },
      h("span.whole", shortName(game, player, 8)),
      h("span.verb", tiers.length ? "needs" : settled),
      tiers.map((tier) => h("span.tier", tierText(tier))),
    ),
  );
}

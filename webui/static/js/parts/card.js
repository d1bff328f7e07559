// @ts-check
// The scorecard, live or past: two sections side by side, a column for each player.

import { h } from "../lib/dom.js";
import { fitted } from "../lib/fit.js";
import { fittedName } from "../lib/names.js";
import { signed } from "../lib/words.js";
import { tint, token } from "./controls.js";
import { die, FACES } from "./die.js";
import { explainBonus, explainBox, tierText } from "./explanations.js";

const MARKED_COLUMNS = 2; // with more, a live card has room for each player's name or their mark, but not both
const ROOMY_COLUMNS = 4;

/**
 * What makes it the live card. `cell` draws the boxes that can be tapped, and `foot` ends the Basic Section.
 * @typedef {object} Play
 * @property {Api.PlayerView[]} columns
 * @property {Api.PlayerView | null} mover
 * @property {(player: Api.PlayerView, box: Api.BoxView) => Element | null} cell
 * @property {boolean} detailed
 * @property {boolean} named
 * @property {Element | null} foot
 */

/**
 * With no mover the card is a record, and ends with its totals.
 * @param {Api.GameView} game @param {Play | null} [play]
 */
export function card(game, play = null) {
  const columns = play ? play.columns : game.players;
  const mover = play && play.mover;
  const named = !mover || play.named;
  const marked = !mover || !named || columns.length <= MARKED_COLUMNS;

  /** @param {Api.PlayerView} player @param {string} role @param {unknown} content */
  const cell = (player, role, content) =>
    h(`div.cell.${tint(player)}`, { role, class: { mover: player === mover, left: player.left } }, content);

  /** @param {string} kind @param {Element} heading @param {(player: Api.PlayerView) => unknown} content */
  const line = (kind, heading, content) =>
    h(
      `div.line.${kind}`,
      { role: "row" },
      h("div.box", { role: "rowheader" }, heading),
      columns.map((player) => cell(player, "cell", content(player))),
    );

  /** @param {Api.BoxView} box @param {number} place */
  const boxLine = (box, place) =>
    line(
      "entry",
      label([box.section === "basic" && die(FACES[place]), box.label], () => explainBox(box)),
      (player) => (play && play.cell(player, box)) || entry(player, box),
    );

  /** @param {string} id @param {string} title @param {unknown[]} sums */
  const section = (id, title, sums) =>
    h(
      "div.section",
      { role: "table", "aria-label": `${title} Section`, tabindex: columns.length > ROOMY_COLUMNS && 0 },
      h(
        "div.line.heading",
        { role: "row" },
        h("div.box", { role: "columnheader" }, `${title} Section`),
        columns.map((player) => cell(player, "columnheader", columnName(game, player, named, marked))),
      ),
      game.card.filter((box) => box.section === id).map(boxLine),
      sums,
    );

  const detailed = Boolean(mover && play.detailed);
  const foot = mover && (play.foot || reach(mover, detailed));
  const basicSums = [
    line("sum", h("span.label", "Subtotal"), (player) => subtotal(player, detailed)),
    line(
      "sum",
      label("Bonus", () => explainBonus(game)),
      (player) => bonus(player, Boolean(mover)),
    ),
    foot
      ? h(
          "div.line.foot",
          { role: "row" },
          h("div", { role: "cell", "aria-colspan": columns.length + 1 }, foot),
        )
      : line("sum", h("span.label", "Basic total"), (player) =>
          h("span.points", player.basic + player.bonus),
        ),
  ];
  return h(
    "div.card",
    { class: { single: columns.length === 1, crowded: columns.length > ROOMY_COLUMNS, closed: !mover } },
    section("basic", "Basic", basicSums),
    section("kismet", "Kismet", [!mover && line("totals", h("span.label", "Total"), total)]),
  );
}

/** @param {Api.GameView} game @param {Api.PlayerView} player @param {boolean} named @param {boolean} marked */
function columnName(game, player, named, marked) {
  const name = named ? h("span.called", { class: { alone: !marked } }, fittedName(game, player)) : null;
  return [marked && token(player), name || h("span.unseen", player.name)];
}

/** @param {unknown} words @param {() => void} explain */
function label(words, explain) {
  return h("button.label", { "aria-haspopup": "dialog", onclick: explain }, words);
}

/**
 * What is written in a box.
 * @param {Api.PlayerView} player @param {Api.BoxView} box
 */
export function entry(player, box) {
  const points = player.boxes[box.id];
  if (points === undefined) return h("span.points.empty", h("span.unseen", "open"));
  const edited = player.edited.includes(box.id);
  const note = edited ? "edited" : player.penalized.includes(box.id) && "penalty";
  return h("span.points", { class: { zero: points === 0, edited } }, points, note && h("small", note));
}

/** @param {Api.PlayerView} player */
function total(player) {
  return h("span.points", player.total, player.left && h("small", "left"));
}

/** @param {Api.PlayerView} player @param {boolean} detailed */
function subtotal({ basic, pace }, detailed) {
  const ahead = h("small.pace", { class: { ahead: pace > 0, behind: pace < 0 } }, signed(pace));
  return h("span.points", basic, detailed && basic > 0 && ahead);
}

/** @param {Api.PlayerView} player @param {boolean} playing */
function bonus(player, playing) {
  const hoping = playing && !player.bonus && player.tiers.length > 0;
  return hoping ? h("span.points.empty", h("span.unseen", "not yet")) : h("span.points", player.bonus);
}

/**
 * A bonus that is out of reach is not dwelt on.
 * @param {Api.PlayerView} player @param {boolean} detailed
 */
function reach(player, detailed) {
  const [next] = player.tiers;
  if (!next && !player.bonus) return null;
  if (next && detailed) {
    return h(
      "p.reach",
      token(player),
      player.tiers.map((tier) => h("span.tier", tierText(tier))),
    );
  }
  const words = next ? `needs ${next.needs} for the ${next.bonus} bonus` : `has the ${player.bonus} bonus`;
  const shortest = next ? `${next.needs} to the bonus` : `Bonus: ${player.bonus}`;
  return h("p.reach", token(player), h("span.grow", fitted([`${player.name} ${words}`, shortest])));
}

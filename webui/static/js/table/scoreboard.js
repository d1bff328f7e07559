// Everyone's total, where they are heading, and their chance of winning.

import { h } from "../lib/dom.js";
import { breakable, shortName } from "../lib/names.js";
import { percent } from "../lib/words.js";
import { isCrowded } from "../parts/card.js";
import { icon } from "../parts/icons.js";
import { openPlayer } from "./player.js";

const WIDE = matchMedia("(min-width: 700px)");

export function scoreboard(game) {
  return h(
    "div.scoreboard",
    {
      role: "group",
      "aria-label": "Players",
      class: { crowded: isCrowded(game), spacious: isSpacious(game) },
    },
    game.players.map((player, seat) => standing(game, player, seat)),
  );
}

function standing(game, player, seat) {
  const moving = !game.over && seat === game.turn;
  const won = game.winners.includes(player.id);
  return h(
    `button.standing.seat-${seat}`,
    {
      class: { lit: moving || won, left: player.left },
      "aria-current": moving,
      "aria-haspopup": "dialog",
      onclick: () => openPlayer(player.id),
    },
    h(
      "span.parts",
      h("span.called", won && icon("crown"), name(game, player)),
      h("span.total", player.total),
      h("span.forecast", forecast(game, player)),
    ),
  );
}

function isSpacious({ players }) {
  return players.length <= 3;
}

function lettersThatFit(game) {
  if (isCrowded(game)) return 7;
  if (!WIDE.matches) return game.players.length === 1 ? 14 : 11;
  return isSpacious(game) ? 14 : 9;
}

function name(game, player) {
  const short = shortName(game, player, lettersThatFit(game));
  if (short === player.name) return breakable(short);
  return [h("span", { "aria-hidden": true }, breakable(short)), h("span.unseen", player.name)];
}

function forecast({ over, best }, { left, hints, computer, chance, projected }) {
  if (left) return "left";
  if (over) return null;
  const isShown = projected !== null && (hints !== "off" || computer);
  const odds = isShown && chance !== null && percent(chance);
  const heading = isShown && h("span.projected", Math.round(projected));
  if (best !== null) return [h("span.chance", `${odds || "Out"} to beat ${best}`), heading];
  return [odds && h("span.chance", odds, h("span.roomy", " to win")), heading];
}

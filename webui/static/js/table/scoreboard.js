// Everyone's total, where they are heading, and their chance of winning.

import { h } from "../lib/dom.js";
import { percent } from "../lib/words.js";
import { isCrowded } from "../parts/card.js";
import { icon } from "../parts/icons.js";
import { openPlayer } from "./player.js";

export function scoreboard(game) {
  return h(
    "div.scoreboard",
    {
      role: "group",
      "aria-label": "Players",
      class: { crowded: isCrowded(game), spacious: game.players.length <= 3 },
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
      h("span.name", won && icon("crown"), player.name),
      h("span.total", player.total),
      h("span.forecast", forecast(game, player)),
    ),
  );
}

function forecast(game, { left, hints, chance, projected }) {
  if (left) return "left";
  if (game.over || hints === "off" || projected === null) return null;
  const goal = game.players.length === 1 ? ` to beat ${game.best}` : " to win";
  return [
    chance !== null && h("span.chance", percent(chance), h("span.roomy", goal)),
    h("span.projected", Math.round(projected)),
  ];
}

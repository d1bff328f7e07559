// @ts-check
// Everyone's total. Where they are heading, and their chances, are only for a device that has asked for detail.

import { h } from "../lib/dom.js";
import { fittedName } from "../lib/names.js";
import { preferences } from "../lib/preferences.js";
import { percent } from "../lib/words.js";
import { tint, token } from "../parts/controls.js";
import { openPlayer } from "./player.js";
import { moverOf } from "./turn.js";

/** @param {Api.GameView} game */
export function scoreboard(game) {
  const chip = (/** @type {Api.PlayerView} */ player) =>
    h(
      `button.standing.${tint(player)}`,
      Object.assign(standingOut(game, player), {
        "aria-label": `${player.name}, ${player.total}${player.left ? ", left" : ""}`,
        "aria-haspopup": "dialog",
        onclick: () => openPlayer(player.id),
      }),
      h("span.parts", standing(game, player), forecast(game, player)),
    );
  return h("div.scoreboard", { role: "group", "aria-label": "Players" }, game.players.map(chip));
}

/** @param {Api.GameView} game @param {Api.PlayerView} player */
export function standingOut(game, player) {
  const moving = !game.over && player === moverOf(game);
  return {
    class: { lit: moving || game.winners.includes(player.id), left: player.left },
    "aria-current": moving,
  };
}

/** @param {Api.GameView} game @param {Api.PlayerView} player */
export function standing(game, player) {
  return [token(player), h("span.called", fittedName(game, player)), h("span.total", player.total)];
}

/** @param {Api.GameView} game @param {Api.PlayerView} player */
function forecast({ over, best }, { left, hints, computer, chance, projected }) {
  if (left || over) return null;
  const isShown = preferences.detailed && projected !== null && (hints !== "off" || computer);
  const odds =
    isShown &&
    chance !== null &&
    h("span.chance", percent(chance), best === null && h("span.roomy", " to win,"), " ");
  if (best !== null) return h("span.forecast", odds, `to beat ${best}`);
  return isShown && h("span.forecast", odds, `≈${Math.round(projected)}`);
}

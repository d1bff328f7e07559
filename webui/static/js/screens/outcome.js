// @ts-check
// How a game came out, in words and as a podium; and the next game of the same players.

import { h } from "../lib/dom.js";
import { fittedName } from "../lib/names.js";
import { counted, listed } from "../lib/words.js";
import { sendVersioned } from "../live.js";
import { button, tint, token } from "../parts/controls.js";
import { TABLE } from "../parts/frame.js";
import { icon } from "../parts/icons.js";

export const SHORT_VERDICT = 32; // characters, beyond which it is set smaller

/** @typedef {Pick<Api.Outcome, "players" | "winners" | "early" | "rules" | "virtual"> & {best?: number | null}} Ended */

/** @param {Ended} game */
function winnersOf({ players, winners }) {
  return players.filter(({ id }) => winners.includes(id));
}

/**
 * The best first, and last those who left.
 * @param {Ended} game
 */
export function placed({ players }) {
  /** @param {Api.Finisher} player */
  const order = (player) => (player.place || players.length + 1) * players.length + players.indexOf(player);
  return players.slice().sort((one, other) => order(one) - order(other));
}

/** @param {number | null} place */
export function ordinal(place) {
  return place ? ["1st", "2nd", "3rd"][place - 1] || `${place}th` : "Left";
}

/** @param {Ended} game */
export function verdict(game) {
  const names = listed(winnersOf(game).map(({ name }) => name));
  if (!names) return "No game this time";
  if (game.players.length === 1) return `${names} scores ${game.players[0].total}!`;
  return game.winners.length > 1 ? `${names} share the win!` : `${names} wins!`;
}

/** @param {Ended} game @param {Api.EndingView | null} ending */
export function detail(game, ending) {
  const [winner] = winnersOf(game);
  if (!winner) return "It ended before any box was filled, so it does not count.";
  const rethrown = ending && ending.outcome.rethrown && "A throw was taken back";
  const flaw = game.early ? "Finished early" : rethrown;
  const caveat = flaw && `${flaw}, so averages and bests leave it out.`;
  if (game.players.length === 1) return caveat || againstBest(winner.total, game.best);
  const next = placed(game).find(({ place }) => place && place > 1);
  const margin = game.winners.length === 1 && next && `By ${counted(winner.total - next.total, "point")}.`;
  const ahead = game.players.filter(({ left, total }) => left && total >= winner.total);
  const gone = ahead.length && `${listed(ahead.map(({ name }) => name))} left, and so could not win.`;
  return [margin || `With ${counted(winner.total, "point")}.`, caveat, gone].filter(Boolean).join(" ");
}

/**
 * @param {number} total
 * @param {number | null | undefined} best
 */
function againstBest(total, best) {
  if (typeof best !== "number") return "";
  return total > best ? `Past the old best of ${best}.` : `The best so far is ${best}.`;
}

/** @param {Ended} game */
export function podium(game) {
  /** @param {Api.Finisher} player */
  const step = (player) => {
    const won = game.winners.includes(player.id);
    const name = fittedName(/** @type {any} */ (game), /** @type {any} */ (player));
    return h(
      `li.${tint(player)}`,
      { class: { won } },
      won && icon("crown"),
      token(player),
      h("strong.called", name),
      h("div.step", h("strong", player.total), game.players.length > 1 && h("span", ordinal(player.place))),
    );
  };
  return h("ol.podium", placed(game).map(step));
}

/**
 * Those who stayed to the end, with the start passed to the next of them.
 * @param {Ended} game
 */
export function nextSeating({ players }) {
  const turned = players.slice(1).concat(players[0]);
  const staying = turned.filter(({ left }) => !left);
  return staying.some(({ computer }) => !computer) ? staying : turned;
}

/**
 * @param {string} label
 * @param {Ended} game
 */
export function rematchButton(label, game) {
  const seats = nextSeating(game);
  const start = async () => {
    const { rules, virtual } = game;
    const [players, computers] = [seats.map(({ name }) => name), seats.map(({ computer }) => computer)];
    if (await sendVersioned("/api/games", { players, computers, rules, virtual })) location.hash = TABLE;
  };
  return button(label, start, { primary: true, symbol: "die" });
}

/**
 * A paper game has only its day, which no time zone may move.
 * @param {string} started
 */
export function dayOf(started) {
  const timeZone = started.includes("T") ? undefined : "UTC";
  return new Date(started).toLocaleDateString([], {
    day: "numeric",
    month: "short",
    year: "numeric",
    timeZone,
  });
}

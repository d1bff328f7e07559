// @ts-check
// Whose turn it is, and which roll.

import { h } from "../lib/dom.js";
import { fittedName } from "../lib/names.js";
import { move } from "../live.js";
import { token } from "../parts/controls.js";
import { fixButton } from "./fixing.js";

/** @param {Api.GameView} game */
export function moverOf(game) {
  return game.players[game.turn];
}

/** @param {Api.Playing} state */
export function hasForgottenBox({ game, question }) {
  return game.box_overdue && !question;
}

/**
 * The mover's mark and name.
 * @param {Api.Playing} state
 */
export function calling(state) {
  const mover = moverOf(state.game);
  const forgotten = hasForgottenBox(state);
  const phrase = (/** @type {string} */ name) => (forgotten ? `${name}, pick your box` : `${name}’s turn`);
  const words = fittedName(state.game, mover, phrase, !forgotten);
  return [token(mover), h("h1.grow", { tabindex: -1, class: { forgotten } }, words)];
}

/** @param {Api.Playing} state */
export function whose(state) {
  return h(
    "div.whose",
    calling(state),
    state.game.roll ? [fixButton(state), rollCount(state.game)] : h("p.round", roundOf(state.game)),
  );
}

/** "Round 6 of 15" @param {Api.GameView} game */
export function roundOf(game) {
  return `${game.simulated ? "Demo game, round" : "Round"} ${game.round} of ${game.rounds}${moverOf(game).missed ? ", catching up" : ""}`;
}

/**
 * One tap puts the count right, or confirms one that was only a guess.
 * @param {Api.GameView} game
 */
function rollCount(game) {
  const { roll, rolls, roll_unsure: unsure } = game;
  /** @param {unknown} unused @param {number} place */
  const mark = (unused, place) => {
    const count = place + 1;
    const attributes = {
      "aria-label": `Roll ${count}${unsure && count === roll ? "?" : ""}`,
      "aria-pressed": count === roll,
      class: { past: count < roll },
      disabled: game.virtual || Boolean(moverOf(game).computer),
      onclick: () => (count === roll && !unsure ? null : move({ type: "count", roll: count })),
    };
    return h("button", attributes, h("span", count, unsure && count === roll && h("b", "?")));
  };
  return h(
    "div.rolls",
    { role: "group", "aria-label": "Which roll this is", class: { unsure } },
    h("span.word", unsure ? `Roll ${roll}?` : "Roll"),
    Array.from({ length: rolls }, mark),
  );
}

// @ts-check
// The few words under the dice, as the table and the television both say them.

import { h } from "../lib/dom.js";
import { fittedSentence } from "../lib/names.js";
import { percent } from "../lib/words.js";
import { wantedAdvice } from "./hints.js";
import { hasRollLeft } from "./hold.js";
import { sourceKind } from "./source.js";

/** @type {Record<string, string>} */
const INVITATIONS = { screen: "Tap Roll", demo: "Tap Roll", hand: "Throw, then tap a box" };

/**
 * What to do now.
 * @param {Api.Playing} state
 */
export function headline(state) {
  const { game, coach } = state;
  const advice = wantedAdvice(state);
  if (coach.computer) return coach.computer;
  if (advice) return advice.options[0].brief;
  if (!game.roll) return INVITATIONS[sourceKind(state)] || "Throw the dice";
  return hasRollLeft(game) ? "Throw again, or pick a box" : "Pick a box";
}

/**
 * What is at stake in a last turn, a doubt about the count, or why there is no advice yet.
 * @param {Api.Playing} state
 */
export function aside({ game, coach, solving }) {
  if (coach.needs) return coach.needs.text;
  if (game.roll_unsure) return "Tap which roll this is.";
  return solving && game.roll
    ? `Working out the best moves, ${percent(solving.progress)} done. Play on!`
    : null;
}

/** @param {Api.GameView} game @param {string} large @param {string | null} small */
export function words(game, large, small) {
  return [
    h("span.sentence", fittedSentence(game, large)),
    small && h("span.aside", fittedSentence(game, small)),
  ];
}

// Whether the player to move wants to see the advice.

import { redraw } from "../lib/redraw.js";
import { isHoldCarried } from "./hold.js";
import { lyingDice } from "./lying.js";

let askedFor = null;

function rollOf(game) {
  return [game.id, game.turn, game.round, game.roll].join();
}

/** Shows the advice on this device until the next roll. */
export function askForHint(game) {
  askedFor = rollOf(game);
  redraw();
}

/**
 * The advice, or null where there is none or it is not wanted.
 * @returns {Api.Advice | null}
 */
export function wantedAdvice(state) {
  const { game, advice } = state;
  if (game.over || !advice || state.question || lyingDice(state)) return null; // it would be about other dice
  const { hints } = game.players[game.turn];
  // Once a slip has brought the advice up, it stays while the hold is put right.
  if (hints === "mistakes" && advice.held && advice.held.slip && !isHoldCarried(state))
    askedFor = rollOf(game);
  return hints === "always" || (hints !== "off" && askedFor === rollOf(game)) ? advice : null;
}

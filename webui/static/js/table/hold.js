// The dice tapped as held. A tap shows at once, and the table's answer then takes over.

import { redraw } from "../lib/redraw.js";
import { live, sendVersioned } from "../live.js";

let unanswered = null;
let tappedAt = null; // a version

/**
 * Places in `game.dice`.
 * @returns {number[]}
 */
export function heldPlaces({ version, game }) {
  if (unanswered && unanswered.version === version) return unanswered.places;
  return game.dice.map((die, place) => place).filter((place) => game.dice[place].held);
}

/** Whether the dice are only still held from the roll before, which is nobody's choice yet. */
export function isHoldCarried({ version, game }) {
  return tappedAt !== version && game.dice.every(({ held, kept }) => held === kept);
}

export function toggleHeld(place) {
  const places = heldPlaces(live.state);
  hold(places.includes(place) ? places.filter((other) => other !== place) : places.concat(place));
}

/** Holds dice that show `faces`, preferring those that were already kept. */
export function holdFaces(faces) {
  const { dice } = live.state.game;
  const free = dice.filter((die) => die.kept).concat(dice.filter((die) => !die.kept));
  const take = (face) => {
    const first = free.findIndex((die) => die.face === face);
    return dice.indexOf(free.splice(first, 1)[0]);
  };
  hold(faces.map(take));
}

async function hold(places) {
  const mine = (unanswered = { version: live.state.version, places });
  tappedAt = mine.version;
  redraw();
  await sendVersioned("/api/hold", { dice: places });
  if (unanswered === mine) unanswered = null;
  redraw();
}

export function hasRollLeft(game) {
  return game.roll < game.rolls;
}

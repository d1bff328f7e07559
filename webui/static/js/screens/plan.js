// @ts-check
// The next game as it has been planned so far. It outlasts a reload, and follows what happens to its people.

import { prefer, preferences } from "../lib/preferences.js";

/**
 * `id` is the person's, or the table's key for a new name, or a computer's name.
 * @typedef {{id: string, name: string, hints: string, computer: string | null, color: string, emoji: string}} Seat
 * `roster` has the ids of those who were playing in game `after` when this was last changed.
 * @typedef {{after: number | null, roster: string[], seats: Seat[], typed: string, rules: string[], virtual: boolean}} Plan
 */

/** @param {Api.PlayerView} player @returns {Seat} */
function seatOf({ person, name, hints, computer, color, emoji }) {
  return { id: person || name, name, hints, computer, color, emoji };
}

/**
 * It begins as the game on the table. Whoever has since joined or left that game, or was renamed or merged,
 * is changed here too, and all other choices stay.
 * @param {Api.GameView | null} game @param {Api.SetupView | null} [setup] @returns {Plan}
 */
export function planAfter(game, setup = null) {
  const playing = game ? game.players.filter(({ left }) => !left).map(seatOf) : [];
  const roster = playing.map(({ id }) => id);
  const fresh = {
    after: game && game.id,
    roster,
    seats: playing,
    typed: "",
    rules: game ? game.rules : [],
    virtual: Boolean(game && game.virtual),
  };
  /** @type {Plan | undefined} */
  const plan = preferences.plan;
  if (!plan || plan.after !== fresh.after) return fresh;

  const now = (/** @type {string} */ id) => (setup && setup.merged[id]) || id;
  const earlier = plan.roster.map(now);
  const hasLeft = (/** @type {string} */ id) => earlier.includes(id) && !roster.includes(id);
  /** @type {{id: string, name: string, color: string, emoji: string}[]} */
  const known = [...(setup ? setup.players : []), ...playing];
  const seats = plan.seats
    .map((seat) => {
      const { id, name, color, emoji } = known.find((each) => each.id === now(seat.id)) || seat;
      return Object.assign({}, seat, { id: now(id), name, color, emoji });
    })
    .concat(playing.filter(({ id }) => !earlier.includes(id)))
    .filter(({ id }, place, all) => !hasLeft(id) && all.findIndex((each) => each.id === id) === place);
  return Object.assign({}, plan, { roster, seats });
}

/** @param {Plan} plan @param {Partial<Plan>} change */
export function replan(plan, change) {
  prefer("plan", Object.assign({}, plan, change));
}

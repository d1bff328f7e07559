// @ts-check
// Players' names where room is short: whole if they fit at all, and never so short that two look alike.

import { fitted } from "./fit.js";

const LETTERS = [28, 22, 17, 14, 12, 10, 8, 7, 6, 5, 4, 3, 2]; // the lengths that a name is cut to in turn

/**
 * A name, from the whole of it down to the shortest that will do.
 * @param {Api.GameView} game @param {Api.PlayerView} player
 */
function formsOf({ players }, player) {
  const others = players.filter(({ id }) => id !== player.id).map(({ name }) => name);
  const [given, ...rest] = player.name.split(" ");
  const last = rest.pop();
  const words = last ? [`${given} ${Array.from(last)[0]}.`, given, last] : [];
  const isOwn = (/** @type {string} */ form) =>
    !others.some((name) => name.includes(form.replace(/\.$/, "")));
  const letters = Array.from(player.name);
  const cut = (/** @type {number} */ most) => {
    const start = letters.slice(0, most).join("");
    if (isOwn(start)) return `${start}…`;
    const tail = Math.min(most - 1, Math.max(2, Math.floor(most / 2)));
    return `${letters.slice(0, most - tail).join("")}…${letters.slice(-tail).join("")}`;
  };
  return [
    player.name,
    ...words.filter(isOwn),
    ...LETTERS.filter((most) => most < letters.length - 1).map(cut),
  ];
}

/**
 * A player's name, or the phrase that `around` makes of it. An `optional` phrase goes before the name is cut.
 * @param {Api.GameView} game @param {Api.PlayerView} player @param {(name: string) => string} [around]
 */
export function fittedName(game, player, around = (name) => name, optional = false) {
  const forms = formsOf(game, player);
  return fitted(
    optional ? [...forms.filter((form) => !form.includes("…")).map(around), ...forms] : forms.map(around),
  );
}

/**
 * A sentence of the table's, whose names are shortened only if it would not fit.
 * @param {Api.GameView} game @param {string} sentence
 */
export function fittedSentence(game, sentence) {
  const longestFirst = game.players.slice().sort((one, other) => other.name.length - one.name.length);
  const within = (/** @type {number} */ most) =>
    longestFirst.reduce((text, player) => {
      const short = formsOf(game, player).find((form) => form.length <= most);
      return text.split(player.name).join(short || player.name);
    }, sentence);
  return fitted(Array.from(new Set([sentence, within(14), within(7)])));
}

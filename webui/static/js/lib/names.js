// Players' names: which are the same person's, and how to fit long ones without making two look alike.

import { h } from "./dom.js";

const BREAK_AT = 0.6; // of a word's length, which parts "Grand" from "ma" and "pa"
const UNBROKEN = 5; // letters

/** As the table matches them: whatever their case, spacing or kind of apostrophe. */
export function isSameName(one, other) {
  const plain = (name) => name.normalize("NFKC").toLowerCase().replace(/’/g, "'").replace(/\s+/g, " ");
  return plain(one) === plain(other);
}

/** In at most `most` letters, and unlike that of anyone else in the game. */
export function shortName({ players }, player, most) {
  const others = players.filter((other) => other !== player).map(({ name }) => shortForms(name, most));
  const isOwn = (form) => form === player.name || !others.some((forms) => forms.includes(form));
  const beginning = Array.from(player.name).slice(0, most - 2);
  return shortForms(player.name, most).find(isOwn) || `${beginning.join("")} ${players.indexOf(player) + 1}`;
}

function shortForms(name, most) {
  const letters = Array.from(name);
  if (letters.length <= most) return [name];
  const [first, ...rest] = name.split(/\s+/);
  const last = rest.pop();
  const half = Math.floor((most - 1) / 2);
  const words = last ? [first, `${first} ${Array.from(last)[0]}`, last] : [];
  const ends = [...letters.slice(0, most - 1 - half), "…", ...letters.slice(-half)].join("");
  return words.filter((form) => Array.from(form).length <= most).concat(ends);
}

/** A sentence of the table's, with its long names shortened. */
export function briefly(game, sentence, most = 12) {
  const shorten = (text, player) => text.split(player.name).join(shortName(game, player, most));
  const longestFirst = game.players.slice().sort((one, other) => other.name.length - one.name.length);
  return longestFirst.reduce(shorten, sentence);
}

/** For a narrow column: where a word has to break, it breaks near its middle. */
export function breakable(name) {
  return name.split(/( )/).map((word) => {
    const letters = Array.from(word);
    const cut = letters.length > UNBROKEN ? Math.ceil(letters.length * BREAK_AT) : letters.length;
    return [letters.slice(0, cut).join(""), h("wbr"), letters.slice(cut).join("")];
  });
}

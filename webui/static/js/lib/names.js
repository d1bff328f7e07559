// Players' names: which are the same person's, and how to fit long ones without making two look alike.

import { h } from "./dom.js";

const BREAK_AT = 0.6; // of a word's length, which parts "Grand" from "ma" and "pa"
const UNBROKEN = 5; // letters
const WIDE = /[MW\u2e80-\uffff]/; // with Chinese, Japanese, Korean and the halves of an emoji

/** As the table matches them: whatever their case, spacing or kind of apostrophe. */
export function isSameName(one, other) {
  const plain = (name) => name.normalize("NFKC").toLowerCase().replace(/’/g, "'").replace(/\s+/g, " ");
  return plain(one) === plain(other);
}

/** No wider than `most` ordinary letters, and unlike that of anyone else in the game. */
export function shortName({ players }, player, most) {
  const others = players.filter((other) => other !== player).map(({ name }) => shortForms(name, most));
  const isOwn = (form) => form === player.name || !others.some((forms) => forms.includes(form));
  const numbered = `${first(Array.from(player.name), most - 2).join("")} ${players.indexOf(player) + 1}`;
  return shortForms(player.name, most).find(isOwn) || numbered;
}

function shortForms(name, most) {
  const fits = (form) => width(Array.from(form)) <= most;
  if (fits(name)) return [name];
  const [given, ...rest] = name.split(/\s+/);
  const last = rest.pop();
  const words = last ? [given, `${given} ${Array.from(last)[0]}`, last] : [];
  const half = (most - 1) / 2;
  const ends = [...first(Array.from(name), half), "…", ...first(Array.from(name).reverse(), half).reverse()];
  return words.filter(fits).concat(ends.join(""));
}

function width(letters) {
  return letters.reduce((sum, letter) => sum + (WIDE.test(letter) ? 2 : 1), 0);
}

function first(letters, most) {
  return letters.filter((unused, place) => width(letters.slice(0, place + 1)) <= most);
}

/** A sentence of the table's, with its long names shortened. */
export function briefly(game, sentence, most = 12) {
  const shorten = (text, player) => text.split(player.name).join(shortName(game, player, most));
  const longestFirst = game.players.slice().sort((one, other) => other.name.length - one.name.length);
  return longestFirst.reduce(shorten, sentence);
}

/** For a narrow column: a word that has to break does so at a mark in it, or else near its middle. */
export function breakable(name) {
  return name.split(/( )/).map((word) => {
    const letters = Array.from(word);
    const middle = letters.length > UNBROKEN ? Math.ceil(letters.length * BREAK_AT) : letters.length;
    const cut = letters.findIndex((letter) => "-…".includes(letter)) + 1 || middle;
    return [letters.slice(0, cut).join(""), h("wbr"), letters.slice(cut).join("")];
  });
}

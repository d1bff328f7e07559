// @ts-check
// Calls the game: to screen readers always, and aloud where speech is turned on.

import { preferences } from "../lib/preferences.js";
import { listed } from "../lib/words.js";
import { live } from "../live.js";
import { wantedAdvice } from "./hints.js";
import { lyingDice } from "./lying.js";
import { verdict } from "./result.js";
import { hasForgottenBox, moverOf } from "./turn.js";

export const canSpeak = "speechSynthesis" in window;

const AFTER_CANCEL_MS = 250; // Safari loses what is spoken straight after a cancel

/** @type {{state: Api.Playing, news: string, advice: string | null} | null} */
let called = null;
/**
 * What is to be spoken once that pause is over.
 * @type {string[]}
 */
let heldBack = [];
let pause = 0;

/** iOS stays silent until speech has once been started by a tap. */
export function primeSpeechOnTap() {
  const prime = () => {
    if (!preferences.speech) return;
    speak("");
    document.removeEventListener("click", prime);
  };
  document.addEventListener("click", prime);
}

/** @param {string} sentence */
export function speak(sentence) {
  if (!canSpeak || !preferences.speech || (sentence && live.state.sound.muted)) return;
  if (pause) heldBack.push(sentence);
  else speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(sentence), { lang: "en" }));
}

/** What was still to be said is about dice or a score that have since changed. */
function hush() {
  heldBack = [];
  if (!canSpeak || !(speechSynthesis.speaking || speechSynthesis.pending)) return;
  speechSynthesis.cancel();
  clearTimeout(pause);
  pause = setTimeout(() => {
    pause = 0;
    heldBack.splice(0).forEach(speak);
  }, AFTER_CANCEL_MS);
}

/** @param {Api.State} table */
export function call(table) {
  if (!table.game) return;
  const state = /** @type {Api.Playing} */ (table);
  const advice = wantedAdvice(state);
  const before = called;
  called = { state, news: newsOf(state), advice: advice && advice.options[0].brief };
  if (!before) return;
  const scores = before.state.game.id === state.game.id ? newScores(before.state, state) : [];
  const moved = scores.length > 0 || called.news !== before.news;
  const advised = called.advice && (moved || called.advice !== before.advice);
  if (!moved && !advised) return;
  if (moved) hush();
  const words = scores.concat(moved ? called.news : [], advised ? `${called.advice}.` : []).join(" ");
  /** @type {HTMLElement} */ (document.getElementById("caller")).textContent = words;
  speak(words.replace(/(\d)-(?=\d)/g, "$1, ")); // or 5-5 is read as "five to five"
}

/** @param {Api.Playing} state */
function newsOf(state) {
  const { game, question } = state;
  if (game.over) return verdict(game);
  if (question) return `${question.text} ${listed(question.dice.map(({ face }) => face))}`;
  const { name } = moverOf(game);
  const lying = lyingDice(state);
  if (lying) return `The camera sees ${listed(lying.faces)}.`;
  if (hasForgottenBox(state)) return `${name}, pick your box.`;
  return game.roll ? `${name}, roll ${game.roll}: ${listed(game.faces.slice().sort())}.` : `${name}’s turn.`;
}

/**
 * With whatever they gave cause to cheer.
 * @param {Api.Playing} earlier @param {Api.Playing} state
 */
function newScores({ game: before, moments: old }, { game, moments }) {
  const scores = game.players.map((player, seat) =>
    game.card
      .filter(
        ({ id }) => id in player.boxes && player.boxes[id] !== (before.players[seat] || player).boxes[id],
      )
      .map(({ id, label }) => `${player.name}: ${player.boxes[id]} in ${label}.`),
  );
  const known = Math.max(-1, ...old.map(({ id }) => id));
  const cheers = moments.filter(({ id, kind }) => id > known && kind !== "roll").map(({ text }) => text);
  return /** @type {string[]} */ ([]).concat(...scores, cheers);
}

// Calls the game: to screen readers always, and aloud where speech is turned on.

import { preferences } from "../lib/preferences.js";
import { listed } from "../lib/words.js";
import { wantedAdvice } from "./hints.js";
import { verdict } from "./result.js";

export const canSpeak = "speechSynthesis" in window;

let called = null;

/** iOS stays silent until speech has once been started by a tap. */
export function primeSpeechOnTap() {
  const prime = () => {
    if (!preferences.speech) return;
    speak("");
    document.removeEventListener("click", prime);
  };
  document.addEventListener("click", prime);
}

export function speak(sentence) {
  if (canSpeak && preferences.speech) {
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(sentence), { lang: "en" }));
  }
}

export function call(state) {
  if (!state.game) return;
  const advice = wantedAdvice(state);
  const before = called;
  called = { game: state.game, news: newsOf(state), advice: advice && advice.options[0].action };
  if (!before) return;
  const scores = newScores(before.game, state.game);
  const moved = scores.length > 0 || called.news !== before.news;
  const advised = called.advice && (moved || called.advice !== before.advice);
  if (!moved && !advised) return;
  // What was still to be said is about dice or a score that have since changed.
  if (moved && canSpeak) speechSynthesis.cancel();
  const sentences = scores.concat(moved ? called.news : [], advised ? `${called.advice}.` : []);
  document.getElementById("caller").textContent = sentences.join(" ");
  speak(sentences.join(" ").replace(/(\d)-(?=\d)/g, "$1, ")); // or 5-5 is read as "five to five"
}

function newsOf({ game, question }) {
  if (game.over) return verdict(game);
  if (question) return `${question.text} ${listed(question.dice.map(({ face }) => face))}`;
  const { name } = game.players[game.turn];
  return game.roll ? `${name}, roll ${game.roll}: ${listed(game.faces.slice().sort())}.` : `${name}’s turn.`;
}

function newScores(before, game) {
  if (before.id !== game.id) return [];
  const scoresOf = (player, seat) =>
    game.card
      .filter(
        ({ id }) => id in player.boxes && player.boxes[id] !== (before.players[seat] || player).boxes[id],
      )
      .map(({ id, label }) => `${player.name}: ${player.boxes[id]} in ${label}.`);
  return [].concat(...game.players.map(scoresOf));
}

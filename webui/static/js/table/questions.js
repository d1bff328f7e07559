// @ts-check
// Throws that are not rolls yet: one that the table asks about, and those waiting for their player.

import { h } from "../lib/dom.js";
import { fitted } from "../lib/fit.js";
import { fittedSentence } from "../lib/names.js";
import { redraw } from "../lib/redraw.js";
import { move } from "../live.js";
import { iconButton, token } from "../parts/controls.js";
import { dice, die, dieName } from "../parts/die.js";
import { askForFace } from "./fixing.js";
import { pictureTool } from "./picture.js";
import { slots } from "./slots.js";
import { moverOf } from "./turn.js";

/** The dice that were fixed so far. They count only once the whole guess is confirmed. */
let mended = { about: "", faces: /** @type {Record<number, number>} */ ({}) };

/**
 * It takes the places of the name, the dice and the advice, since those are about the roll before.
 * With `still`, it takes no tap.
 * @param {Api.Playing} state @param {Api.Question} asked
 */
export function question(state, asked, still = false) {
  const { game } = state;
  const guess = asked.dice.map(({ face }) => face).join();
  const about = [game.id, asked.id, guess].join();
  if (mended.about !== about) mended = { about, faces: {} };
  const shown = asked.dice.map(({ face }, place) => mended.faces[place] || face);
  /** @param {Api.Choice} choice @param {number} rank */
  const answer = (choice, rank) => {
    const withFixes = {
      label: choice.label,
      faces: null,
      move: Object.assign({}, choice.move, { faces: shown }),
    };
    return choiceButton(game, choice.faces && choice.faces.join() === guess ? withFixes : choice, rank);
  };
  const guessed = asked.dice.map((each, place) => guessedDie(each, place, shown[place], still));
  const how = still ? "Answer on the tablet." : guessed.length ? "Tap a die to fix it." : "";
  return [
    h(
      "div.whose",
      token(moverOf(game)),
      h("h1.grow.asks", { tabindex: -1 }, fittedSentence(game, asked.text)),
      !still && pictureTool(state),
    ),
    guessed.length ? h("div.slots", guessed) : slots(state, true),
    h(
      "div.coach.asking",
      { "data-key": asked.id },
      h("p.aside", fitted([asked.reasons.concat(how).join(" "), asked.reasons[0] || ""])),
      !still && h("div.choices", asked.choices.map(answer)),
    ),
  ];
}

/**
 * The best guess comes first.
 * @param {Api.GameView} game @param {Api.Choice} choice @param {number} rank
 */
function choiceButton(game, { label, faces, move: answer }, rank) {
  return h(
    "button.button.choice",
    {
      class: { primary: rank === 0, pictured: faces },
      "aria-label": !faces && label,
      onclick: () => move(answer),
    },
    h("span.words", fittedSentence(game, label)),
    faces && dice(faces),
  );
}

/** @param {Api.GuessedDie} read @param {number} place @param {number} face @param {boolean} still */
function guessedDie(read, place, face, still) {
  const guessed = read.guessed && !mended.faces[place];
  const doubted = read.doubted && !mended.faces[place];
  const name = `${dieName(face)}${guessed ? ", not seen" : doubted ? ", in doubt" : ""}`;
  const content = [die(face), (guessed || doubted) && h("span.badge", "?")];
  if (still) return h("div.slot", { class: { guessed, doubted }, role: "img", "aria-label": name }, content);
  const mend = (/** @type {number} */ chosen) => {
    mended.faces[place] = chosen;
    redraw();
    return true;
  };
  const others = [read.face, ...read.others].filter((other) => other !== face);
  const onclick = () => askForFace(face, others, mend, (state) => state.question && state.question.id);
  return h(
    "button.slot",
    { class: { guessed, doubted }, "aria-label": `Fix guess ${place + 1}: ${name}`, onclick },
    content,
  );
}

/**
 * The first of them, and how many there are. With `still`, it takes no tap.
 * @param {Api.Playing} state
 */
export function waitingThrows({ game, waiting }, still = false) {
  const [next] = waiting;
  if (!next) return null;
  const discard =
    waiting.length > 1
      ? iconButton("close", "Discard the waiting throws", () => move({ type: "discard" }))
      : iconButton("close", "Discard the waiting throw", () => move(next.move));
  const text = waiting.length > 1 ? `${next.text} (${waiting.length} throws)` : next.text;
  return h("div.waiting", dice(next.faces), h("p.grow.aside", fittedSentence(game, text)), !still && discard);
}

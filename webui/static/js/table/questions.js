// Throws that are not rolls yet: one in doubt, and those waiting for their player.

import { h } from "../lib/dom.js";
import { move } from "../live.js";
import { iconButton } from "../parts/controls.js";
import { dice, die, dieName, keepingDiceTogether } from "../parts/die.js";
import { askForFace } from "./correction.js";

export function question(asked) {
  const guess = asked.dice.map(({ face }) => face).join();
  const isNew = (faces) => Boolean(faces) && faces.join() !== guess;
  const choice = ({ label, faces, move: answer }, rank) =>
    h(
      "button.button.choice",
      { class: { primary: rank === 0, pictured: isNew(faces) }, onclick: () => move(answer) },
      h("span.two-lines", label),
      isNew(faces) && dice(faces),
    );
  return h(
    "section.talk.question",
    { "aria-label": "Question", "data-key": asked.id },
    h(
      "div.says",
      h("h2.sentence.two-lines", asked.text),
      h("p.aside", keepingDiceTogether(asked.reasons.join(" "))),
    ),
    asked.dice.length > 0 &&
      h(
        "div.guess",
        asked.dice.map((each, place) => guessedDie(asked, each, place)),
        h("small", "Tap a die to fix it"),
      ),
    h("div.choices", asked.choices.map(choice)),
  );
}

function guessedDie(asked, { face, guessed, others }, place) {
  const answerWith = (chosen) => {
    const faces = asked.dice.map((each, index) => (index === place ? chosen : each.face));
    return move({ type: "answer", question: asked.id, faces });
  };
  const thisQuestion = (state) => state.question && state.question.id;
  return h(
    "button.key",
    {
      class: { guessed },
      "aria-label": `Fix guess ${place + 1}: ${dieName(face)}${guessed ? ", not seen" : ""}`,
      onclick: () => askForFace(face, others, answerWith, thisQuestion),
    },
    die(face),
  );
}

export function waitingThrows([next, ...later]) {
  return h(
    "div.waiting.row",
    dice(next.faces),
    h(
      "p.grow",
      h("strong.name", later.length ? `${later.length + 1} early throws` : "Thrown early"),
      h("span.name", next.text),
    ),
    later.length
      ? iconButton("close", "Discard the waiting throws", () => move({ type: "discard" }))
      : iconButton("close", "Discard the waiting throw", () => move(next.move)),
  );
}

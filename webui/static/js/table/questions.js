// Throws that are not rolls yet: one in doubt, and those waiting for their player.

import { h } from "../lib/dom.js";
import { briefly } from "../lib/names.js";
import { redraw } from "../lib/redraw.js";
import { move } from "../live.js";
import { iconButton } from "../parts/controls.js";
import { dice, die, dieName, keepingDiceTogether } from "../parts/die.js";
import { askForFace } from "./correction.js";

// The dice that were fixed so far. They count only once the whole guess is confirmed.
let mended = { about: null, faces: {} };

export function question(asked, game) {
  const guess = asked.dice.map(({ face }) => face).join();
  const about = [game.id, asked.id, guess].join();
  if (mended.about !== about) mended = { about, faces: {} };
  const shown = asked.dice.map(({ face }, place) => mended.faces[place] || face);
  const isNew = (faces) => Boolean(faces) && faces.join() !== guess;
  const choice = ({ label, faces, move: answer }, rank) =>
    h(
      "button.button.choice",
      {
        class: { primary: rank === 0, pictured: isNew(faces) },
        onclick: () => move(faces && !isNew(faces) ? Object.assign({}, answer, { faces: shown }) : answer),
      },
      h("span", briefly(game, label)),
      isNew(faces) && dice(faces),
    );
  return h(
    "section.talk.question",
    { "aria-label": "Question", "data-key": asked.id },
    h(
      "div.says",
      h("h2.sentence", briefly(game, asked.text)),
      h("p.aside", keepingDiceTogether(asked.reasons.join(" "))),
    ),
    asked.dice.length > 0 &&
      h(
        "div.guess",
        asked.dice.map((each, place) => guessedDie(each, place, shown[place])),
        h("small", shown.join() === guess ? "Tap a die to fix it" : "All right? Tap Yes"),
      ),
    h("div.choices", asked.choices.map(choice)),
  );
}

function guessedDie(read, place, face) {
  const guessed = read.guessed && !mended.faces[place];
  const doubted = read.doubted && !mended.faces[place];
  const why = guessed ? ", not seen" : doubted ? ", in doubt" : "";
  const others = [read.face, ...read.others].filter((other) => other !== face);
  const mend = (chosen) => {
    mended.faces[place] = chosen;
    redraw();
    return true;
  };
  const thisQuestion = (state) => state.question && state.question.id;
  return h(
    "button.key",
    {
      class: { guessed, doubted },
      "aria-label": `Fix guess ${place + 1}: ${dieName(face)}${why}`,
      onclick: () => askForFace(face, others, mend, thisQuestion),
    },
    die(face),
  );
}

export function waitingThrows([next, ...later], game) {
  return h(
    "div.waiting.row",
    dice(next.faces),
    h(
      "p.grow",
      h("strong.whole", later.length ? `${later.length + 1} early throws` : "Thrown early"),
      h("span.whole", briefly(game, next.text)),
    ),
    later.length
      ? iconButton("close", "Discard the waiting throws", () => move({ type: "discard" }))
      : iconButton("close", "Discard the waiting throw", () => move(next.move)),
  );
}

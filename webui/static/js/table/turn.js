// Whose turn and which roll it is, and the five dice.

import { h } from "../lib/dom.js";
import { shortName } from "../lib/names.js";
import { move } from "../live.js";
import { die, dieName } from "../parts/die.js";
import { icon } from "../parts/icons.js";
import { thisMove } from "../parts/sheet.js";
import { askForFace } from "./correction.js";
import { wantedAdvice } from "./hints.js";
import { hasRollLeft, heldPlaces, toggleHeld } from "./hold.js";
import { DICE, draftFaces } from "./keypad.js";

const SHORT_NAME = 8; // characters that fit the heading at full size
const LONGEST_NAME = 11;

export function turn(state) {
  const { game } = state;
  const mover = game.players[game.turn];
  const name = shortName(game, mover, LONGEST_NAME);
  const draft = draftFaces(state);
  const slots =
    draft || !game.roll ? draftSlots(draft) : game.dice.map((each, place) => rolledSlot(state, each, place));
  return h(
    "section.turn",
    { "aria-label": "Dice" },
    h(
      "div.row",
      h(
        "div.grow",
        h("h1", { tabindex: -1, class: { long: mover.name.length > SHORT_NAME } }, `${name}’s turn`),
        h("p.round", progress(state, mover)),
      ),
      rollCount(game, mover),
    ),
    h("div.slots", slots),
  );
}

function progress({ game, coach }, { missed }) {
  if (coach && coach.needs) return h("strong", coach.needs.text);
  return `Round ${game.round} of ${game.rounds}${missed ? ", catching up" : ""}`;
}

function rollCount({ roll, rolls, virtual }, { computer }) {
  const counts = Array.from({ length: rolls }, (unused, index) => index + 1);
  const mark = (count) => {
    const onclick = () => (count === roll ? null : move({ type: "count", roll: count }));
    const attributes = {
      "aria-label": `Roll ${count}`,
      "aria-pressed": count === roll,
      disabled: !roll || virtual || Boolean(computer),
      onclick,
    };
    return h("button", attributes, h("span", count));
  };
  return h(
    "div.rolls",
    { role: "group", "aria-label": "Which roll this is" },
    h("span.word", "Roll"),
    counts.map(mark),
  );
}

function draftSlots(draft) {
  return (draft || Array(DICE).fill(null)).map((face) =>
    h(
      "div.slot",
      face ? h("span", { role: "img", "aria-label": dieName(face) }, die(face)) : h("span.die.blank"),
    ),
  );
}

function rolledSlot(state, { face, kept, advised, others }, place) {
  const { game } = state;
  const held = heldPlaces(state).includes(place) && hasRollLeft(game);
  const suggested = advised && Boolean(wantedAdvice(state));
  // Where taps make the next roll, only the dice that it will keep may look held.
  const heldByHand = !(state.camera.demo || ["tap", "virtual"].includes(game.source));
  const name = [
    `Die ${place + 1}: ${dieName(face)}`,
    kept && "kept from the last roll",
    suggested && "suggested to keep",
  ];
  const correct = () =>
    askForFace(face, others, (chosen) => move({ type: "correct", die: place, face: chosen }), thisMove);
  return h(
    "div.slot",
    { class: { held, kept, suggested } },
    h(
      "button.hold",
      {
        "aria-label": name.filter(Boolean).join(", "),
        "aria-pressed": held,
        disabled: !hasRollLeft(game) || Boolean(game.players[game.turn].computer),
        onclick: () => toggleHeld(place),
      },
      // A new key makes a new element, which plays the landing again.
      h("span.landing", { "data-key": `${game.roll} ${face}` }, die(face)),
      suggested && h("span.tag.keep", "Keep"),
      (held || (kept && heldByHand)) && h("span.tag.holding", held ? [icon("check"), "Held"] : "was held"),
    ),
    game.source !== "virtual" &&
      h("button.fix", { "aria-label": `Fix die ${place + 1}`, onclick: correct }, icon("pencil"), "Fix"),
  );
}

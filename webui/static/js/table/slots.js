// @ts-check
// The five dice, large. Those to keep are lifted; only the drawing moves, and never what a finger taps.

import { h } from "../lib/dom.js";
import { fittedSentence } from "../lib/names.js";
import { token } from "../parts/controls.js";
import { die, dieName } from "../parts/die.js";
import { icon } from "../parts/icons.js";
import { DICE, draftFaces, draftHolds } from "./draft.js";
import { wantedAdvice } from "./hints.js";
import { hasRollLeft, heldPlaces, toggleHeld } from "./hold.js";
import { lyingDice } from "./lying.js";
import { moverOf } from "./turn.js";

/**
 * With `still`, they take no tap.
 * @param {Api.Playing} state
 */
export function slots(state, still = false) {
  const { game } = state;
  const draft = draftFaces(state);
  const scored = !draft && !game.roll && latestScore(state);
  if (scored) return scored;
  if (draft || !game.roll) return h("div.slots", (draft || Array(DICE).fill(null)).map(tappedSlot));
  const advice = wantedAdvice(state);
  return h(
    "div.slots",
    { class: { advising: advice && advice.options[0].hold, outdated: state.question || lyingDice(state) } },
    game.dice.map((each, place) => rolledSlot(state, each, place, still)),
  );
}

/** @param {Api.Playing} state */
function latestScore({ game, coach }) {
  const { last } = game;
  const scorer =
    !coach.computer_scored && last && last.box && game.players.find(({ id }) => id === last.player);
  const text = coach.computer_scored || (scorer && last.text);
  return text && h("div.slots.news", scorer && token(scorer), h("p.grow", fittedSentence(game, text)));
}

/** @param {number | null} face @param {number} place */
function tappedSlot(face, place) {
  if (!face) return h("div.slot", h("span.die.blank"));
  return h(
    "div.slot",
    { role: "img", "aria-label": dieName(face) },
    die(face),
    draftHolds(place) && heldTag(),
  );
}

function heldTag() {
  return h("span.tag", icon("check"), h("span", "Held"));
}

/** @param {Api.Playing} state @param {Api.DieView} rolled @param {number} place @param {boolean} still */
function rolledSlot(state, { face, kept, advised, remembered }, place, still) {
  const { game } = state;
  const holdable = hasRollLeft(game) && !state.question;
  const held = holdable && heldPlaces(state).includes(place);
  const suggested = advised && Boolean(wantedAdvice(state));
  const name = [
    `Die ${place + 1}: ${dieName(face)}`,
    kept && "kept from the last roll",
    remembered && "out of view, as remembered",
    suggested && "suggested to keep",
  ];
  const look = {
    class: { held, kept, suggested, remembered },
    "aria-label": name.filter(Boolean).join(", "),
  };
  const content = [
    // A new key makes a new element, which plays the landing again.
    h(
      "span.lift",
      h("span.landing", { "data-key": `${game.roll} ${face}` }, die(face)),
      remembered && h("span.badge", icon("hidden")),
    ),
    held && heldTag(),
  ];
  if (still) return h("div.slot", Object.assign(look, { role: "img" }), content);
  const tap = {
    "aria-pressed": held,
    disabled: !holdable || Boolean(moverOf(game).computer),
    onclick: () => toggleHeld(place),
  };
  return h("button.slot", Object.assign(look, tap), content);
}

// @ts-check
// The line under the dice: a few words, and the one or two buttons that go with them.

import { h } from "../lib/dom.js";
import { preferences } from "../lib/preferences.js";
import { live, move, send } from "../live.js";
import { openComparison } from "../parts/comparison.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { detailedAdvice, openWhy } from "./detail.js";
import { awaitsDone, draftFaces, erase, sendDraft } from "./draft.js";
import { askForHint, wantedAdvice } from "./hints.js";
import { heldPlaces, holdFaces } from "./hold.js";
import { lyingOffer } from "./lying.js";
import { waitingThrows } from "./questions.js";
import { aside, headline, words } from "./saying.js";
import { sourceKind } from "./source.js";
import { moverOf } from "./turn.js";

const HELD_BY_TAP = ["screen", "demo", "hand"];

/** @param {Api.Playing} state */
export function coach(state) {
  const draft = draftFaces(state);
  const offer = !draft && lyingOffer(state);
  if (offer) return h("div.coach", offer);
  const waits = !draft && waitingThrows(state);
  const said = draft ? drafting(state.game, draft) : saying(state);
  return h("div.coach", { class: { waits } }, said, waits);
}

/** @param {Api.Playing} state */
function saying(state) {
  const { game } = state;
  const { slip } = state.coach;
  const advice = wantedAdvice(state);
  if (slip && (slip.played.box || !advice)) return slipped(state, slip);
  if (advice && preferences.detailed) return detailedAdvice(state, advice);
  const mayAsk = state.advice && moverOf(game).hints === "request";
  const buttons = advice
    ? [
        holdButton(state, advice.options[0]),
        advice.options.length > 1 && button("Why?", () => openWhy(advice)),
      ]
    : mayAsk && button("Hint", () => askForHint(game), { symbol: "help" });
  return line(h("p.says", { class: { advice } }, words(game, headline(state), aside(state))), buttons);
}

/** @param {Element} says @param {unknown} buttons */
function line(says, buttons) {
  return h("div.say", says, h("div.answers", buttons));
}

/**
 * Where dice are held by tapping them, one tap follows the advice.
 * @param {Api.Playing} state @param {Api.Suggestion} best
 */
function holdButton(state, { hold }) {
  if (!hold || !HELD_BY_TAP.includes(sourceKind(state))) return null;
  const held = heldPlaces(state).map((place) => state.game.faces[place]);
  const follow = () => holdFaces(hold);
  return (
    held.sort().join() !== hold.join() && button(hold.length ? "Hold" : "Let go", follow, { primary: true })
  );
}

/** @param {Api.GameView} game @param {(number | null)[]} faces */
function drafting(game, faces) {
  const missing = faces.filter((face) => !face).length;
  const said = awaitsDone()
    ? words(game, "Right? Tap Done", "Or go on, and tap in all five")
    : words(game, missing ? `${missing} more` : "One moment…", null);
  const eraser = { "data-repeats": true, "aria-label": "Erase the last die", onclick: erase };
  return line(h("p.says", said), [
    button("Done", sendDraft, { primary: true, disabled: !awaitsDone() }),
    h("button.button.square", eraser, icon("erase")),
  ]);
}

/**
 * A costly box, which has not yet been taken back or left to stand.
 * @param {Api.Playing} state
 */
export function slippedBox({ coach: { slip } }) {
  return slip && slip.played.box ? slip : null;
}

/** @param {Api.Playing} state @param {Api.Slip} slip */
export function slipped({ game }, slip) {
  const { text, played, better } = slip;
  const thisSlip = (/** @type {Api.State} */ { coach }) => coach.slip && coach.slip.text;
  const why = () => openComparison([better, played], played, thisSlip);
  const said = words(game, text, null);
  if (!played.box) return line(h("p.says.long", said), button("Why?", why));
  return h(
    "div.say.slip",
    h("button.says.long", { "aria-haspopup": "dialog", onclick: why }, said),
    h(
      "div.answers",
      button("Take it back", () => takeBack(slip), { primary: true }),
      button("Let it stand", () => send("DELETE", "/api/slip")),
    ),
  );
}

/**
 * Back to the very position that was judged, so that the advice there is the move that was named.
 * @param {Api.Slip} slip
 */
async function takeBack({ roll }) {
  if (!(await move({ type: "undo" }))) return;
  if (live.state.game && live.state.game.roll !== roll) await move({ type: "count", roll });
  if (live.state.game) askForHint(live.state.game);
}

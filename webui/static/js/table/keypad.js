// Tapping dice in: five taps make a roll, or fewer when some dice are held.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { pause } from "../lib/server.js";
import { live, move } from "../live.js";
import { die, FACES } from "../parts/die.js";
import { icon } from "../parts/icons.js";
import { isSheetOpen } from "../parts/sheet.js";
import { hasRollLeft, heldPlaces } from "./hold.js";

export const DICE = 5;

// With dice held, some people tap in all five. So the roll waits a moment for a further tap, and longer
// where the taps so far could be the held dice.
const FURTHER_TAP_MS = 700;
const HELD_DICE_TAP_MS = 2000;
const RESEND_MS = 1000;

let draft = null;

/** The roll being tapped in, with null for each die still to come; or null when there is none. */
export function draftFaces({ game }) {
  if (draft && draft.subject !== nextRoll(game)) draft = null;
  if (!draft) return null;
  const typed = draft.typed.slice();
  const held = typed.length + draft.held.length > DICE ? [] : draft.held;
  const face = (unused, place) => (held.includes(place) ? game.faces[place] : typed.shift() || null);
  return Array.from({ length: DICE }, face);
}

export function clearDraft() {
  draft = null;
  redraw();
}

/** Tapped dice outlast any move that leaves this the same, such as an edit on another device. */
function nextRoll(game) {
  if (!game) return null;
  const { id, boxes } = game.players[game.turn];
  return [game.id, id, Object.keys(boxes).length, game.over, game.roll, game.faces].join();
}

function heldForNextRoll(state) {
  const places = heldPlaces(state);
  return places.length < DICE ? places : [];
}

function takesDice(game) {
  return !game.over && !game.virtual && !game.players[game.turn].computer && hasRollLeft(game);
}

export function keypad(game) {
  if (!takesDice(game)) return null;
  const key = (face) =>
    h(
      "button.key",
      { "data-repeats": true, "aria-label": `Tap in a ${face}`, onclick: () => enter(face) },
      die(face),
    );
  const eraser = {
    "data-repeats": true,
    "aria-label": "Erase the last die",
    disabled: !draftFaces(live.state),
    onclick: erase,
  };
  const held = heldForNextRoll(live.state).length;
  const invite = held ? `Tap in ${DICE - held} new` : "Tap in a roll";
  return h(
    "div.keypad",
    { role: "group", "aria-label": invite },
    h("span.invite", { "aria-hidden": true }, invite),
    FACES.map(key),
    h("button.key.erase", eraser, icon("erase")),
  );
}

export function takeTypedFace(event) {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (isShortcut || event.repeat || isSheetOpen() || !takesDice(live.state.game)) return;
  if (FACES.includes(Number(event.key))) enter(Number(event.key));
  if (event.key === "Backspace" && draftFaces(live.state)) erase();
}

function enter(face) {
  const { state } = live;
  if (!draftFaces(state)) draft = { subject: nextRoll(state.game), held: heldForNextRoll(state), typed: [] };
  if (!draft.sent && draft.typed.length < DICE) retype(draft.typed.concat(face));
}

function erase() {
  retype(draft.typed.slice(0, -1));
}

/** Each change makes a new draft, which stops the old one from being sent. */
async function retype(typed) {
  const mine = (draft = typed.length ? { subject: draft.subject, held: draft.held, typed } : null);
  redraw();
  const faces = draftFaces(live.state);
  if (!faces || faces.includes(null)) return;
  if (typed.length < DICE) await pause(couldBeHeld(mine) ? HELD_DICE_TAP_MS : FURTHER_TAP_MS);
  // The dice stay on show until the table has them, however long the network is away.
  while (draftFaces(live.state) && draft === mine) {
    mine.sent = true;
    if (!live.stale && (await move({ type: "roll", faces, hold: true }))) break;
    await pause(RESEND_MS);
  }
  if (draft === mine) clearDraft();
}

function couldBeHeld({ held, typed }) {
  const faces = held.map((place) => live.state.game.faces[place]);
  const count = (all, face) => all.filter((each) => each === face).length;
  const among = (some, all) => some.every((face) => count(some, face) <= count(all, face));
  return among(faces, typed) || among(typed, faces);
}

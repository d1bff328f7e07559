// @ts-check
// A roll that is being tapped in. Five taps make it. With dice held, some people tap only the new ones and some
// all five, so fewer than five wait for Done: no timer guesses which was meant.

import { redraw } from "../lib/redraw.js";
import { pause } from "../lib/server.js";
import { live, move } from "../live.js";
import { FACES } from "../parts/die.js";
import { isSheetOpen } from "../parts/sheet.js";
import { hasRollLeft, heldPlaces } from "./hold.js";
import { moverOf } from "./turn.js";

export const DICE = 5;
const RESEND_MS = 1000;

/** @type {{subject: string, held: number[], typed: number[], sent?: boolean} | null} */
let draft = null;

const playing = () => /** @type {Api.Playing} */ (live.state);

/**
 * With null for each die still to come; or null when nothing is being tapped in.
 * @param {Api.State} state
 */
export function draftFaces({ game }) {
  if (draft && draft.subject !== nextRoll(game)) draft = null;
  if (!draft || !game) return null;
  const typed = draft.typed.slice();
  return Array.from({ length: DICE }, (unused, place) =>
    draftHolds(place) ? game.faces[place] : typed.shift() || null,
  );
}

/**
 * More taps than there are new dice can only mean all five.
 * @param {number} place
 */
export function draftHolds(place) {
  return draft !== null && draft.typed.length + draft.held.length <= DICE && draft.held.includes(place);
}

export function awaitsDone() {
  return draft !== null && !draft.sent && draft.typed.length + draft.held.length === DICE;
}

export function clearDraft() {
  draft = null;
  redraw();
}

/**
 * Tapped dice outlast any move that leaves this the same, such as an edit on another device.
 * @param {Api.GameView | null} game
 */
function nextRoll(game) {
  if (!game) return "";
  const { id, boxes } = moverOf(game);
  return [game.id, id, Object.keys(boxes).length, game.over, game.roll, game.faces].join();
}

/** @param {Api.Playing} state */
export function heldForNextRoll(state) {
  const places = heldPlaces(state);
  return places.length < DICE ? places : [];
}

/** @param {Api.GameView} game */
export function takesDice(game) {
  return !game.over && !game.virtual && !moverOf(game).computer && hasRollLeft(game);
}

/** @param {KeyboardEvent} event */
export function takeTypedFace(event) {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (isShortcut || event.repeat || isSheetOpen() || !takesDice(playing().game)) return;
  if (FACES.includes(Number(event.key))) enter(Number(event.key));
  if (event.key === "Backspace") erase();
  if (event.key === "Enter" && awaitsDone()) {
    event.preventDefault(); // or it would also press the die that was last held
    sendDraft();
  }
}

/** @param {number} face */
export function enter(face) {
  const state = playing();
  if (!draftFaces(state) || !draft)
    draft = { subject: nextRoll(state.game), held: heldForNextRoll(state), typed: [] };
  if (draft.sent) return;
  draft.typed.push(face);
  if (draft.typed.length === DICE) sendDraft();
  redraw();
}

/** It makes a new draft, which stops the old one from being sent again. */
export function erase() {
  const typed = draft ? draft.typed.slice(0, -1) : [];
  draft = draft && typed.length ? { subject: draft.subject, held: draft.held, typed } : null;
  redraw();
}

/** The dice stay on show until the table has them, however long the network is away. */
export async function sendDraft() {
  const faces = /** @type {number[]} */ (draftFaces(live.state));
  const mine = draft;
  if (!mine || mine.sent) return;
  mine.sent = true;
  redraw();
  while (draftFaces(live.state) && draft === mine) {
    if (!live.stale && (await move({ type: "roll", faces, hold: true }))) break;
    await pause(RESEND_MS);
  }
  if (draft === mine) clearDraft();
}

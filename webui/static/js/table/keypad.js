// Tapping dice in: five taps make a roll, or fewer when some dice are held.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { live, move } from "../live.js";
import { die, FACES } from "../parts/die.js";
import { icon } from "../parts/icons.js";
import { isSheetOpen } from "../parts/sheet.js";
import { hasRollLeft, heldPlaces } from "./hold.js";

export const DICE = 5;

let draft = null;

/** The roll being tapped in, with null for each die still to come; or null when there is none. */
export function draftFaces({ version }) {
  return draft && draft.version === version ? draft.faces : null;
}

function takesDice(game) {
  return !game.over && !game.virtual && hasRollLeft(game);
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
  return h(
    "div.keypad",
    { role: "group", "aria-label": "Tap in the dice" },
    h("span.invite", { "aria-hidden": true }, "Tap in a roll"),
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

async function enter(face) {
  if (!draftFaces(live.state)) draft = startDraft(live.state);
  const mine = draft;
  const place = mine.faces.indexOf(null);
  if (place < 0) return; // complete, and on its way
  mine.faces[place] = face;
  mine.entered.push(place);
  redraw();
  if (mine.faces.includes(null)) return;
  await move({ type: "roll", faces: mine.faces });
  if (draft === mine) draft = null;
  redraw();
}

function startDraft(state) {
  const places = heldPlaces(state);
  const held = places.length < DICE ? places : [];
  const faces = Array.from({ length: DICE }, (unused, place) =>
    held.includes(place) ? state.game.faces[place] : null,
  );
  return { version: state.version, faces, entered: [] };
}

function erase() {
  draft.faces[draft.entered.pop()] = null;
  if (!draft.entered.length) draft = null;
  redraw();
}

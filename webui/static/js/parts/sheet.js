// One modal sheet at a time, over the screen. Safari 12 has no dialog element.

import { h, patch } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { live } from "../live.js";
import { button, iconButton } from "./controls.js";
import { clearToast } from "./toast.js";

const FOCUSABLE = "a[href], button:not([disabled]), input, select, summary";

const holder = document.getElementById("sheet");
const page = document.getElementById("page");
let sheet = null;
let opener = null;

/**
 * `view(state)` gives {title, body, wide}. The sheet closes by itself once `subject(state)` changes,
 * so that a question about one roll or game is never answered for the next.
 * @param {(state: any) => {title: any, body: any, wide?: boolean}} view @param {(state: any) => unknown} [subject]
 */
export function openSheet(view, subject = () => null) {
  clearToast(); // it would lie over the sheet
  if (!sheet) opener = document.activeElement;
  sheet = { view, subject, about: subject(live.state), hadGame: Boolean(live.state.game), isNew: true };
  redraw();
}

export const thisMove = (state) => state.version;
export const thisGame = (state) => state.game.id;

export function closeSheet() {
  if (!sheet) return;
  sheet = null;
  patch(holder, []);
  page.removeAttribute("aria-hidden");
  if (opener) opener.focus({ preventScroll: true });
}

export function isSheetOpen() {
  return sheet !== null;
}

/** Closes the sheet once the table has taken the request, and leaves it open to try again if not. */
export async function closeAfter(request) {
  const asking = sheet;
  if ((await request) && sheet === asking) closeSheet();
}

/** Asks before a step that is easy to regret. `act` resolves to whether it was taken. */
export function confirm(title, body, [yes, no], act, subject) {
  const agree = () => closeAfter(act());
  const answers = () => h("div.buttons", button(yes, agree, { primary: true }), button(no, closeSheet));
  openSheet(() => ({ title, body: [body(), answers()] }), subject);
}

export function drawSheet(state) {
  const lostItsGame = sheet && sheet.hadGame && !state.game;
  if (lostItsGame || (sheet && sheet.subject(state) !== sheet.about)) closeSheet();
  if (!sheet) return;
  if (sheet.isNew) patch(holder, []);
  patch(holder, frame(sheet.view(state)));
  if (!sheet.isNew) return;
  sheet.isNew = false;
  holder.querySelector(".sheet").focus();
  page.setAttribute("aria-hidden", "true");
}

function frame({ title, body, wide }) {
  return h(
    "div.backdrop",
    { onclick: (event) => (event.target === event.currentTarget ? closeSheet() : null) },
    h(
      "div.sheet.panel",
      { class: { wide }, role: "dialog", "aria-modal": true, "aria-labelledby": "sheet-title", tabindex: -1 },
      h("div.row", h("h2.grow", { id: "sheet-title" }, title), iconButton("close", "Close", closeSheet)),
      body,
    ),
  );
}

function keepFocusInside(event) {
  const stops = Array.from(holder.querySelectorAll(FOCUSABLE));
  const place = stops.indexOf(document.activeElement);
  const next = event.shiftKey ? Math.max(place, 0) - 1 : place + 1;
  stops[(next + stops.length) % stops.length].focus();
  event.preventDefault();
}

document.addEventListener("keydown", (event) => {
  if (sheet && event.key === "Escape") closeSheet();
  if (sheet && event.key === "Tab") keepFocusInside(event);
});

// @ts-check
// Words in a room of fixed size. They shrink, and only then give way to a shorter form; no word is ever broken.

import { h, patch } from "./dom.js";

const SMALLEST_REM = 0.94;
const SMALLEST_SHARE = 0.66; // of the full size, while a shorter form is left to try
const STEP = 0.93;
const FONT_WAIT_MS = 100;

/** @type {WeakMap<Element, {forms: string[], room: string}>} */
const fittings = new WeakMap();
let due = false;

/**
 * The first of `forms` that fits the width of what is around it, and its max-height if it has one.
 * @param {string[]} forms
 */
export function fitted(forms) {
  const element = h("span.fit", { "data-autonomous": true, "data-key": forms.join() }, forms[0]);
  fittings.set(element, { forms, room: "" });
  if (!due) Promise.resolve().then(fitAll); // once the page is drawn, and before it is painted
  due = true;
  return element;
}

/**
 * A sentence in which no line breaks inside "6-6-1-1", or a name with a hyphen.
 * @param {string} sentence
 */
export function keepingDiceTogether(sentence) {
  return sentence
    .split(/(\S{1,12}(?:-\S{1,12})+)/)
    .map((part, place) => (place % 2 ? h("span.spelled", part) : part));
}

function fitAll() {
  due = false;
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  for (const element of document.querySelectorAll("span")) {
    const fitting = fittings.get(element);
    if (!fitting || !element.parentElement) continue;
    const { fontSize, maxHeight } = getComputedStyle(element.parentElement);
    const room = [element.clientWidth, fontSize, maxHeight, document.fonts.status].join();
    if (room === fitting.room) continue;
    fitting.room = room;
    fit(element, fitting.forms, parseFloat(fontSize), SMALLEST_REM * rem, parseFloat(maxHeight) || Infinity);
  }
  if (document.fonts.status === "loading") setTimeout(fitAll, FONT_WAIT_MS);
}

/**
 * @param {HTMLElement} element @param {string[]} forms
 * @param {number} full @param {number} smallest @param {number} height
 */
function fit(element, forms, full, smallest, height) {
  for (const form of forms) {
    const least = form === forms[forms.length - 1] ? smallest : Math.max(smallest, SMALLEST_SHARE * full);
    patch(element, keepingDiceTogether(form));
    for (let size = full; ; size = Math.max(least, STEP * size)) {
      element.style.fontSize = `${size}px`;
      if (element.scrollWidth <= element.clientWidth && element.offsetHeight <= height + 1) return;
      if (size <= least) break;
    }
  }
}

window.addEventListener("resize", fitAll);

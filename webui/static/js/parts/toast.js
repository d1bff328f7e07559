// One passing sentence, such as why a tap was refused. It never takes a tap itself.

import { h, patch } from "../lib/dom.js";

const SHOWN_MS = 7000;

const holder = document.getElementById("toast");
let timer = null;

export function toast(text) {
  patch(holder, h("p", text));
  clearTimeout(timer);
  timer = setTimeout(clearToast, SHOWN_MS);
}

export function clearToast() {
  patch(holder, []);
}

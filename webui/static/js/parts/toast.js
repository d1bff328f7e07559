// One passing sentence, such as why a tap was refused. It never takes a tap itself.

import { h, patch } from "../lib/dom.js";

const SHOWN_MS = 7000;

let timer = null;

export function toast(text) {
  const holder = document.getElementById("toast");
  patch(holder, h("p", text));
  clearTimeout(timer);
  timer = setTimeout(() => patch(holder, []), SHOWN_MS);
}

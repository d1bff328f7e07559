// The second of the two taps that correct a die.

import { h } from "../lib/dom.js";
import { die, dieName } from "../parts/die.js";
import { closeAfter, openSheet } from "../parts/sheet.js";

/** Offers `others`, likeliest first, while `subject(state)` stays the same. */
export function askForFace(face, others, choose, subject) {
  const option = (other) =>
    h("button.key", { "aria-label": dieName(other), onclick: () => closeAfter(choose(other)) }, die(other));
  openSheet(
    () => ({ title: `Not a ${face}? What does it show?`, body: h("div.faces", others.map(option)) }),
    subject,
  );
}

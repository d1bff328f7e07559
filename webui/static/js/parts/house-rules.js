// A switch for each house rule, with its line of explanation.

import { h } from "../lib/dom.js";
import { toggle } from "./controls.js";

/** `chosen` and what `choose` is given are lists of rule ids. */
export function houseRules(offered, chosen, choose) {
  const set = (id) => (on) => choose(on ? chosen.concat(id) : chosen.filter((other) => other !== id));
  return h(
    "div",
    offered.map(({ id, label, help }) => toggle(label, help, chosen.includes(id), set(id))),
  );
}

// Buttons and fields that every screen shares.

import { h } from "../lib/dom.js";
import { icon } from "./icons.js";

/**
 * @param {any} label @param {(event: MouseEvent) => unknown} onclick
 * @param {{primary?: boolean, symbol?: string | null, disabled?: boolean}} [look]
 */
export function button(label, onclick, { primary = false, symbol = null, disabled = false } = {}) {
  const attributes = { type: "button", class: { primary }, onclick, disabled };
  return h("button.button", attributes, symbol && icon(symbol), h("span", label));
}

/** @param {any} label @param {string} href @param {{primary?: boolean, symbol?: string | null}} [look] */
export function link(label, href, { primary = false, symbol = null } = {}) {
  return h("a.button", { href, class: { primary } }, symbol && icon(symbol), h("span", label));
}

export function iconButton(symbol, label, onclick, { disabled = false } = {}) {
  const attributes = { type: "button", "aria-label": label, title: label, onclick, disabled };
  return h("button.button.square", attributes, icon(symbol));
}

/** One of a few `options`, each a [value, words] pair. */
export function segmented(label, options, chosen, choose) {
  return h(
    "div.segmented",
    { role: "group", "aria-label": label },
    options.map(([value, words]) =>
      h("button", { type: "button", "aria-pressed": value === chosen, onclick: () => choose(value) }, words),
    ),
  );
}

/** The same, for options too many or too long to lay side by side. */
export function select(label, options, chosen, choose) {
  return h(
    "select.field",
    { "aria-label": label, onchange: (event) => choose(options[event.target.selectedIndex][0]) },
    options.map(([value, words]) => h("option", { selected: value === chosen }, words)),
  );
}

export function toggle(label, help, on, set) {
  return h(
    "button.toggle",
    { type: "button", role: "switch", "aria-checked": on, onclick: () => set(!on) },
    h("span.grow", h("strong", label), h("small", help)),
    h("span.track"),
  );
}

/** A field and its button. The field keeps what is typed through redraws, and hands it to `submit`. */
export function textForm(label, action, submit, initial = "") {
  const field = h("input.field", {
    "data-autonomous": true,
    value: initial,
    autocomplete: "off",
    autocorrect: "off",
    autocapitalize: "off",
    required: true,
  });
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event.target.elements[0].value.trim());
  };
  return h("form.row.bottom", { onsubmit }, h("label.grow", label, field), h("button.button", action));
}

export function progress(label, share) {
  return h("label.progress", h("span", label), h("progress", { value: share, max: 1 }));
}

/**
 * The class that gives an element a person's color, as `--tint`.
 * @param {{color: string}} person
 */
export function tint({ color }) {
  return `tint-${color}`;
}

/**
 * A person's mark: their emoji on their color.
 * @param {{color: string, emoji: string}} person
 */
export function token(person) {
  return h(`span.token.${tint(person)}`, { "aria-hidden": true }, person.emoji);
}

export const HINTS = [
  ["always", "Always"],
  ["mistakes", "After a slip"],
  ["request", "On request"],
  ["off", "Off"],
];

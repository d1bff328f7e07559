// @ts-check
// Choosing the color and the emoji that a person keeps from game to game.

import { h } from "../lib/dom.js";
import { send } from "../live.js";
import { token } from "./controls.js";

/**
 * `then` is called once the table has taken a choice.
 * @param {{name: string, color: string, emoji: string}} person
 * @param {{colors: string[], emoji: string[]}} offered @param {() => unknown} [then]
 */
export function lookPicker(person, offered, then = () => null) {
  /** @param {string} label @param {{color?: string, emoji?: string}} change */
  const option = (label, change) => {
    const look = Object.assign({ color: person.color, emoji: person.emoji }, change);
    const onclick = async () =>
      (await send("POST", "/api/people/look", Object.assign({ name: person.name }, change))) && then();
    const pressed = look.color === person.color && look.emoji === person.emoji;
    return h(
      "button",
      { "aria-label": label, "aria-pressed": pressed, class: { swatch: change.color }, onclick },
      token(change.color ? { color: look.color, emoji: "" } : { color: "none", emoji: look.emoji }),
    );
  };
  return [
    h(
      "div.looks",
      { role: "group", "aria-label": "Color" },
      offered.colors.map((color) => option(color, { color })),
    ),
    h(
      "div.looks",
      { role: "group", "aria-label": "Emoji" },
      offered.emoji.map((emoji) => option(emoji, { emoji })),
    ),
  ];
}

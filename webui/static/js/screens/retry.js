// A decision from a review, to try again.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { Resource } from "../lib/resource.js";
import { comparison } from "../parts/comparison.js";
import { button } from "../parts/controls.js";
import { dice, die, dieName } from "../parts/die.js";
import { loaded } from "../parts/frame.js";
import { closeSheet, openSheet } from "../parts/sheet.js";

export function openRetry(decision, rules, onAnswer) {
  const { faces, roll, card } = decision;
  const query = new URLSearchParams({ faces: faces.join(""), roll, card, rules });
  const advice = new Resource(`/api/advice?${query}`, (answer) => Boolean(answer.solving));
  const held = new Set();
  let picked = null;
  const pick = (option) => {
    picked = option;
    onAnswer();
  };

  function toggle(place) {
    if (!held.delete(place)) held.add(place);
    redraw();
  }

  function question(options) {
    const kept = faces.filter((face, place) => held.has(place)).sort();
    const hold = options.find((option) => option.hold && option.hold.join() === kept.join());
    const hasRollLeft = options.some((option) => option.hold);
    const key = (face, place) => {
      const attributes = {
        "aria-label": dieName(face),
        "aria-pressed": held.has(place),
        "data-repeats": true,
      };
      return h(
        "button.key",
        Object.assign(attributes, { disabled: !hasRollLeft, onclick: () => toggle(place) }),
        die(face),
      );
    };
    // By points, since the order in which they come would give the answer away.
    const boxes = options
      .filter(({ box }) => box)
      .sort((a, b) => b.points - a.points || a.box.localeCompare(b.box));
    return [
      h("p", decision.setting, hasRollLeft ? " Tap the dice to keep, or a box." : " Tap a box."),
      h("div.faces", faces.map(key)),
      hasRollLeft &&
        h(
          "div.buttons",
          button(hold ? hold.action : "Let one go", () => pick(hold), { primary: true, disabled: !hold }),
        ),
      h(
        "div.open-boxes",
        boxes.map((option) => button(`${option.label}: ${option.points}`, () => pick(option))),
      ),
    ];
  }

  function answer(options) {
    const isRight = picked === options[0] || picked.toss_up;
    const played = options.find(({ action }) => action === decision.played);
    return [
      h("div.row", dice(faces), h("h3.grow", isRight ? "You found it!" : "Not quite.")),
      comparison(options[0], picked === options[0] ? played : picked),
      h("p", `In the game: ${decision.played}.`),
      h("div.buttons", !isRight && button("Try once more", () => pick(null)), button("Done", closeSheet)),
    ];
  }

  const body = ({ options }) => (options ? (picked ? answer : question)(options) : h("p", "One moment…"));
  openSheet(() => ({ title: `Turn ${decision.turn}, roll ${roll}`, body: loaded(advice, body) }));
}

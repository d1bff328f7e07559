// @ts-check
// Tapping the card: an open box takes the dice or, with none, a number; and a filled one can be put right.

import { h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { move } from "../live.js";
import { entry } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { dice, keepingDiceTogether } from "../parts/die.js";
import { icon } from "../parts/icons.js";
import { closeAfter, closeSheet, confirm, openSheet, thisMove } from "../parts/sheet.js";
import { draftFaces } from "./draft.js";
import { wantedAdvice } from "./hints.js";
import { lyingDice } from "./lying.js";
import { openRefill } from "./refill.js";
import { moverOf } from "./turn.js";
import { openWriting } from "./writing.js";

/**
 * The button for a player's box, or null where there is nothing to tap.
 * @param {Api.Playing} state @param {Api.PlayerView} player @param {Api.BoxView} box
 */
export function boxButton(state, player, box) {
  const { game } = state;
  if (box.id in player.boxes) return filled(game, player, box);
  if (player !== moverOf(game) || player.computer || draftFaces(state)) return null;
  if (box.id in game.previews) return preview(state, box);
  if (game.roll || state.question || !(box.id in game.writable)) return null;
  const attributes = { "aria-label": `Write in ${box.label}`, onclick: () => openWriting(box) };
  return h("button.tap", attributes, h("span.blank", icon("pencil")));
}

/** @param {Api.Playing} state @param {Api.BoxView} box */
function preview(state, box) {
  const points = state.game.previews[box.id];
  const advice = wantedAdvice(state);
  const suggested = advice !== null && advice.options[0].box === box.id;
  return h(
    "button.tap",
    {
      "aria-label": `Score ${points} in ${box.label}${suggested ? ", suggested" : ""}`,
      onclick: () => score(state, box),
    },
    h("span.preview", { class: { nothing: points === 0, suggested, doubtful: isInDoubt(state) } }, points),
  );
}

/** @param {Api.Playing} state */
function isInDoubt(state) {
  return Boolean(state.question || lyingDice(state));
}

/**
 * Fills a box, after asking where the table says to, or where the camera sees other dice.
 * @param {Api.Playing} state @param {Api.BoxView} box
 */
export function score(state, box) {
  const { faces, confirm: warnings } = state.game;
  const { text, zeroes } = warnings[box.id] || { text: "", zeroes: [] };
  const caution = lyingDice(state) ? "The camera sees other dice." : !state.question && state.camera.caution;
  const words = caution ? `${caution} Score these? ${text}` : text;
  fill(
    { type: "score", box: box.id },
    box,
    words ? { text: words, zeroes } : null,
    caution || state.question ? faces : [],
  );
}

/**
 * `faces` are shown with the warning.
 * @param {Api.Move} filling @param {Api.BoxView} box @param {Api.Confirmation | null} warning @param {number[]} [faces]
 */
export function fill(filling, box, warning, faces = []) {
  const act = async () => {
    const taken = await move(filling);
    if (taken) window.scrollTo(0, 0); // on a small phone, the next player's dice may be above the screen
    return taken;
  };
  if (!warning) return closeAfter(act());
  const lost = (/** @type {Api.LostBox} */ { name, label }) =>
    h("li", h("strong", name), ` takes a zero in ${label}`);
  const body = () => [
    faces.length > 0 && h("div.example", dice(faces)),
    warning.zeroes.length > 0 && h("ul.losses", warning.zeroes.map(lost)),
  ];
  return confirm(
    keepingDiceTogether(warning.text),
    body,
    [`Yes, fill ${box.label}`, "Not yet"],
    act,
    thisMove,
  );
}

/**
 * Points to pick from, as on paper.
 * @param {number[]} all @param {(points: number) => unknown} pick
 */
export function numbers(all, pick, current = -1) {
  return h(
    "div.numbers",
    all.map((points) => button(points, () => pick(points), { primary: points === current })),
  );
}

/** @param {Api.GameView} game @param {Api.PlayerView} player @param {Api.BoxView} box */
function filled({ last }, player, box) {
  return h(
    "button.tap",
    {
      class: { latest: last && last.player === player.id && last.box === box.id },
      "aria-label": `${player.name} has ${player.boxes[box.id]} in ${box.label}. Edit`,
      onclick: () => edit(player, box),
    },
    entry(player, box),
  );
}

/** @param {Api.PlayerView} player @param {Api.BoxView} box */
function edit(player, box) {
  const current = player.boxes[box.id];
  const write = (/** @type {number} */ points) =>
    points === current
      ? closeSheet()
      : closeAfter(move({ type: "edit", player: player.id, box: box.id, points }));
  const view = () => ({
    title: `${player.name}’s ${box.label}`,
    body: [
      player.movable.includes(box.id) &&
        h(
          "div.buttons",
          button("Move it to another box…", () => openRefill(player, box)),
        ),
      h("p", `It holds ${counted(current, "point")}. What should it be?`),
      numbers(box.points, write, current),
      h("p.quiet", "A change is marked on the card and in the history."),
    ],
  });
  // Others may go on throwing meanwhile: only a change to this very box closes the sheet.
  const thisEntry = (/** @type {Api.Playing} */ { game }) =>
    [game.id, game.players.map(({ id, boxes }) => id === player.id && boxes[box.id])].join();
  openSheet(view, thisEntry);
}

// Tapping the card: an open box scores, and a filled one can be put right.

import { h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { move } from "../live.js";
import { entry } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { closeAfter, closeSheet, confirm, openSheet, thisMove } from "../parts/sheet.js";
import { wantedAdvice } from "./hints.js";
import { draftFaces } from "./keypad.js";
import { openRefill } from "./refill.js";

let revealed = null;

/** The button for a player's box, or null where there is nothing to tap. */
export function boxButton(state, player, box) {
  const { game } = state;
  if (box.id in player.boxes) return filled(game, player, box);
  const isMover = player === game.players[game.turn] && !player.computer;
  const playable = isMover && box.id in game.previews && !draftFaces(state);
  return playable ? preview(state, box) : null;
}

function preview(state, box) {
  const points = state.game.previews[box.id];
  const advice = wantedAdvice(state);
  const suggested = Boolean(advice) && advice.options[0].box === box.id;
  return h(
    "button.tap",
    {
      "aria-label": `Score ${points} in ${box.label}${suggested ? ", suggested" : ""}`,
      onclick: () => score(state.game, box),
    },
    h("span.preview", { class: { nothing: points === 0, suggested } }, points),
  );
}

/** Fills a box, after asking where the table says to. */
export function score(game, box) {
  const warning = game.confirm[box.id];
  const fill = async () => {
    const taken = await move({ type: "score", box: box.id });
    if (taken) window.scrollTo(0, 0); // on a phone, the next player's dice are far above the box
    return taken;
  };
  if (!warning) return fill();
  const lost = ({ name, label }) => h("li", h("strong", name), ` takes a zero in ${label}`);
  const losses = () => warning.zeroes.length > 0 && h("ul.losses", warning.zeroes.map(lost));
  return confirm(warning.text, losses, [`Yes, fill ${box.label}`, "Not yet"], fill, thisMove);
}

function filled({ last }, player, box) {
  const points = player.boxes[box.id];
  return h(
    "button.tap",
    {
      class: { latest: last && last.player === player.id && last.box === box.id },
      "aria-label": `${player.name} has ${points} in ${box.label}. Edit`,
      onclick: () => edit(player, box),
    },
    entry(player, box),
  );
}

function edit(player, box) {
  const write = (points) => closeAfter(move({ type: "edit", player: player.id, box: box.id, points }));
  const option = (points) => {
    const unchanged = points === player.boxes[box.id];
    return button(points, unchanged ? closeSheet : () => write(points), { primary: unchanged });
  };
  const view = () => ({
    title: `${player.name}’s ${box.label}`,
    body: [
      player.movable.includes(box.id) &&
        h(
          "div.buttons",
          button("Move the dice to another box…", () => openRefill(player, box)),
        ),
      h("p", `It holds ${counted(player.boxes[box.id], "point")}. What should it be?`),
      h("div.numbers", box.points.map(option)),
      h("p.quiet", "A change is marked on the card and in the history."),
    ],
  });
  // Others may go on throwing meanwhile: only a change to this very box closes the sheet.
  const thisEntry = ({ game }) =>
    [game.id, game.players.map(({ id, boxes }) => id === player.id && boxes[box.id])].join();
  openSheet(view, thisEntry);
}

/** Where the card is wider than the screen, slides the mover's column into view once a turn. */
export function revealMover(game) {
  const turn = `${game.id} ${game.turn} ${game.roll > 0}`;
  if (turn === revealed) return;
  revealed = turn;
  requestAnimationFrame(() => {
    for (const name of document.querySelectorAll(".heading .mover")) {
      const section = name.closest(".section");
      section.scrollLeft = name.offsetLeft + 2 * name.offsetWidth - section.clientWidth;
    }
  });
}

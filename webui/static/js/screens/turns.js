// A game's turns, latest first: each roll, what was held, and the box. It settles arguments.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { Resource } from "../lib/resource.js";
import { live } from "../live.js";
import { button, iconButton, token } from "../parts/controls.js";
import { die } from "../parts/die.js";
import { frame, loaded, panel } from "../parts/frame.js";
import { openSheet } from "../parts/sheet.js";
import { openRefill } from "../table/refill.js";

export function turnsScreen(argument) {
  const id = Number(argument);
  const saved = new Resource(`/api/games/${id}`);
  const played = new Resource(`/api/games/${id}/turns`);
  let { version } = live.state;
  return {
    view(state) {
      const onTable = Boolean(state.game) && state.game.id === id;
      if (onTable && version !== state.version) [saved, played].forEach((each) => each.load());
      version = state.version;
      const content = loaded(saved, ({ game }) => loaded(played, (data) => list(game, data, onTable)));
      return frame("Turns", content, onTable ? undefined : ["Card", `#card/${id}`]);
    },
  };
}

function list(game, { turns, rolls }, onTable) {
  const underWay = rolls.length ? [{ player: game.players[game.turn].id, rolls }] : [];
  const rows = turns.concat(underWay).map((turn) => row(game, turn, onTable));
  if (!rows.length) return panel("No turns yet", h("p", "Each roll, hold and box will be listed here."));
  const key = h("p.quiet", "Latest first. Underlined dice were held from the roll before.");
  return h("div.panel", key, h("ol.played", rows.reverse()));
}

function row(game, turn, onTable) {
  const player = game.players.find(({ id }) => id === turn.player);
  if (!player) return null; // the card was fetched just before a latecomer came
  const box = game.card.find(({ id }) => id === turn.box);
  const notes = [player.edited.includes(turn.box) && " · edited", turn.penalized && " · a further Kismet"];
  const outcome = box ? [h("strong", turn.points), ` in ${box.label}`, notes] : "is rolling";
  return h(
    "li",
    h(
      "div.row",
      token(player),
      h("p.grow", h("strong", player.name), " ", h("span.whole", outcome)),
      onTable && player.movable.includes(turn.box) && button("Move", () => openRefill(player, box)),
    ),
    h("div.rolled", turn.rolls.length ? turn.rolls.map(roll) : h("small", "Written with no dice")),
  );
}

function roll({ number, faces, kept, picture }) {
  const unmarked = (kept || []).slice();
  const label = `Roll ${number}: ${faces.join(", ")}${unmarked.length ? `, holding ${kept.join(", ")}` : ""}`;
  const isKept = (face) => unmarked.includes(face) && Boolean(unmarked.splice(unmarked.indexOf(face), 1));
  const marked = (face) => h("span", { class: { kept: isKept(face) } }, die(face));
  return h(
    "div.row",
    h("small", number),
    h("span.dice", { role: "img", "aria-label": label }, faces.map(marked)),
    picture && iconButton("camera", `Picture of roll ${number}`, () => showPicture(label, picture)),
  );
}

function showPicture(title, src) {
  let gone = false;
  const onerror = () => {
    gone = true;
    redraw();
  };
  const picture = () => h("img.proof", { src, alt: "The dice as the camera saw them", onerror });
  openSheet(() => ({ title, body: gone ? h("p", "That picture is no longer kept.") : picture() }));
}

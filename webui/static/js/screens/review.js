// After a game: how much was luck, how much was choice, and how the chances swung.

import { h } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { signed } from "../lib/words.js";
import { progress, token } from "../parts/controls.js";
import { dice, keepingDiceTogether } from "../parts/die.js";
import { frame, loaded } from "../parts/frame.js";
import { chart } from "./chart.js";

const TERMS =
  "Par is what perfect play scores on average. Luck is what the dice added or took. " +
  "Given away is what other moves than the coach’s cost on average.";

export function reviewScreen(id) {
  const review = new Resource(`/api/games/${Number(id)}/review`, (answer) => Boolean(answer.solving));
  return { view: () => frame("Was it luck?", loaded(review, view)), close: () => review.close() };
}

function view(review) {
  if (review.solving) return h("div.panel", progress("Working out the best moves…", review.solving.progress));
  return [chart(review), h("div.columns", review.players.map(playerReview)), h("p.panel.quiet", TERMS)];
}

function playerReview(player, seat) {
  return h(
    "section.panel",
    h("h2.row", token(player.name, seat), h("span.grow", player.name)),
    h("p.lead", player.summary),
    sum(player),
    player.luckiest && [h("h3", "Luckiest roll"), moment(player.luckiest)],
    player.costliest.length > 0 && [h("h3", "Worth another look"), player.costliest.map(moment)],
    player.notes.map((note) => h("p.quiet", note)),
  );
}

function sum(player) {
  const term = (label, figure) => h("div", h("dt", label), h("dd", figure));
  const unlessZero = (label, points) => Math.abs(points) >= 0.05 && term(label, signed(points, 1));
  return h(
    "dl.terms",
    term("Par", player.par.toFixed(1)),
    term("Luck", signed(player.luck, 1)),
    term("Given away", signed(-player.given_away, 1)),
    unlessZero("Playing to win", player.playing_to_win),
    unlessZero("Penalties", player.penalties),
    unlessZero("Edits", player.edits),
    unlessZero("Not played", player.unplayed),
    term("Total", player.total),
  );
}

function moment({ faces, text }) {
  return h("div.moment", dice(faces), h("p", keepingDiceTogether(text)));
}

// After a game: how much was luck, how much was choice, and how the chances swung.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { Resource } from "../lib/resource.js";
import { percent, signed } from "../lib/words.js";
import { button, link, progress, token } from "../parts/controls.js";
import { dice, keepingDiceTogether } from "../parts/die.js";
import { frame, loaded } from "../parts/frame.js";
import { chart } from "./chart.js";
import { openRetry } from "./retry.js";
import { pageOf } from "./standings.js";

const TERMS =
  "Par is what perfect play scores on average. Luck is what the dice added or took. " +
  "Given away is what other moves than the coach’s cost on average.";

const answered = new WeakSet(); // the decisions whose answer has been seen

export function reviewScreen(id) {
  const review = new Resource(`/api/games/${Number(id)}/review`, (answer) => Boolean(answer.solving));
  const saved = new Resource(`/api/games/${Number(id)}`);
  const content = (coach) => loaded(review, (data) => loaded(saved, ({ game }) => view(data, game, coach)));
  return {
    view: ({ coach }) => frame("Was it luck?", content(coach)),
    close: () => review.close(),
  };
}

function view(review, { players }, coach) {
  if (review.solving) return h("div.panel", progress("Working out the best moves…", review.solving.progress));
  const panels = review.players.map((player, seat) =>
    playerReview(player, players[seat], review.rules, coach),
  );
  return [
    chart(review.chart, players, coach.shows_chances),
    h("div.columns", panels),
    h("p.panel.quiet", TERMS),
  ];
}

function playerReview(player, person, rules, coach) {
  const { name, luckiest, lost_chances: lost } = player;
  // Trying one of those again for points would call the move that lost the game right.
  const costliest = player.costliest.filter(
    ({ turn, roll }) => !lost.some((each) => each.turn === turn && each.roll === roll),
  );
  const odds = (slip) =>
    coach.shows_chances ? ` That was ${percent(slip.best_chance)} against ${percent(slip.chance)}.` : "";
  return h(
    "section.panel",
    h("h2.row", token(person), h("span.grow", name)),
    h("p.lead", player.summary),
    sum(player),
    luckiest && [h("h3", "Luckiest roll"), moment(luckiest, luckiest.text)],
    lost.length > 0 && [
      h("h3", "A chance that slipped by"),
      lost.map((each) => moment(each, each.text + odds(each))),
    ],
    costliest.length > 0 && [h("h3", "Worth another look"), costliest.map((each) => decision(each, rules))],
    player.notes.map((note) => h("p.quiet", note)),
    !player.computer && link(`${name}’s page`, pageOf(player), { symbol: "person" }),
  );
}

function sum({ terms, total }) {
  const term = (label, figure) => h("div", h("dt", label), h("dd", figure));
  return h(
    "dl.terms",
    terms.map(({ label, points }, place) => term(label, place ? signed(points, 1) : points.toFixed(1))),
    term("Total", total),
  );
}

/** The answer stays hidden until it is asked for, or trying again would be no puzzle. */
function decision(choice, rules) {
  const reveal = () => {
    answered.add(choice);
    redraw();
  };
  const isKnown = answered.has(choice);
  return moment(
    choice,
    isKnown ? choice.text : `On turn ${choice.turn}, there were ${choice.points.toFixed(1)} points to find.`,
    h(
      "div.buttons",
      button("Try it again", () => openRetry(choice, rules, reveal)),
      !isKnown && button("Just tell me", reveal),
    ),
  );
}

function moment({ faces }, text, buttons = null) {
  return h("div.moment", dice(faces), h("p", keepingDiceTogether(text)), buttons);
}

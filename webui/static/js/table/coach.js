// The advice with its reason, the next two options, and what to do when there is no advice.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { percent } from "../lib/words.js";
import { button, progress } from "../parts/controls.js";
import { dice, keepingDiceTogether } from "../parts/die.js";
import { isBlind } from "../parts/live-view.js";
import { score } from "./boxes.js";
import { askForHint, wantedAdvice } from "./hints.js";
import { hasRollLeft, heldPlaces, holdFaces } from "./hold.js";
import { draftFaces } from "./keypad.js";

const OPTIONS_SHOWN = 3;
const SHORT_SENTENCE = 30; // characters that fit one line in large type

let looking = { version: null, rank: 0 };

export function coach(state) {
  const { game } = state;
  const draft = draftFaces(state);
  if (draft) return drafting(game, draft);
  if (!game.roll) return words(invitationToRoll(state), game.last && game.last.text, solvingProgress(state));
  const advice = wantedAdvice(state);
  if (advice) return advised(state, advice);
  const mayAsk = state.advice && game.players[game.turn].hints === "request";
  const hint = button("Show a hint", () => askForHint(game), { symbol: "help" });
  return words(nextStep(game), null, mayAsk ? hint : solvingProgress(state));
}

function words(sentence, aside = null, extra = null) {
  return h(
    "div.coach",
    h(
      "div.says",
      h("p.sentence", { class: { short: sentence.length <= SHORT_SENTENCE } }, keepingDiceTogether(sentence)),
      aside && h("p.aside", keepingDiceTogether(aside)),
    ),
    extra,
  );
}

function drafting(game, faces) {
  const missing = faces.filter((face) => !face).length;
  if (!missing) return words("One moment…");
  return words(`Tap in ${missing} more.`, game.roll > 0 && "Tapped by mistake? Erase them to go back.");
}

function rollsOnScreen({ game, camera }) {
  return game.virtual || camera.demo;
}

function invitationToRoll(state) {
  const { camera, tray } = state;
  if (rollsOnScreen(state)) return "Tap Roll to throw the dice.";
  const watched = !isBlind(camera) || tray.state === "connected";
  return watched ? "Throw all five dice." : "Throw the dice, then tap them in below.";
}

function nextStep(game) {
  return hasRollLeft(game) ? "Keep some dice and throw again, or tap a box." : "Tap a box to score.";
}

function solvingProgress({ solving }) {
  return solving && progress("Working out the best moves. Play on!", solving.progress);
}

function advised(state, advice) {
  const options = advice.options.slice(0, OPTIONS_SHOWN);
  const [best] = options;
  const chosen = advice.held || (looking.version === state.version && options[looking.rank]) || best;
  const tiles = h(
    "div.options",
    options.map((option, rank) => tile(state, rank, option.action === chosen.action)),
  );
  if (chosen.action === best.action) {
    return words(best.reason, advice.note || holdReminder(state, best), tiles);
  }
  // Said as advice is, a poor hold would be taken for the coach's own.
  return words(`Your pick. ${chosen.reason}`, `${chosen.cost_text}. Best: ${best.action}.`, tiles);
}

/** A tap chooses the option. A box that is already chosen offers to be scored. */
function tile({ version, game, advice }, rank, isChosen) {
  const option = advice.options[rank];
  const box = game.card.find(({ id }) => id === option.box);
  const scores = isChosen && Boolean(box);
  const choose = () => {
    looking = { version, rank };
    if (hasRollLeft(game)) holdFaces(option.hold || []);
    redraw();
  };
  return h(
    "button.option",
    {
      class: { best: rank === 0, worded: Boolean(box), scores },
      "aria-pressed": scores ? null : isChosen,
      onclick: scores ? () => score(game, box) : choose,
    },
    h(
      "span.gist",
      scores ? [`Score ${option.points}`, h("span.unseen", ` in ${box.label}`)] : gist(option, box),
    ),
    h("small", verdict(option, rank, advice)),
  );
}

/** Dice on the screen look kept when they are only advised, and Roll would throw them all. */
function holdReminder(state, { hold = [] }) {
  const forgotten = rollsOnScreen(state) && hold.length > 0 && !heldPlaces(state).length;
  return forgotten && "Tap dice to hold them, then Roll.";
}

function gist({ hold }, box) {
  if (box) return box.label;
  return hold.length ? [h("span.unseen", "Keep"), dice(hold)] : "Throw all";
}

function verdict(option, rank, { goal, options }) {
  // Where every move wins, or none can, the points are all that tell them apart.
  const matters = goal === "win" && options.some(({ chance }) => chance !== options[0].chance);
  if (matters) return `${rank ? "" : "Best: "}${percent(option.chance, 1)} to win`;
  if (rank === 0) return "Best";
  return option.toss_up || option.cost <= 0 ? "toss-up" : `costs ${option.cost.toFixed(1)}`;
}

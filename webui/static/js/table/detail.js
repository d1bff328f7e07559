// @ts-check
// All that the coach knows of a roll: behind Why, or under the dice on a device that has asked for detail.

import { h } from "../lib/dom.js";
import { fitted } from "../lib/fit.js";
import { redraw } from "../lib/redraw.js";
import { percent } from "../lib/words.js";
import { openComparison } from "../parts/comparison.js";
import { dice } from "../parts/die.js";
import { thisMove } from "../parts/sheet.js";
import { score } from "./boxes.js";
import { hasRollLeft, holdFaces, isHoldCarried } from "./hold.js";
import { words } from "./saying.js";

const OPTIONS_SHOWN = 3;

let looking = { version: -1, rank: 0 };

/**
 * The best move beside the player's own pick, or else the next best.
 * @param {Api.Advice} advice
 */
export function openWhy({ options, held, note }, picked = held) {
  const other = options.slice(1).find(({ action }) => picked && action === picked.action) || options[1];
  openComparison(options, other, thisMove, note);
}

/** @param {Api.Playing} state @param {Api.Advice} advice */
export function detailedAdvice(state, advice) {
  const options = advice.options.slice(0, OPTIONS_SHOWN);
  const chosen = advice.held || (looking.version === state.version && options[looking.rank]) || options[0];
  const [large, small, shortest] = reasons(state, options[0], chosen);
  const opens = {
    "aria-haspopup": "dialog",
    disabled: options.length < 2,
    onclick: () => openWhy(advice, chosen),
  };
  return h(
    "div.say.reasoned",
    h("button.says", opens, words(state.game, large, null), h("span.aside", fitted([small, shortest]))),
    h(
      "div.options",
      options.map((option, rank) => tile(state, advice, rank, option.action === chosen.action)),
    ),
  );
}

/**
 * The large words, the small ones, and what stands for those where they do not fit.
 * @param {Api.Playing} state @param {Api.Suggestion} best @param {Api.Suggestion} chosen
 */
function reasons(state, best, chosen) {
  const needs = state.coach.needs ? `${state.coach.needs.text}. ` : "";
  const cost = `${chosen.cost_text}.`;
  if (chosen.action === best.action) return [best.reason, needs + best.why, `${needs}Tap here for why.`];
  if (chosen.hold && chosen.hold.length && isHoldCarried(state))
    return [best.reason, `Still held: ${chosen.hold.join("-")}. ${cost}`, cost];
  // Said as advice is, a poor hold would be taken for the coach's own.
  return [`Your pick. ${chosen.reason}`, `${cost} ${chosen.why}`, cost];
}

/**
 * A tap chooses the option. A box that is already chosen offers to be scored.
 * @param {Api.Playing} state @param {Api.Advice} advice @param {number} rank @param {boolean} isChosen
 */
function tile(state, { options }, rank, isChosen) {
  const { version, game, coach } = state;
  const option = options[rank];
  const box = game.card.find(({ id }) => id === option.box);
  const scores = isChosen && box;
  const choose = () => {
    looking = { version, rank };
    if (hasRollLeft(game)) holdFaces(option.hold || []);
    redraw();
  };
  const kept =
    option.hold && option.hold.length ? [h("span.unseen", "Keep"), dice(option.hold)] : "Throw all";
  const gist = scores
    ? [`Score ${option.points}`, h("span.unseen", ` in ${option.label}`)]
    : option.label || kept;
  return h(
    "button.option",
    {
      class: { best: rank === 0, scores },
      "aria-pressed": scores ? null : isChosen,
      onclick: scores ? () => score(state, scores) : choose,
    },
    h("span.gist", gist),
    h("small", verdict(option, options, coach.shows_chances)),
  );
}

/** @param {Api.Suggestion} option @param {Api.Suggestion[]} options @param {boolean} showsChances */
function verdict(option, options, showsChances) {
  const [best] = options;
  // Where every move wins, or none can, the points are all that tell them apart.
  const matters = showsChances && options.some(({ chance }) => chance !== best.chance);
  const shown = percent(option.chance);
  if (matters && (option === best || shown !== percent(best.chance))) return `${shown} to win`;
  if (option === best) return "Best";
  if (option.toss_up) return "toss-up";
  return option.chance === best.chance
    ? `costs ${(best.expected - option.expected).toFixed(1)}`
    : "less likely";
}

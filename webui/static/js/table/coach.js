// The panel that talks: the advice and its why, a slip, a computer's turn, or else what to do next.

import { h } from "../lib/dom.js";
import { briefly } from "../lib/names.js";
import { redraw } from "../lib/redraw.js";
import { percent } from "../lib/words.js";
import { live, move, send } from "../live.js";
import { openComparison } from "../parts/comparison.js";
import { button, progress } from "../parts/controls.js";
import { dice, keepingDiceTogether } from "../parts/die.js";
import { isBlind } from "../parts/live-view.js";
import { thisMove } from "../parts/sheet.js";
import { score } from "./boxes.js";
import { askForHint, wantedAdvice } from "./hints.js";
import { hasRollLeft, heldPlaces, holdFaces, isHoldCarried } from "./hold.js";
import { draftFaces } from "./keypad.js";

const OPTIONS_SHOWN = 3;
const SHORT_SENTENCE = 30; // characters that fit one line in large type

let looking = { version: null, rank: 0 };
let slipLetGo = null;

export function coach(state) {
  const { game } = state;
  const { slip, computer, computer_scored: scored } = state.coach;
  const draft = draftFaces(state);
  if (draft) return drafting(game, draft);
  const advice = wantedAdvice(state);
  if (hasSlippedBox(state) || (slip && !slip.played.box && !advice)) return slipped(state, slip);
  const news = scored || (game.last && game.last.text);
  if (computer) return words(briefly(game, computer), scored, solvingProgress(state) || hurry());
  if (!game.roll) return words(invitationToRoll(state), news, solvingProgress(state));
  if (advice) return advised(state, advice);
  const mayAsk = state.advice && game.players[game.turn].hints === "request";
  const hint = button("Show a hint", () => askForHint(game), { symbol: "help" });
  return words(nextStep(game), null, mayAsk ? hint : solvingProgress(state));
}

/** With `compare`, the words are a button that opens the comparison. */
function words(sentence, aside = null, extra = null, compare = null) {
  const short = sentence.length <= SHORT_SENTENCE && !compare;
  const said = [
    h("span.sentence", { class: { short } }, keepingDiceTogether(sentence)),
    aside && h("span.aside", keepingDiceTogether(aside), compare && h("span.why", " Why?")),
  ];
  const says = compare
    ? h("button.says", { "aria-haspopup": "dialog", onclick: compare }, said)
    : h("p.says", said);
  return h("div.coach", says, extra);
}

function hurry() {
  return button("Hurry up", () => send("POST", "/api/hurry", {}));
}

/** A costly box, which its player has not yet taken back or kept. */
export function hasSlippedBox(state) {
  const { slip } = state.coach;
  return Boolean(slip && slip.played.box) && slipLetGo !== slipOf(state);
}

function slipOf({ game, coach: { slip } }) {
  return slip && [game.id, slip.text, slip.played.action, slip.played.expected].join();
}

function slipped(state, { text, played, better }) {
  const takeBack = async () => (await move({ type: "undo" })) && askForHint(live.state.game);
  const letGo = () => {
    slipLetGo = slipOf(state);
    redraw();
  };
  const answers =
    played.box &&
    h("div.buttons", button("Take it back", takeBack, { primary: true }), button("Keep it", letGo));
  return words(briefly(state.game, text), played.why, answers, () =>
    openComparison([better, played], played, slipOf),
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
  const isBest = chosen.action === best.action;
  const other = isBest ? options[1] : advice.options.find(({ action }) => action === chosen.action);
  const compare = other && (() => openComparison(advice.options, other, thisMove));
  if (isBest) return words(best.reason, holdReminder(state, best) || best.why, tiles, compare);
  if (advice.held && isHoldCarried(state)) {
    return words(best.reason, `Still held: ${chosen.hold.join("-")}. ${chosen.cost_text}.`, tiles, compare);
  }
  // Said as advice is, a poor hold would be taken for the coach's own.
  return words(`Your pick. ${chosen.reason}`, `${chosen.cost_text}. ${chosen.why}`, tiles, compare);
}

/** A tap chooses the option. A box that is already chosen offers to be scored. */
function tile(state, rank, isChosen) {
  const { version, game, advice } = state;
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
    h("small", verdict(option, rank, state)),
  );
}

/** To a newcomer, dice on the screen look kept when they are only advised, and Roll would throw them all. */
function holdReminder(state, { hold = [] }) {
  const forgotten =
    rollsOnScreen(state) && state.game.round === 1 && hold.length > 0 && !heldPlaces(state).length;
  return forgotten && "Tap dice to hold them, then Roll.";
}

function gist({ hold }, box) {
  if (box) return box.label;
  return hold.length ? [h("span.unseen", "Keep"), dice(hold)] : "Throw all";
}

function verdict(option, rank, { advice: { options }, coach: { shows_chances: showsChances } }) {
  // Where every move wins, or none can, the points are all that tell them apart.
  const matters = options.some(({ chance }) => chance !== options[0].chance);
  const shown = percent(option.chance);
  if (matters && showsChances && (rank === 0 || shown !== percent(options[0].chance)))
    return `${shown} to win`;
  if (rank === 0) return "Best";
  if (option.toss_up) return "toss-up";
  return option.chance === options[0].chance
    ? `costs ${(options[0].expected - option.expected).toFixed(1)}`
    : "less likely";
}

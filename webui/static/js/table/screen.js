// @ts-check
// The game itself: everyone's total, the turn and the card, on one screen.

import { h } from "../lib/dom.js";
import { preferences } from "../lib/preferences.js";
import { redraw } from "../lib/redraw.js";
import { live, move } from "../live.js";
import { banners, stationWarnings } from "../parts/banners.js";
import { card } from "../parts/card.js";
import { tint } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { menuButton } from "../parts/menu.js";
import { toast } from "../parts/toast.js";
import { boxButton } from "./boxes.js";
import { coach, slipped, slippedBox } from "./coach.js";
import { clearDraft, draftFaces, takeTypedFace } from "./draft.js";
import { lyingDice } from "./lying.js";
import { question } from "./questions.js";
import { result } from "./result.js";
import { scoreboard } from "./scoreboard.js";
import { TABLET, WIDE } from "./sizes.js";
import { slots } from "./slots.js";
import { muteButton } from "./sounds.js";
import { source, sourceKind } from "./source.js";
import { hasForgottenBox, moverOf, whose } from "./turn.js";

const UPRIGHT_COLUMNS = 5; // as many as an upright tablet can show with the sections side by side

let showsEveryone = false;
let announced = "";

export function tableScreen() {
  document.addEventListener("keydown", takeTypedFace);
  return { view, close: () => document.removeEventListener("keydown", takeTypedFace) };
}

/** @param {Api.Playing} state */
function view(state) {
  const { game } = state;
  const { detailed } = preferences;
  const seats = game.players.length;
  const [pair, crowd, many] = [seats <= 2, seats > (WIDE.matches ? 4 : 3), seats > 4];
  if (hasRoomForAll(game)) showsEveryone = false;
  revealQuestion(state);
  return h(
    "div.table",
    { class: { stale: live.stale, detailed, over: game.over, everyone: showsEveryone, pair, crowd, many } },
    h("header", scoreboard(game), h("div.tools", muteButton(state), undoButton(state), menuButton())),
    banners(state, stationWarnings(state)),
    h("main", game.over ? ending(state) : stage(state), liveCard(state)),
  );
}

/**
 * Taking the last box back may change who wins, so a slip in it comes before the result.
 * @param {Api.Playing} state
 */
function ending(state) {
  const slip = slippedBox(state);
  if (!slip) return result(state.game);
  return h("section.last-box", h("h1", { tabindex: -1 }, "The last box"), slipped(state, slip));
}

/**
 * Its parts keep their places whatever they hold, so that nothing moves under a finger.
 * @param {Api.Playing} state
 */
function stage(state) {
  const asked = state.question;
  return h(
    `section.stage.${tint(moverOf(state.game))}.by-${sourceKind(state)}`,
    {
      class: { question: asked, calls: asked || lyingDice(state) || hasForgottenBox(state) },
      "aria-label": asked ? "Question" : "The turn",
    },
    asked ? question(state, asked) : [whose(state), slots(state), coach(state)],
    source(state),
  );
}

/** @param {Api.GameView} game */
function hasRoomForAll({ players }) {
  return WIDE.matches || players.length <= (TABLET.matches ? UPRIGHT_COLUMNS : 1);
}

/**
 * Where not every column fits, the card is the mover's alone until someone asks for all.
 * @param {Api.Playing} state
 */
function liveCard(state) {
  const { game } = state;
  const mover = game.over ? null : moverOf(game);
  const fits = hasRoomForAll(game);
  const columns = fits || showsEveryone || !mover ? game.players : [mover];
  const onclick = () => {
    showsEveryone = !showsEveryone;
    redraw();
    const shown = showsEveryone ? ".card" : ".table";
    requestAnimationFrame(() => document.querySelectorAll(shown).forEach((part) => part.scrollIntoView()));
  };
  return card(game, {
    mover,
    columns,
    cell: (player, box) => boxButton(state, player, box),
    detailed: preferences.detailed,
    named: columns.length <= (WIDE.matches ? 4 : 2),
    foot: fits ? null : h("button.reach", { onclick }, showsEveryone ? "Show one card" : "Show all cards"),
  });
}

/**
 * On a phone that is scrolled to the card, an unseen question would let the roll before be scored.
 * @param {Api.Playing} state
 */
function revealQuestion({ game, question: asked }) {
  const about = asked ? `${game.id} ${asked.id}` : "";
  if (about && about !== announced) window.scrollTo(0, 0);
  announced = about;
}

/** @param {Api.Playing} state */
function undoButton(state) {
  const { last } = state.game;
  const drafting = Boolean(draftFaces(state));
  const undo = async () => {
    if (drafting) clearDraft();
    else if (last && (await move({ type: "undo" }))) toast(`Took back: ${last.text}`);
  };
  const title = drafting ? "Clear the tapped dice" : last && `Take back: ${last.text}`;
  const attributes = { "aria-label": "Undo", onclick: undo, disabled: !title, title };
  return h("button.button.undo", attributes, icon("undo"), h("span", "Undo"));
}

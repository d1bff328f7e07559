// The game itself: everyone's total, the dice, the advice and the card, on one screen.

import { h } from "../lib/dom.js";
import { live, move } from "../live.js";
import { banners, stationWarnings } from "../parts/banners.js";
import { card } from "../parts/card.js";
import { icon } from "../parts/icons.js";
import { menuButton } from "../parts/menu.js";
import { toast } from "../parts/toast.js";
import { boxButton, revealMover } from "./boxes.js";
import { coach, hasSlippedBox } from "./coach.js";
import { clearDraft, draftFaces, keypad, takeTypedFace } from "./keypad.js";
import { question, waitingThrows } from "./questions.js";
import { result } from "./result.js";
import { scoreboard } from "./scoreboard.js";
import { source } from "./source.js";
import { turn } from "./turn.js";

let announced = null;

export function tableScreen() {
  document.addEventListener("keydown", takeTypedFace);
  return { view, close: () => document.removeEventListener("keydown", takeTypedFace) };
}

function view(state) {
  const { game } = state;
  const mover = game.over ? null : game.players[game.turn];
  revealMover(game);
  revealQuestion(state);
  return h(
    "div.table",
    { class: { stale: live.stale } },
    h("header", scoreboard(game), h("div.tools", undoButton(state), menuButton())),
    banners(state, stationWarnings(state)),
    h(
      "main",
      game.over ? result(game, hasSlippedBox(state) && coach(state)) : play(state),
      card(game, { mover, cell: (player, box) => boxButton(state, player, box) }),
    ),
  );
}

/** On a phone that is scrolled to the card, an unseen question would let the roll before be scored. */
function revealQuestion({ game, question: asked }) {
  const about = asked && `${game.id} ${asked.id}`;
  if (about && about !== announced) window.scrollTo(0, 0);
  announced = about;
}

function play(state) {
  const talk = state.question
    ? question(state.question, state.game)
    : h(
        "section.talk",
        { "aria-label": "Advice" },
        coach(state),
        state.waiting.length ? waitingThrows(state.waiting, state.game) : keypad(state.game),
      );
  return h("div.play", turn(state), talk, source(state));
}

function undoButton(state) {
  const { last } = state.game;
  const drafting = Boolean(draftFaces(state));
  const undo = async () => {
    if (drafting) {
      clearDraft();
      toast("Cleared the dice that were being tapped in.");
    } else if (await move({ type: "undo" })) toast(`Took back: ${last.text}`);
  };
  const title = drafting ? "Clear the tapped dice" : last && `Take back: ${last.text}`;
  return h("button.button", { onclick: undo, disabled: !title, title }, icon("undo"), h("span", "Undo"));
}

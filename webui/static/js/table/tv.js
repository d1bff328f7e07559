// @ts-check
// The game for a screen across the room. It needs no touch; any key of a remote brings the sounds to it.

import { h } from "../lib/dom.js";
import { live } from "../live.js";
import { tint } from "../parts/controls.js";
import { dice, FACES } from "../parts/die.js";
import { icon } from "../parts/icons.js";
import { wantedAdvice } from "./hints.js";
import { question, waitingThrows } from "./questions.js";
import { result } from "./result.js";
import { aside, headline, words } from "./saying.js";
import { standing, standingOut } from "./scoreboard.js";
import { slots } from "./slots.js";
import { isSpeaker, setMuted } from "./sounds.js";
import { calling, moverOf, roundOf } from "./turn.js";

export function tvScreen() {
  const flip = () => setMuted(isSpeaker() && !live.state.sound.muted);
  document.addEventListener("click", flip);
  document.addEventListener("keydown", ({ key, repeat }) => key === "Enter" && !repeat && flip());
  return { view };
}

/** @param {Api.State} table */
function view(table) {
  const state = /** @type {Api.Playing} */ (table);
  const { game, sound } = table;
  const note = live.stale
    ? "Out of touch with the table. Trying again…"
    : game && game.simulated && "Demo game";
  return h(
    "main.tv",
    { class: { stale: live.stale } },
    !game
      ? idle()
      : game.over
        ? result(game, { still: true })
        : [stage(state), standings(game), openBoxes(state)],
    h(
      "footer",
      h("span.grow.note", note),
      icon(sound.muted ? "muted" : "speech"),
      h("span", isSpeaker() && !sound.muted ? "Press OK to mute" : "Press OK for sound here"),
    ),
  );
}

function idle() {
  return h(
    "div.idle",
    dice(FACES.slice(1)),
    h("h1", { tabindex: -1 }, "Kismet Table"),
    h("p", "Start a game on the tablet."),
  );
}

/** @param {Api.Playing} state */
function stage(state) {
  const { game } = state;
  const count = game.roll
    ? h("p.count", `Roll ${game.roll}${game.roll_unsure ? "?" : ""}`)
    : h("p.round", roundOf(game));
  const large = game.roll || state.coach.computer ? headline(state) : "Throw the dice";
  const waits = state.waiting.length > 0;
  const said = h(
    "p.says",
    { class: { advice: wantedAdvice(state) } },
    words(game, large, waits ? null : aside(state)),
  );
  return h(
    `section.stage.${tint(moverOf(game))}`,
    { class: { question: state.question } },
    state.question
      ? question(state, state.question, true)
      : [
          h("div.whose", calling(state), count),
          slots(state, true),
          h("div.coach", said, waits && waitingThrows(state, true)),
        ],
  );
}

/** @param {Api.GameView} game */
function standings(game) {
  const rank = (/** @type {Api.PlayerView} */ player) => player.place || game.players.length + 1;
  const rows = game.players.slice().sort((one, other) => rank(one) - rank(other) || one.id - other.id);
  return h(
    "ol.standings",
    { "aria-label": "Standings" },
    rows.map((player) => h(`li.standing.${tint(player)}`, standingOut(game, player), standing(game, player))),
  );
}

/**
 * What the mover has left to go for, and what these dice would score there.
 * @param {Api.Playing} state
 */
function openBoxes(state) {
  const { game } = state;
  const advice = wantedAdvice(state);
  const chip = (/** @type {Api.BoxView} */ { id, label }) => {
    const points = !state.question && game.previews[id];
    const suggested = advice && advice.options[0].box === id;
    return h("li", { class: { scoring: points, suggested } }, label, points ? h("strong", points) : null);
  };
  const open = game.card.filter(({ id }) => !(id in moverOf(game).boxes));
  return h("ul.open", { "aria-label": "Open boxes" }, open.map(chip));
}

// @ts-check
// The game for a screen across the room. It needs no touch; any key of a remote brings the sounds to it.

import { h } from "../lib/dom.js";
import { live } from "../live.js";
import { entry } from "../parts/card.js";
import { tint } from "../parts/controls.js";
import { dice, die, FACES } from "../parts/die.js";
import { icon } from "../parts/icons.js";
import { wantedAdvice } from "./hints.js";
import { lyingDice, lyingOffer } from "./lying.js";
import { question, waitingThrows } from "./questions.js";
import { result } from "./result.js";
import { aside, headline, words } from "./saying.js";
import { standing, standingOut } from "./scoreboard.js";
import { slots } from "./slots.js";
import { isSpeaker, setMuted } from "./sounds.js";
import { calling, hasForgottenBox, moverOf, roundOf } from "./turn.js";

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
  const progress = game && !game.over && roundOf(game);
  return h(
    "main.tv",
    { class: { stale: live.stale } },
    !game
      ? idle()
      : game.over
        ? result(game, { still: true })
        : [stage(state), standings(game), moversCard(state)],
    h(
      "footer",
      h("span.grow.note", live.stale ? "Out of touch with the table. Trying again…" : progress),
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
  const unsure = game.roll_unsure;
  const count = game.roll > 0 && h("p.count", { class: { unsure } }, `Roll ${game.roll}${unsure ? "?" : ""}`);
  const doing = game.roll || state.coach.computer ? headline(state) : "Throw the dice";
  const large = lyingDice(state) ? "Check the tablet" : doing;
  const waits = waitingThrows(state, true) || lyingOffer(state, true);
  const said = h(
    "p.says",
    { class: { advice: wantedAdvice(state) } },
    words(game, large, waits ? null : aside(state)),
  );
  return h(
    `section.stage.${tint(moverOf(game))}`,
    {
      class: {
        question: state.question,
        calls: state.question || lyingDice(state) || hasForgottenBox(state),
      },
    },
    state.question
      ? question(state, state.question, true)
      : [h("div.whose", calling(state), count), slots(state, true), h("div.coach", said, waits)],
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
    game.best !== null && h("li.standing", h("span.called", "To beat"), h("span.total", game.best)),
  );
}

/**
 * Every box keeps its place, and shows what it holds or what these dice would score there.
 * @param {Api.Playing} state
 */
function moversCard(state) {
  const { game } = state;
  const mover = moverOf(game);
  const advice = wantedAdvice(state);
  const boxes = (/** @type {string} */ section) => game.card.filter((box) => box.section === section);
  /** @param {Api.BoxView} box @param {unknown} label */
  const tile = (box, label) => {
    const points = !state.question && !lyingDice(state) && game.previews[box.id];
    const suggested = advice && advice.options[0].box === box.id;
    const number =
      points || suggested ? h("span.preview", { class: { suggested } }, points) : entry(mover, box);
    return h("li", { class: { filled: box.id in mover.boxes } }, h("span.label", label), number);
  };
  const [next] = mover.tiers;
  const bonus = mover.bonus || !next ? `Bonus ${mover.bonus}` : `${next.needs} to the bonus`;
  return h(
    `section.movers-card.${tint(mover)}`,
    { "aria-label": `${mover.name}’s card` },
    h(
      "ul.basic",
      boxes("basic").map((box, place) => tile(box, [die(FACES[place]), h("span.unseen", box.label)])),
      h("li.bonus", bonus),
    ),
    h(
      "ul.kismet",
      boxes("kismet").map((box) => tile(box, box.label)),
    ),
  );
}

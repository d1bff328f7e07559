// @ts-check
// What the table hears and cheers as it happens. A celebration lies over the page, and takes no tap.

import { h, patch } from "../lib/dom.js";
import { live } from "../live.js";
import { tint, token } from "../parts/controls.js";
import { dice } from "../parts/die.js";
import { play } from "./sounds.js";
import { hasForgottenBox } from "./turn.js";

const SHOWN_MS = 2000;
const CONFETTI = 72;

/**
 * @typedef {{title: string, text?: string, person?: {color: string, emoji: string}, faces?: number[]}} Cheer
 */

const holder = /** @type {HTMLElement} */ (document.getElementById("cheer"));
/**
 * The first is on show.
 * @type {Cheer[]}
 */
let cheers = [];
let timer = 0;
/** @type {Api.State | null} */
let before = null;
let latest = -1; // the id of the last moment that this page knows of
let endedId = -1;

/**
 * Nothing is played or shown for what happened before the page opened, or while it slept.
 * @param {Api.State} state
 */
export function notice(state) {
  const earlier = before;
  before = live.stale ? null : state;
  if (!state.game || state === earlier) return;
  const { game } = state;
  const fresh = state.moments.filter(({ id }) => id > latest);
  const followed = earlier && earlier.game && earlier.game.id === game.id;
  latest = Math.max(followed ? latest : -1, ...state.moments.map(({ id }) => id));
  if (!followed) return;
  const [now, then] = /** @type {Api.Playing[]} */ ([state, earlier]);
  if (game.over && !then.game.over) endedId = game.id;
  if (callsForSomeone(then, now)) play("chime");
  else if (fresh.some(({ kind }) => kind === "roll")) play("roll");
  for (const { kind, player, text } of fresh) {
    const person = game.players.find(({ id }) => id === player);
    const alike = new Set(game.faces).size === 1 ? game.faces : [];
    if (kind === "kismet") celebrate({ title: text, text: person && person.name, person, faces: alike });
    else if (kind !== "roll") celebrate({ title: text, person });
  }
}

/**
 * A new question, or a throw that has had to wait; but not one that Undo put back.
 * @param {Api.Playing} then @param {Api.Playing} now
 */
function callsForSomeone(then, now) {
  if (now.question) return !then.question;
  const dice = (/** @type {Api.Playing} */ { game }) => [game.turn, game.round].join();
  const isNew = now.waiting.length > then.waiting.length || !hasForgottenBox(then);
  return hasForgottenBox(now) && isNew && now.game.roll >= then.game.roll && dice(now) === dice(then);
}

/**
 * Whether this page saw the game end, and did not only open on it afterwards.
 * @param {{id: number}} game
 */
export function endedHere({ id }) {
  return id === endedId;
}

/**
 * One with `faces` is a Kismet's, which is the large one and waits for no other.
 * @param {Cheer} cheer
 */
export function celebrate(cheer) {
  cheers = cheer.faces ? [cheer] : cheers.concat(cheer);
  if (cheers.length === 1) showFirst();
}

function showFirst() {
  clearTimeout(timer);
  patch(holder, []);
  if (!cheers.length) return;
  const [{ title, text, person, faces }] = cheers;
  play(faces ? "kismet" : "cheer");
  const banner = h(
    `div.cheer.${person ? tint(person) : "golden"}`,
    { class: { grand: faces } },
    faces && faces.length > 0 && dice(faces),
    h("p", !faces && person && token(person), h("strong", title)),
    text && h("p", faces && person && token(person), h("span", text)),
  );
  patch(holder, [faces && Array.from({ length: CONFETTI }, scrap), banner]);
  timer = setTimeout(() => {
    cheers.shift();
    showFirst();
  }, SHOWN_MS);
}

/** The content policy allows no style attribute, but does allow setting a property. */
function scrap() {
  const piece = h("i");
  const [angle, reach] = [2 * Math.PI * Math.random(), 22 + 36 * Math.random()];
  piece.style.setProperty("--to", `${reach * Math.cos(angle)}vw, ${reach * Math.sin(angle)}vh`);
  piece.style.setProperty("--turn", `${1440 * Math.random() - 720}deg`);
  return piece;
}

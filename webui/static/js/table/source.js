// @ts-check
// Where the dice come from. Only what is in use is shown: the picture, the tray's lamp, the keypad or Roll.

import { h } from "../lib/dom.js";
import { fittedSentence } from "../lib/names.js";
import { redraw } from "../lib/redraw.js";
import { move, send } from "../live.js";
import { button, iconButton, token } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { cameraRemedy, hasPicture, isBlind, liveView } from "../parts/live-view.js";
import { trayStatus } from "../screens/tray.js";
import { useCameraButton } from "../setup/ways.js";
import { DICE, draftFaces } from "./draft.js";
import { hasRollLeft, heldPlaces } from "./hold.js";
import { keypad, keypadCaption } from "./keypad.js";
import { lyingDice } from "./lying.js";
import { pictureButton, pictureTool } from "./picture.js";
import { TABLET } from "./sizes.js";
import { moverOf } from "./turn.js";

const DICE_IN_MOTION = ["moving", "reading"];

let photosOnTheWay = 0;
let tappingIn = ""; // the turn for which someone asked for the keypad

/** @param {Api.GameView} game */
const turnOf = (game) => [game.id, game.turn, game.round].join();

/**
 * What reads the dice by itself, if anything does.
 * @param {Api.State} state
 */
function watcherOf({ camera, tray }) {
  if (hasPicture(camera)) return camera.demo ? "demo" : "camera";
  return tray.state === "connected" || (!isBlind(camera) && camera.seen_dice) ? "lamp" : null;
}

/** @param {Api.Playing} state */
export function sourceKind(state) {
  const { game } = state;
  if (moverOf(game).computer) return "computer";
  if (game.virtual) return "screen";
  const byHand = tappingIn === turnOf(game) || draftFaces(state);
  return (!byHand && watcherOf(state)) || "hand";
}

/** @param {Api.Playing} state */
export function source(state) {
  const kind = sourceKind(state);
  return h("div.source", { "data-key": kind }, SOURCES[kind](state));
}

/** @type {Record<string, (state: Api.Playing) => unknown>} */
const SOURCES = {
  screen: (state) => rollButton(state, () => move({ type: "throw" })),
  demo: (state) => [
    view(state),
    strip(
      lampLine(
        state.camera.state,
        state.game.simulated ? "Demo game: not in the records" : "Roll starts a demo game",
      ),
      rollButton(
        state,
        () => send("POST", "/api/camera/roll", {}),
        DICE_IN_MOTION.includes(state.camera.state),
      ),
    ),
  ],
  camera: (state) => [
    view(state),
    strip(passOn(state) || status(state), pictureTool(state), keypadSwitch(state)),
  ],
  lamp: (state) =>
    strip(
      passOn(state) || status(state),
      state.camera.state !== "unsure" && useCameraButton(state.camera),
      keypadSwitch(state),
    ),
  hand: (state) => [
    keypad(state),
    strip(
      trouble(state) || h("p.grow.caption", keypadCaption(state)),
      photoTools(state),
      keypadSwitch(state),
    ),
  ],
  // While a slip has the line under the dice, what the computer does is said here.
  computer: ({ game, coach }) => [
    h("div.view", token(moverOf(game))),
    strip(
      h("p.grow.message", coach.slip && coach.computer && fittedSentence(game, coach.computer)),
      button("Hurry up", () => send("POST", "/api/hurry", {})),
    ),
  ],
};

/** @param {...unknown} content */
function strip(...content) {
  return h("div.strip", content);
}

/** @param {Api.Playing} state */
function view(state) {
  if (!TABLET.matches) return null; // a phone has no room for a picture that would help
  const { picture, state: doing } = state.camera;
  const isOld = DICE_IN_MOTION.includes(doing) || lyingDice(state);
  const shown = picture && (state.game.source === picture.source || state.question) && !isOld;
  return shown ? pictureButton(state) : h("div.view", liveView());
}

/** @param {string} lamp @param {string} words */
function lampLine(lamp, words) {
  return h("p.grow.camera-state", h(`span.lamp.is-${lamp}`), h("span.message", words));
}

/**
 * The lamp is green only for a source that is known to work.
 * @param {Api.State} state
 */
function status({ camera, tray }) {
  if (tray.state === "connected" && !hasPicture(camera))
    return lampLine("waiting", "Throw the dice in the tray.");
  return lampLine(camera.state === "waiting" && !camera.seen_dice ? "off" : camera.state, camera.message);
}

/**
 * A camera or a tray that should be reading the dice and is not, with the way to it.
 * @param {Api.State} state
 */
function trouble(state) {
  const { camera, tray } = state;
  if (watcherOf(state)) return null;
  /** @param {string} href @param {string} lamp @param {string} words */
  const remedy = (href, lamp, words) => h("a.grow.remedy", { href }, lampLine(lamp, words));
  if (tray.state !== "off")
    return remedy("#tray", tray.state === "searching" ? "opening" : "lost", trayStatus(tray));
  if (camera.state !== "off" && isBlind(camera))
    return remedy(cameraRemedy(camera)[1], camera.state, camera.message);
  return camera.private && h("div.grow.remedy", useCameraButton(camera));
}

/**
 * With nothing kept, the throw may well have been the next player's. Fix offers this for any throw.
 * @param {Api.Playing} state
 */
function passOn({ game, question }) {
  const choice = game.pass_on;
  if (!choice || question || game.dice.some(({ kept }) => kept)) return null;
  const attributes = { "aria-label": choice.label, onclick: () => move(choice.move) };
  return h("button.button.grow", attributes, h("span.words", fittedSentence(game, choice.label)));
}

/** @param {Api.Playing} state */
function keypadSwitch(state) {
  const isUp = tappingIn === turnOf(state.game);
  const flip = () => {
    tappingIn = isUp ? "" : turnOf(state.game);
    redraw();
  };
  return (
    watcherOf(state) &&
    iconButton(isUp ? "close" : "keypad", isUp ? "Put the keypad away" : "Tap dice in", flip)
  );
}

/**
 * It says how many dice it throws, since those that are only advised are not held.
 * @param {Api.Playing} state @param {() => unknown} roll
 */
function rollButton(state, roll, rolling = false) {
  const { game } = state;
  const thrown = DICE - heldPlaces(state).length;
  // Not `disabled`, which would throw a keyboard's focus off the button between rolls.
  const unavailable = rolling || !hasRollLeft(game);
  const attributes = {
    "aria-label": "Roll",
    "aria-disabled": unavailable,
    onclick: () => (unavailable ? null : roll()),
  };
  const some = `${thrown} ${thrown === 1 ? "die" : "dice"}`; // "Roll 2" would be the second roll
  const count = game.roll > 0 && hasRollLeft(game) && ` ${thrown === DICE ? "all" : some}`;
  return h("button.button.primary.roll", attributes, icon("die"), h("span", "Roll", count));
}

/**
 * A page on plain http may not open the tablet's camera, but a file field may.
 * @param {Api.Playing} state
 */
function photoTools(state) {
  if (watcherOf(state)) return null;
  const field = { type: "file", accept: "image/*", capture: "environment", "aria-label": "Take a photo" };
  return [
    state.game.source === "photo" && pictureTool(state),
    h(
      "label.button.square",
      { title: "Take a photo", "aria-busy": photosOnTheWay > 0 },
      icon(photosOnTheWay ? "history" : "camera"),
      h("input.unseen", Object.assign(field, { onchange: sendPhoto })),
    ),
  ];
}

/** @param {{target: HTMLInputElement}} event */
async function sendPhoto({ target }) {
  const photo = target.files && target.files[0];
  if (!photo) return;
  photosOnTheWay += 1;
  redraw();
  const state = await send("GET", "/api/table"); // the page may have slept while the photo was taken
  if (state) await send("POST", `/api/camera/photo?version=${state.version}`, photo);
  target.value = ""; // or choosing the same file again would go unnoticed
  photosOnTheWay -= 1;
  redraw();
}

// Where the dice come from: the camera's picture and state, a photo, the demo, or a roll on the screen.

import { h } from "../lib/dom.js";
import { briefly } from "../lib/names.js";
import { redraw } from "../lib/redraw.js";
import { move, send } from "../live.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { cameraRemedy, hasPicture, liveView } from "../parts/live-view.js";
import { trayStatus } from "../screens/tray.js";
import { hasRollLeft } from "./hold.js";
import { pictureButton } from "./picture.js";

const DICE_IN_MOTION = ["moving", "reading"];

let photosOnTheWay = 0;

export function source(state) {
  const { game, camera } = state;
  if (game.virtual) {
    return h(
      "section.source.virtual",
      { "aria-label": "Roll" },
      rollButton(game, () => move({ type: "throw" })),
    );
  }
  return h(
    "section.source",
    { "aria-label": "Camera" },
    cameraWindow(state),
    h("div.actions", actions(state)),
  );
}

function cameraWindow(state) {
  const { camera, tray } = state;
  if (camera.picture && (camera.picture.source === "photo" || hasPicture(camera))) {
    const still = !DICE_IN_MOTION.includes(camera.state) || camera.private;
    if (still) return h("div.window", pictureButton(state), status(state));
  }
  if (hasPicture(camera)) return h("div.window", h("div.view", liveView()), status(state));
  const [remedy, href] = trayAlone(camera, tray) ? ["Tray settings", "#tray"] : cameraRemedy(camera);
  return h("a.window", { href }, status(state), h("span.remedy", remedy));
}

function trayAlone(camera, tray) {
  return tray.state !== "off" && (camera.state === "off" || camera.private);
}

/** The lamp is green only for a source that is known to work. */
function status({ camera, tray }) {
  const line = (lamp, words) => h(`p.camera-state.${lamp}`, h("span.lamp"), h("span.message", words));
  if (!trayAlone(camera, tray)) {
    return line(camera.state === "waiting" && !camera.seen_dice ? "off" : camera.state, camera.message);
  }
  if (tray.state === "connected") return line("waiting", "Throw the dice in the tray.");
  return line(tray.state === "searching" ? "opening" : "lost", trayStatus(tray));
}

function actions({ game, camera, tray, question }) {
  if (camera.demo) {
    return rollButton(
      game,
      () => send("POST", "/api/camera/roll", {}),
      DICE_IN_MOTION.includes(camera.state),
    );
  }
  // A question has a button of the same name, about another throw.
  const passOn =
    !question && game.pass_on && button(briefly(game, game.pass_on.label), () => move(game.pass_on.move));
  // Only before the first move, since a game in which the demo has thrown stays out of the records.
  const offerDemo = camera.state === "off" && tray.state === "off" && !game.last && !question;
  return [
    passOn,
    !hasPicture(camera) && photoButton(),
    offerDemo &&
      button("Try the demo", () => send("POST", "/api/camera", { source: "demo" }), { symbol: "die" }),
  ];
}

function rollButton(game, roll, rolling = false) {
  // Not `disabled`, which would throw a keyboard's focus off the button between rolls.
  const unavailable = rolling || !hasRollLeft(game) || Boolean(game.players[game.turn].computer);
  const attributes = { "aria-disabled": unavailable, onclick: () => (unavailable ? null : roll()) };
  return h("button.button.primary.roll", attributes, icon("die"), h("span", "Roll"));
}

// A page on plain http may not open the tablet's camera, but a file field may.
function photoButton() {
  const field = h("input.unseen", {
    type: "file",
    accept: "image/*",
    capture: "environment",
    onchange: sendPhoto,
  });
  return h("label.button", icon("camera"), h("span", photosOnTheWay ? "Reading…" : "Take a photo"), field);
}

async function sendPhoto({ target }) {
  const photo = target.files[0];
  if (!photo) return;
  photosOnTheWay += 1;
  redraw();
  const state = await send("GET", "/api/table"); // the page may have slept while the photo was taken
  if (state) await send("POST", `/api/camera/photo?version=${state.version}`, photo);
  target.value = ""; // or choosing the same file again would go unnoticed
  photosOnTheWay -= 1;
  redraw();
}

// This device's camera, playing in one video element.

import { openBestLens, release } from "./lenses.js";

const IS_APPLE = /Apple/.test(navigator.vendor);
const SAFARIS_SETTING = "the icon at the left of the address, then Website Settings > Camera > Allow";
// Safari asks again after a minute without filming, unless that setting says otherwise.
export const ASKING = `Allow the camera.${IS_APPLE ? ` To be asked no more, tap ${SAFARIS_SETTING}.` : ""}`;
const ALLOW = IS_APPLE
  ? `Tap ${SAFARIS_SETTING}, and load the page again. ` +
    "In another browser than Safari, also turn on Camera under its name in the Settings app."
  : "Tap the icon beside the address, then Permissions, and allow the camera. " +
    "If it is not there, allow it in the phone’s Settings > Apps > your browser.";
const PROBLEMS = {
  NotAllowedError: `The camera is not allowed. ${ALLOW}`,
  NotFoundError: "This device has no camera.",
  TypeError: "This browser cannot film. Open this page in Safari or Chrome.",
};
const BUSY = "The camera will not start. Close any other app that uses it.";

export const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });

let track = null;
let openings = 0;

/** Rejects with a sentence, and `lasting` where trying again would not help. */
export async function open(torch) {
  close();
  const mine = openings;
  try {
    const stream = await openBestLens();
    if (mine !== openings) return release(stream); // closed while the browser was asking
    [track] = stream.getTracks();
    video.srcObject = stream;
    if (torch) light(true);
  } catch (error) {
    throw Object.assign(new Error(PROBLEMS[error.name] || BUSY), { lasting: error.name in PROBLEMS });
  }
}

export function close() {
  openings += 1;
  if (track) track.stop();
  track = video.srcObject = null;
}

/** A call or another app takes the camera away without a word. */
export function hasPicture() {
  if (!track || track.readyState !== "live" || track.muted) return false;
  if (video.paused) video.play().catch(() => {});
  return !video.paused && video.readyState >= video.HAVE_CURRENT_DATA && video.videoWidth > 0;
}

export function label() {
  return track ? track.label : "";
}

export function hasTorch() {
  return Boolean(track && track.getCapabilities && track.getCapabilities().torch);
}

export function light(torch) {
  if (hasTorch()) track.applyConstraints({ advanced: [{ torch }] }).catch(() => {});
}

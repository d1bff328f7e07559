// @ts-check
// Which of this device's cameras films. Asked for the rear one, an iPhone gives a virtual camera that changes
// lens when a hand comes near, and many Android phones give their ultra-wide. So we name one lens ourselves.

import { preferences, prefer } from "../lib/preferences.js";

const PICTURE = { width: 1280, height: 720, frameRate: 30 };
const REAR = "environment";
const NUMBERED_REAR = /(\d+), facing back/i; // Android's labels are the same in every language

/** The labels of all cameras, best first. A browser tells them only once it may film. @type {string[]} */
let labels = [];

/** The camera that Flip chose, or else the main rear one. @returns {Promise<MediaStream>} */
export async function openBestLens() {
  const first = await streamOf({ facingMode: REAR });
  const devices = await navigator.mediaDevices.enumerateDevices();
  const cameras = devices.filter(({ kind }) => kind === "videoinput").sort((one, other) => rank(one) - rank(other));
  labels = cameras.map(({ label }) => label);
  // By its label, since a camera's id may not outlast the visit.
  const chosen = cameras.filter(({ label }) => label === preferences.lens);
  const worthTrying = chosen.concat(settingsOf(first).facingMode === REAR ? cameras.filter(mayFaceRear) : []);
  if (!worthTrying.length || worthTrying[0].deviceId === settingsOf(first).deviceId) return first;
  release(first); // a phone lends only one camera at a time
  for (const camera of worthTrying) {
    const stream = await streamOf({ deviceId: { exact: camera.deviceId } }).catch(() => null);
    if (stream && (chosen.includes(camera) || settingsOf(stream).facingMode === REAR)) return stream;
    if (stream) release(stream);
  }
  return streamOf({ facingMode: REAR });
}

/** Steps on from the last choice, so that a camera which will not open is passed too. @param {string} inUse */
export function chooseNextLens(inUse) {
  const place = labels.lastIndexOf(labels.includes(preferences.lens) ? preferences.lens : inUse);
  if (labels.length) prefer("lens", labels[(place + 1) % labels.length]);
}

/** @param {MediaStream} stream */
export function release(stream) {
  stream.getTracks().forEach((track) => track.stop());
}

/**
 * Android's main camera has the lowest number. An iPhone's labels are translated, but its main camera is the one
 * with no adjective, and so has the shortest.
 * @param {MediaDeviceInfo} camera
 */
function rank(camera) {
  const numbered = NUMBERED_REAR.exec(camera.label);
  if (numbered) return Number(numbered[1]);
  return (mayFaceRear(camera) ? 1000 : 2000) + camera.label.length;
}

/** Older browsers tell which way a camera faces only once it is open. @param {MediaDeviceInfo} camera */
function mayFaceRear(camera) {
  const device = /** @type {InputDeviceInfo} */ (camera);
  const faces = (device.getCapabilities && device.getCapabilities().facingMode) || [];
  return !faces.includes("user");
}

/** @param {MediaTrackConstraints} which */
function streamOf(which) {
  return navigator.mediaDevices.getUserMedia({ video: Object.assign({}, PICTURE, which) });
}

/** @param {MediaStream} stream */
function settingsOf(stream) {
  return stream.getVideoTracks()[0].getSettings();
}

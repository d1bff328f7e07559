// @ts-check
// The table's sounds, made here from sine waves. The table picks one device to make them, among those that can.

import { h } from "../lib/dom.js";
import { request } from "../lib/server.js";
import { live, send } from "../live.js";
import { icon } from "../parts/icons.js";

const OFFER_EVERY_MS = 5000;
const C = 523.25; // hertz

/**
 * Each note's semitones above C, its start and its length in seconds.
 * @type {Record<string, number[][]>}
 */
const TUNES = {
  roll: [
    [19, 0, 0.07],
    [12, 0.01, 0.1],
  ],
  chime: [
    [7, 0, 0.9],
    [4, 0.3, 1.2],
  ],
  cheer: [
    [0, 0, 0.3],
    [4, 0.1, 0.3],
    [7, 0.2, 0.7],
  ],
  kismet: [
    [-5, 0, 0.3],
    [0, 0.11, 0.3],
    [4, 0.22, 0.3],
    [7, 0.33, 0.5],
    [4, 0.6, 0.2],
    [7, 0.75, 1.2],
    [12, 0.75, 1.2],
    [16, 0.75, 1.2],
  ],
};

const Context = window.AudioContext || /** @type {any} */ (window).webkitAudioContext;
const device = Math.random().toString(36).slice(2);
/** @type {AudioContext | null} */
let audio = null;
let tapped = false; // since the last offer

/** A browser stays silent until the page has been tapped, and iOS again after a call or a sleep. */
export function offerSounds() {
  if (!Context) return;
  const wake = () => {
    audio = audio || Object.assign(new Context(), { onstatechange: offer });
    if (audio.state !== "running") audio.resume();
    if (!isSpeaker()) tapped = true;
    if (tapped && isAble()) offer();
  };
  for (const kind of ["click", "keydown"]) document.addEventListener(kind, wake, true);
  document.addEventListener("visibilitychange", offer);
  window.addEventListener("pagehide", () => tell(false));
  setInterval(() => isAble() && offer(), OFFER_EVERY_MS);
}

function isAble() {
  return audio !== null && audio.state === "running" && !document.hidden;
}

function offer() {
  tell(isAble());
}

/**
 * A lost offer is made again soon.
 * @param {boolean} able
 */
function tell(able) {
  if (able) request("POST", "/api/sound", { device, tapped }).catch(() => null);
  else if (isSpeaker()) navigator.sendBeacon("/api/sound", JSON.stringify({ device, able })); // outlives the page
  tapped = false;
}

export function isSpeaker() {
  return Boolean(live.state) && live.state.sound.device === device;
}

/** @param {string} tune */
export function play(tune) {
  if (!audio || !isAble() || !isSpeaker() || live.state.sound.muted) return;
  for (const [semitones, after, length] of TUNES[tune]) {
    const [tone, volume, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + after];
    tone.frequency.value = C * 2 ** (semitones / 12);
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.25, start + 0.005);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume);
    volume.connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

/**
 * Switching the sound on also brings it to this device.
 * @param {boolean} muted
 */
export async function setMuted(muted) {
  if (await send("POST", "/api/sound", { device, muted })) play("roll");
}

/** @param {Api.State} state */
export function muteButton({ sound: { muted } }) {
  const attributes = {
    "aria-label": "Mute",
    "aria-pressed": muted,
    title: "Mute",
    onclick: () => setMuted(!muted),
  };
  return h("button.button.square.mute", attributes, icon(muted ? "muted" : "speech"));
}

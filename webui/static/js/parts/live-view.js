// What the camera sees now, as single pictures one after another: a stream freezes on iOS.

import { h } from "../lib/dom.js";

const BETWEEN_MS = 160;
const AFTER_ERROR_MS = 1000;
// Loading this starts the loop, so an element that never reaches the page fetches nothing.
const BLANK = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 9'/%3E";

export function isBlind(camera) {
  return ["off", "opening", "lost"].includes(camera.state);
}

/** A camera that nobody chose may be looking at a face. The table shows its picture only once it is chosen. */
export function hasPicture(camera) {
  return !isBlind(camera) && !camera.private;
}

/** The words and the address of a link for a camera that gives no picture. */
export function cameraRemedy(camera) {
  if (camera.source === "phone") return ["Show its QR code", "#camera/phone"];
  return ["Set up the camera", "#camera"];
}

/** The live picture at its own shape, with `overlay` exactly over it. */
export function preview(camera, overlay = null) {
  return hasPicture(camera) && h("div.preview-row", h("div.preview-frame", liveView(), overlay));
}

export function liveView() {
  return h("img.live", {
    "data-key": "live",
    "data-autonomous": true,
    alt: "What the camera sees now",
    src: BLANK,
    onload: ({ target }) => showNext(target, `/api/camera/live.jpg?t=${Date.now()}`, BETWEEN_MS),
    onerror: ({ target }) => {
      target.classList.add("missing");
      showNext(target, BLANK, AFTER_ERROR_MS);
    },
  });
}

function showNext(image, address, delay) {
  if (image.naturalWidth) image.classList.remove("missing");
  setTimeout(() => {
    if (image.isConnected) image.src = address;
  }, delay);
}

// The page of a phone that is the camera.

import { canStayAwake, stayAwake } from "../lib/awake.js";
import { h, patch, svg } from "../lib/dom.js";
import { drawWith, redraw } from "../lib/redraw.js";
import { button, link } from "../parts/controls.js";
import { film, flip, isOutOfTouch, resume, setTorch, start, stop } from "./film.js";
import { hasTorch, label, video } from "./lens.js";

const part = (id) => document.getElementById(id);
let dimmed = false;

function draw() {
  dimmed = dimmed && film.on;
  document.body.className = film.on ? "filming" : film.problem ? "troubled" : "";
  patch(part("start"), film.on ? [] : beginning());
  patch(part("over"), film.on ? viewfinder() : []);
  // Until now, "Open in Safari" may have needed the key.
  if (film.seen && location.search) history.replaceState(null, "", location.pathname);
}

function beginning() {
  return [
    film.problem && h("p.caution", { role: "alert" }, film.problem),
    button(film.taken ? "Use this phone instead" : "Start", () => start(film.taken), { primary: true }),
    !canStayAwake && h("p.quiet", "This browser cannot keep the screen on, so turn off Auto-Lock for now."),
  ];
}

function viewfinder() {
  const { problem, seen } = film;
  const words = problem || (seen ? seen.message : "Starting the camera…");
  const warnings = (seen ? seen.warnings : []).map((warning) => h("small", warning));
  const trouble = problem || warnings.length;
  const status = h("p.status", { role: "status", class: { trouble } }, words, warnings);
  const wayBack = problem ? "Tap for the buttons." : "Filming. Tap to see the picture.";
  if (dimmed) return h("button.dimmed", { onclick: () => dim(false) }, status, wayBack);
  return [
    outlines(seen ? seen.dice : []),
    status,
    h(
      "div.buttons",
      h("p.lens", label()),
      // Chrome forgets after a week that its warning was passed, and only a new load shows the warning again.
      isOutOfTouch() && button("Load again", () => location.reload(), { primary: true }),
      button("Dim", () => dim(true)),
      button("Flip", flip),
      hasTorch() && button(film.torch ? "Torch off" : "Torch", () => setTorch(!film.torch)),
      link("Card", "/"),
      button("Stop", () => stop()),
    ),
  ];
}

/** In the video's own shape, so that both fit the screen alike. */
function outlines(dice) {
  const [width, height] = [video.videoWidth || 1, video.videoHeight || 1];
  const outline = ({ x, y, size, face, sure }) =>
    svg(
      "g",
      { class: { sure }, transform: `translate(${x * width} ${y * height}) scale(${(size * width) / 10})` },
      svg("circle", { r: 8 }),
      svg("text", { y: -10 }, sure ? face : `${face}?`),
    );
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, dice.map(outline));
}

function dim(on) {
  dimmed = on;
  redraw();
}

part("picture").appendChild(video);
film.outlined = true;
drawWith(draw);
stayAwake();
resume();
redraw();

// The tablet that shows the card and films with its own camera.

import { h } from "../lib/dom.js";
import { button, iconButton } from "../parts/controls.js";
import { film, resume, start, stop } from "./film.js";
import { video } from "./lens.js";

export const isFilmingHere = () => film.on;
export const stopFilmingHere = () => stop();

/** Over plain http there is no camera, so it goes by the secure port and comes back as "#film". */
export function filmHere() {
  if (window.isSecureContext) start();
  else location.href = "/camera?card";
}

export function resumeFilmingHere() {
  video.className = "unseen"; // Safari plays only a video that is in the page
  video.setAttribute("aria-hidden", "true");
  video.style.top = 0;
  document.body.appendChild(video);
  if (location.hash !== "#film") return resume();
  history.replaceState(null, "", "#camera/phone");
  start().then(() => film.on && location.replace("#camera/check"));
}

export function filmingBanner() {
  if (!film.problem) return null;
  const again = button(film.taken ? "Film here instead" : "Film here", () => start(film.taken));
  const remedies = !film.on && [again, iconButton("close", "Dismiss", stopFilmingHere)];
  return h("div.banner", h("p.grow", film.problem), remedies);
}

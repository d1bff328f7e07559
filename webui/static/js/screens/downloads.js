// @ts-check
// Files to take away.

import { h } from "../lib/dom.js";
import { button } from "../parts/controls.js";
import { openSheet } from "../parts/sheet.js";

/** Opened from an iPad's home screen, the page has no Back button, so a download would be a dead end. */
export function isHomeScreenApp() {
  return Boolean(/** @type {{standalone?: boolean}} */ (navigator).standalone);
}

/**
 * @param {string} label
 * @param {string} href
 */
export function download(label, href) {
  if (!isHomeScreenApp()) return h("a.button", { href, download: "" }, label);
  const advice = `Files cannot be saved from the home screen. Open ${location.host} in Safari, or use the laptop.`;
  return button(label, () => openSheet(() => ({ title: label, body: h("p", advice) })));
}

// What everyone should know now, above whatever screen is open.

import { filmingBanner } from "../filming/here.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { live, send } from "../live.js";
import { button, iconButton, link } from "./controls.js";

const OUT_OF_TOUCH = "Out of touch with the table, so this may be old. Trying again…";

// Chrome forgets after a week that our certificate was accepted, and asks again only on a reload.
const isSecure = location.protocol === "https:";

let dismissed = [];

/** @param {Api.State} state @param {unknown[]} [warnings] */
export function banners(state, warnings = []) {
  return h(
    "div.banners",
    { role: "status" },
    live.stale &&
      h(
        "div.banner.urgent",
        h("p.grow", OUT_OF_TOUCH),
        isSecure && button("Load again", () => location.reload()),
      ),
    filmingBanner(),
    state.camera.recording && h("p.recording", "The camera is being recorded"),
    state.notices.map(({ id, text }) =>
      banner(text, () => send("DELETE", `/api/notices/${encodeURIComponent(id)}`)),
    ),
    warnings,
  );
}

/**
 * The camera's and the tray's troubles. One that is dismissed stays away until it has cleared and come back.
 */
export function stationWarnings({ camera, tray }) {
  const fromCamera = camera.warnings || [];
  const fromTray = tray.state !== "off" && tray.message ? [tray.message] : [];
  dismissed = dismissed.filter((text) => fromCamera.includes(text) || fromTray.includes(text));
  const warn = (texts, remedy) =>
    texts
      .filter((text) => !dismissed.includes(text))
      .map((text) => banner(text, () => dismiss(text), remedy()));
  return [
    warn(fromCamera, () => camera.suggest_calibration && link("Check it", "#camera/check")),
    warn(fromTray, () => link("Tray settings", "#tray")),
  ];
}

function dismiss(text) {
  dismissed.push(text);
  redraw();
}

function banner(text, onDismiss, remedy = null) {
  return h("div.banner", h("p.grow", text), remedy, iconButton("close", "Dismiss", onDismiss));
}

// @ts-check
// Keeping the games safe: backing them up, restoring a backup, and erasing one for good.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { pause, request } from "../lib/server.js";
import { send } from "../live.js";
import { button, progress } from "../parts/controls.js";
import { panel } from "../parts/frame.js";
import { confirm, openSheet } from "../parts/sheet.js";
import { toast } from "../parts/toast.js";
import { download } from "./downloads.js";

const LOOK_EVERY_MS = 300;
// A small computer can take minutes over years of games, and longer than an upload is waited for.
const STILL_RESTORING = "The table is still restoring that backup. Its games will appear by themselves.";

/** @type {Api.Restoring | null} Null unless this device is restoring a backup. */
let restoring = null;

/** @param {() => unknown} changed called once a backup has been restored */
export function backupPanel(changed) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    const file = target.files && target.files[0];
    if (file) restore(file, changed).then(() => (target.value = ""));
  };
  const picker = h("input.unseen", { type: "file", accept: ".zip,application/zip", onchange });
  return panel(
    "Keep them safe",
    h("p", "A backup holds every game and person. Restoring one only adds what is missing here."),
    restoring
      ? progress(restoring.progress === null ? "Sending the backup…" : "Restoring…", restoring.progress || 0)
      : h("div.buttons", download("Back up", "/api/backup.zip"), h("label.button", "Restore a backup", picker)),
    h("p.quiet", "If Chrome blocks the file, choose Keep. If Safari unpacks it, compress the folder again."),
  );
}

/** @param {File} file @param {() => unknown} changed */
async function restore(file, changed) {
  restoring = { progress: null };
  watch();
  try {
    /** @type {Api.Restored} */
    const { text } = await request("POST", "/api/restore", file);
    openSheet(() => ({ title: "Restored", body: h("p", text) }));
  } catch (error) {
    const now = await progressNow();
    const goesOn = restoring.progress !== null && now !== null;
    toast(goesOn ? STILL_RESTORING : error.message);
    while (goesOn && (await progressNow()) !== null) await pause(LOOK_EVERY_MS);
  }
  restoring = null;
  changed();
  redraw();
}

async function watch() {
  for (const own = restoring; own && restoring === own; ) {
    redraw();
    await pause(LOOK_EVERY_MS);
    const now = await progressNow();
    if (now !== null) own.progress = now;
  }
}

/** @returns {Promise<number | null>} */
function progressNow() {
  return request("GET", "/api/restore").then(
    (answer) => answer.progress,
    () => null,
  );
}

/** For a deleted game. @param {number} game its id @param {() => unknown} erased */
export function eraseButton(game, erased) {
  const warning = () => h("p", "It cannot be put back, and restoring an older backup will not bring it back here.");
  const erase = async () => {
    const done = await send("POST", `/api/games/${game}/erase`, {});
    if (done) erased();
    return done;
  };
  return button("Erase", () => confirm("Erase this game for good?", warning, ["Erase it", "Keep it"], erase));
}

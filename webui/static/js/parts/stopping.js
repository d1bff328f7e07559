// Stopping the table from the computer that runs it, where an icon may have started it with no terminal.

import { h } from "../lib/dom.js";
import { live, send } from "../live.js";
import { button } from "./controls.js";
import { closeSheet, openSheet } from "./sheet.js";

// The table refuses anyone else, so this only spares them the button.
const ON_LAPTOP = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);

export function stopButton() {
  return ON_LAPTOP && button("Stop the table", () => openSheet(question), { symbol: "close" });
}

function question() {
  return {
    title: "Stop the table?",
    body: [
      h("p", "It stops on every tablet and phone too. The game is saved, and goes on at the next start."),
      h("div.buttons", button("Stop it", stop, { primary: true }), button("Play on", closeSheet)),
    ],
  };
}

async function stop() {
  if (!(await send("POST", "/api/stop"))) return;
  const stopped = () => ({ title: "The table has stopped", body: h("p", "You can close this page.") });
  // It closes by itself if the table, having gone, is started again.
  let gone = false;
  openSheet(stopped, () => (gone = gone || live.stale) && !live.stale);
}

// Stopping the table from the computer that runs it, where an icon may have started it with no terminal.

import { h } from "../lib/dom.js";
import { live, send } from "../live.js";
import { button } from "./controls.js";
import { confirm, openSheet } from "./sheet.js";

// The table refuses anyone else, so this only spares them the button.
const ON_LAPTOP = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);

export function stopButton() {
  return ON_LAPTOP && button("Stop the table", askToStop, { symbol: "close" });
}

function askToStop() {
  const words = "It stops on every tablet and phone too. The game is saved, and goes on at the next start.";
  confirm("Stop the table?", () => h("p", words), ["Stop it", "Play on"], stop);
}

async function stop() {
  if (!(await send("POST", "/api/stop"))) return;
  const stopped = () => ({ title: "The table has stopped", body: h("p", "You can close this page.") });
  // It closes by itself if the table, having gone, is started again.
  let gone = false;
  openSheet(stopped, () => (gone = gone || live.stale) && !live.stale);
}

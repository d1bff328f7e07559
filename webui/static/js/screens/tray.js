// Choosing a serial dice tray, and a monitor of what it says.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { Resource } from "../lib/resource.js";
import { send } from "../live.js";
import { link, select, textForm, toggle } from "../parts/controls.js";
import { frame, loaded, panel, TABLE } from "../parts/frame.js";

const STATES = {
  off: "No tray is in use.",
  searching: "Looking for a tray…",
  connected: "The tray is connected.",
  lost: "The tray was lost.",
  unavailable: "The tray cannot be opened.",
};

export function trayStatus({ state, port, message }) {
  return message || (state === "connected" ? `The tray is connected on ${port}.` : STATES[state]);
}

export function trayScreen() {
  const tray = new Resource("/api/tray", () => true);

  // Kept until the table has answered, or a second quick choice would undo the first.
  let unanswered = null;

  async function choose(change) {
    const mine = (unanswered = Object.assign({}, unanswered || tray.data.choice, change));
    tray.data = (await send("POST", "/api/tray", mine)) || tray.data;
    if (unanswered === mine) unanswered = null;
    redraw();
  }

  const view = (data) =>
    h("div.columns", connection(data, unanswered || data.choice, choose), monitor(data.lines));
  return {
    view: () => frame("Dice tray", loaded(tray, view), ["Settings", "#settings"]),
    close: () => tray.close(),
  };
}

function connection(tray, choice, choose) {
  const { ports, bauds } = tray;
  const portOptions = [
    [null, "No tray"],
    ["auto", "Find it by itself"],
    ...ports.map(({ port, label }) => [port, `${label} (${port})`]),
  ];
  const baudOptions = bauds.map((baud) => [baud, baud]);
  return panel(
    "Connection",
    h("p.lead", { role: "status" }, trayStatus(tray)),
    h(
      "label",
      "Port",
      select("Port", including(portOptions, choice.port), choice.port, (port) => choose({ port })),
    ),
    h(
      "label",
      "Baud rate",
      select("Baud rate", including(baudOptions, choice.baud), choice.baud, (baud) => choose({ baud })),
    ),
    toggle(
      "Leave DTR and RTS low",
      "For an ESP32-CAM, or any board that freezes when its port opens.",
      !choice.dtr_rts,
      (low) => choose({ dtr_rts: !low }),
    ),
    tray.laptop && textForm("Another port or URL", "Use", (port) => choose({ port })),
    tray.state === "connected" && link("Play", TABLE, { primary: true }),
  );
}

/** What was typed, or given on the command line, is not among the usual options. */
function including(options, chosen) {
  return options.some(([value]) => value === chosen) ? options : [...options, [chosen, chosen]];
}

function monitor(lines) {
  const newestFirst = lines.slice().reverse();
  return panel(
    "What the tray says",
    lines.length
      ? h(
          "ol.monitor",
          { tabindex: 0, "aria-label": "Latest lines, newest first" },
          newestFirst.map(({ text, meaning }) => h("li", h("code", text), h("small", meaning))),
        )
      : h("p.quiet", "Nothing yet. Each line shows here, newest first, with what it was taken to mean."),
  );
}

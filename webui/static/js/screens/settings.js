// How this device looks and sounds, what the coach shows, and the way to the camera and the tray.

import { canStayAwake } from "../lib/awake.js";
import { h } from "../lib/dom.js";
import { prefer, preferences } from "../lib/preferences.js";
import { send } from "../live.js";
import { detailSwitch } from "../parts/comparison.js";
import { button, link, segmented, toggle } from "../parts/controls.js";
import { dice, FACES } from "../parts/die.js";
import { frame, panel } from "../parts/frame.js";
import { openInvitation } from "../parts/invitation.js";
import { canSpeak, speak } from "../table/caller.js";
import { setMuted } from "../table/sounds.js";
import { trayStatus } from "./tray.js";

const THEMES = [
  ["auto", "Automatic"],
  ["light", "Light"],
  ["dark", "Dark"],
];
const PIPS = [
  ["round", "Round pips"],
  ["shaped", "A shape for each color"],
];
const AUTO_LOCK =
  "This page cannot keep the screen on. On an iPad or iPhone, open Settings, then Display & Brightness, " +
  "and set Auto-Lock to Never while you play. On Android, lengthen the screen timeout. " +
  "A device that has slept catches up when it wakes.";

export function settingsScreen() {
  return { view };
}

function view({ camera, tray, coach, sound }) {
  return frame(
    "Settings",
    h(
      "div.columns",
      panel(
        "On this device",
        segmented("Look", THEMES, preferences.theme, (theme) => prefer("theme", theme)),
        segmented("Pips", PIPS, preferences.pips, (pips) => prefer("pips", pips)),
        h("div.example", dice(FACES.slice(1))),
        detailSwitch(),
        canSpeak
          ? toggle(
              "Call the game aloud",
              "The roll, the advice, the score and whose turn it is.",
              preferences.speech,
              setSpeech,
            )
          : h("p.quiet", "This browser cannot speak."),
        !canStayAwake && [h("h3", "If the screen goes dark"), h("p.quiet", AUTO_LOCK)],
      ),
      h(
        "div",
        panel(
          "For the whole family",
          toggle(
            "Sounds",
            "From the device that was last tapped. Switch off and on to keep them here.",
            !sound.muted,
            (on) => setMuted(!on),
          ),
          toggle(
            "Show chances of winning",
            "In the detailed view, and behind Why.",
            coach.shows_chances,
            showChances,
          ),
        ),
        panel("Camera", h("p", camera.message), link("Set up the camera", "#camera", { symbol: "camera" })),
        panel("Dice tray", h("p", trayStatus(tray)), link("Set up a tray", "#tray", { symbol: "die" })),
        panel(
          "More screens",
          h("p", "Any tablet or phone on the same Wi-Fi can show the game, and so can a TV."),
          h(
            "div.buttons",
            button("Add a device", openInvitation, { symbol: "tablet" }),
            link("Show the TV view here", "/tv"),
          ),
        ),
      ),
    ),
  );
}

function showChances(on) {
  send("POST", "/api/coach", { shows_chances: on });
}

function setSpeech(on) {
  prefer("speech", on);
  speak("I will call the game.");
}

// Choices that belong to this device and not to the game.

import { redraw } from "./redraw.js";

const STORE = "kismet-table";

export const preferences = Object.assign(
  { theme: "auto", pips: "round", detailed: false, speech: false },
  stored(),
);

export function prefer(name, value) {
  preferences[name] = value;
  try {
    localStorage.setItem(STORE, JSON.stringify(preferences));
  } catch (error) {
    // Private browsing refuses to store: the choice then lasts until the page is closed.
  }
  redraw();
}

function stored() {
  try {
    return JSON.parse(localStorage.getItem(STORE));
  } catch (error) {
    return null;
  }
}

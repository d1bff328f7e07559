// The way to every other screen.

import { h } from "../lib/dom.js";
import { askToFinish, openLatecomer } from "../table/player.js";
import { button, iconButton, link } from "./controls.js";
import { openInvitation } from "./invitation.js";
import { closeSheet, openSheet } from "./sheet.js";
import { stopButton } from "./stopping.js";

export function menuButton() {
  return iconButton("menu", "Menu", () => openSheet(menu));
}

function menu({ game }) {
  const playing = game && !game.over;
  const places = [
    link("New game", "#new", { symbol: "plus" }),
    game && link("The turns so far", `#turns/${game.id}`, { symbol: "list" }),
    playing && game.free_seats > 0 && button("Seat a latecomer", openLatecomer, { symbol: "person" }),
    playing && button("Finish early", askToFinish, { symbol: "flag" }),
    link("Standings", "#home", { symbol: "crown" }),
    link("Past games", "#history", { symbol: "history" }),
    game && link("Print this card", `#card/${game.id}`, { symbol: "print" }),
    link("Help and odds", location.hash === "#new" ? "#help/new" : "#help", { symbol: "help" }),
    link("Camera", "#camera", { symbol: "camera" }),
    link("Settings", "#settings", { symbol: "settings" }),
  ];
  // A link to the screen that is already open changes no address, so it has to close the menu itself.
  const onclick = (event) => (event.target.closest("a") ? closeSheet() : null);
  const invite = button("Add a device", openInvitation, { symbol: "tablet" });
  return { title: "Kismet Table", body: h("nav.menu", { onclick }, places, invite, stopButton()) };
}

// Picks the screen from the address and draws it whenever anything changes.

import { resumeFilmingHere } from "./filming/here.js";
import { stayAwake } from "./lib/awake.js";
import { h, patch } from "./lib/dom.js";
import { preferences } from "./lib/preferences.js";
import { drawWith, redraw } from "./lib/redraw.js";
import { ignoreDoubleTaps } from "./lib/taps.js";
import { follow, live } from "./live.js";
import { closeSheet, drawSheet } from "./parts/sheet.js";
import { FAMILY_SCREENS } from "./screens/family.js";
import { helpScreen } from "./screens/help.js";
import { homeScreen, isBetweenGames } from "./screens/home.js";
import { newGameScreen } from "./screens/new-game.js";
import { peopleScreen } from "./screens/people.js";
import { settingsScreen } from "./screens/settings.js";
import { trayScreen } from "./screens/tray.js";
import { cameraScreen } from "./setup/camera.js";
import { startScreen, wantsGuide } from "./setup/ways.js";
import { call, primeSpeechOnTap } from "./table/caller.js";
import { notice } from "./table/moments.js";
import { tableScreen } from "./table/screen.js";
import { offerSounds } from "./table/sounds.js";
import { tvScreen } from "./table/tv.js";

// "#review/12" opens reviewScreen("12"). A screen is {view(state), close()}; `close` is optional.
const SCREENS = new Map([
  ...FAMILY_SCREENS,
  ["camera", cameraScreen],
  ["help", helpScreen],
  ["new", newGameScreen],
  ["people", peopleScreen],
  ["settings", settingsScreen],
  ["tray", trayScreen],
]);

const page = document.getElementById("page");
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const onTv = location.pathname === "/tv";
let shown = null;

function draw() {
  const dark = preferences.theme === "auto" ? systemIsDark.matches : preferences.theme === "dark";
  document.documentElement.className = (dark ? "dark" : "light") + (onTv ? " on-tv" : "");
  if (!live.state) return;
  try {
    drawScreen(live.state);
    drawSheet(live.state);
    call(live.state);
    notice(live.state);
  } catch (error) {
    patch(page, apology());
    throw error;
  }
}

function drawScreen(state) {
  const [name, argument] = location.hash.slice(1).split("/");
  const usual = usualScreen(state);
  const open = onTv ? tvScreen : SCREENS.get(name) || usual;
  const arriving = !shown || shown.open !== open || shown.argument !== argument;
  const navigated = arriving && shown;
  if (navigated) {
    closeSheet();
    if (shown.screen.close) shown.screen.close();
  }
  if (arriving) shown = { open, argument, screen: open(argument) };
  patch(page, h("div", { "data-key": open.name }, shown.screen.view(state)));
  if (navigated) {
    page.querySelector("h1").focus();
    window.scrollTo(0, 0);
  }
}

function usualScreen(state) {
  if (!isBetweenGames(state)) return tableScreen;
  return !state.game && wantsGuide(state) ? startScreen : homeScreen;
}

function apology() {
  return h(
    "main.splash",
    h("h1", "Something went wrong on this page"),
    h("p", "The game is safe on the laptop. ", h("a", { href: "/" }, "Load the page again"), "."),
  );
}

drawWith(draw);
window.addEventListener("hashchange", redraw);
systemIsDark.addListener(redraw); // Safari 12 has no addEventListener here
ignoreDoubleTaps();
primeSpeechOnTap();
offerSounds();
stayAwake();
resumeFilmingHere();
follow();
redraw();

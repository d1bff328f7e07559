// This device as the table's camera. Once started, it comes back by itself from whatever interrupts it.

import { letSleep } from "../lib/awake.js";
import { redraw } from "../lib/redraw.js";
import { pause, request } from "../lib/server.js";
import { Frames } from "./frames.js";
import * as lens from "./lens.js";
import { chooseNextLens } from "./lenses.js";

const STORE = "kismet-table-filming";
const TICK_MS = 60;
const REOPEN_MS = 4000;
const ASKING_AFTER_MS = 3000; // no camera takes this long to open, so the browser is waiting for a tap
const OUT_OF_TOUCH_MS = 3000;
const REST_AFTER_MS = 10000;
const SLEEP_AFTER_MS = 600000; // the evening is over, and the phone was forgotten
const KNOCK_MS = 2000;
const NOT_CHOSEN_MS = 8000; // long enough to undo a wrong choice of camera
const BREAK_SECONDS = 100; // the table takes a jump in time for a new start
const OUT_OF_TOUCH = "Out of touch with the table. Trying again…";
const RESTING =
  "The table is not answering, so the camera is off until it is back. " +
  "If it is running, check the Wi-Fi, load this page again, or scan its QR code.";

export const film = {
  on: false,
  problem: null,
  taken: false, // the problem is that another phone is the camera
  seen: null, // the table's last answer
  outlined: false, // the page draws `seen`, so each answer redraws it
  torch: false,
};

let run = null;

/** Makes this device the camera, unless another phone is filming and `takeOver` is not given. */
export async function start(takeOver = false) {
  const mine = begin(Math.random().toString(36).slice(2), takeOver);
  mine.choosing = true;
  await openLens(); // first, so that a refused permission leaves the table its camera
  if (run !== mine) return;
  try {
    await request("POST", "/api/camera", { source: "phone" });
    Object.assign(mine, { choosing: false, heardAt: performance.now(), wantedAt: performance.now() });
    remember(mine.name);
  } catch (error) {
    if (run === mine) stop(error.message);
  }
}

/** Goes on filming after a reload, or on another page of the table. */
export function resume() {
  const name = remember();
  if (name) begin(name, false);
}

export function stop(problem = null, taken = false) {
  letGo();
  if (run) clearInterval(run.timer);
  run = null;
  remember("");
  show({ on: false, problem, taken, seen: null });
}

export function isOutOfTouch() {
  return film.problem === OUT_OF_TOUCH || film.problem === RESTING;
}

export function flip() {
  chooseNextLens(lens.label());
  letGo();
}

export function setTorch(torch) {
  lens.light(torch);
  show({ torch });
}

function begin(name, takeOver) {
  if (run) clearInterval(run.timer);
  const now = performance.now();
  const mine = { name, takeOver, offset: 0, lensWanted: true, heardAt: now, wantedAt: now };
  mine.frames = new Frames((status, answer) => run === mine && !mine.resting && hear(status, answer));
  mine.timer = setInterval(tick, TICK_MS);
  show({ on: true, problem: null, taken: false, seen: null });
  return (run = mine);
}

function tick() {
  if (document.hidden || run.opening || run.choosing || run.resting) return;
  const now = performance.now();
  if (!lens.hasPicture()) {
    if (run.lensWanted || now - run.lensAt > REOPEN_MS) openLens();
    return;
  }
  run.lensAt = now;
  if (now - run.heardAt > REST_AFTER_MS) return rest();
  if (now - run.heardAt > OUT_OF_TOUCH_MS && film.seen) show({ problem: OUT_OF_TOUCH, seen: null });
  const eager = film.seen && ["moving", "reading"].includes(film.seen.state);
  run.frames.offer(lens.video, address(), eager);
}

function address() {
  const time = (performance.now() / 1000 + run.offset).toFixed(3);
  return `/api/camera/frames?time=${time}&phone=${run.name}${run.takeOver ? "&take=1" : ""}`;
}

async function openLens() {
  const mine = run;
  Object.assign(mine, { opening: true, lensWanted: false });
  const asking = setTimeout(() => run === mine && show({ problem: lens.ASKING }), ASKING_AFTER_MS);
  try {
    await lens.open(film.torch);
  } catch (error) {
    if (run === mine && (error.lasting || mine.choosing)) stop(error.message);
    else if (run === mine) show({ problem: error.message, seen: null });
  }
  clearTimeout(asking);
  const now = performance.now();
  Object.assign(mine, { opening: false, lensAt: now, heardAt: now, wantedAt: now });
  mine.offset += BREAK_SECONDS;
}

/** Nobody should be filmed for a table that has gone. Telling it that we have stopped shows when it is back. */
async function rest() {
  const mine = run;
  mine.resting = true;
  letGo();
  show({ problem: RESTING, seen: null });
  const isAway = () => request("DELETE", address()).catch(() => true);
  while (run === mine && (await isAway())) {
    if (performance.now() - mine.heardAt > SLEEP_AFTER_MS) letSleep(true);
    await pause(KNOCK_MS);
  }
  letSleep(false);
  mine.resting = false;
  if (run === mine) show({ problem: null });
}

function hear(status, answer) {
  const now = performance.now();
  if (answer.reason !== "not_chosen") run.wantedAt = now;
  if (status) run.heardAt = now;
  if (status === 200) {
    run.takeOver = false;
    show({ problem: null, seen: answer });
  } else if (status === 401) {
    location.reload(); // the key was reset, and reloading shows the page for joining
  } else if (answer.reason === "another_phone") {
    stop(answer.error, true);
  } else if (now - run.wantedAt > NOT_CHOSEN_MS) {
    stop("The table is using another camera now.");
  } else if (status || now - run.heardAt > OUT_OF_TOUCH_MS) {
    show({ problem: answer.reason ? "Waiting for the table…" : answer.error || OUT_OF_TOUCH, seen: null });
  }
}

/** Lets go of the camera and tells the table. While the run lasts, its next tick opens the camera again. */
function letGo() {
  lens.close();
  if (!run) return;
  run.lensWanted = true;
  const options = { method: "DELETE", credentials: "same-origin", keepalive: true };
  fetch(address(), options).catch(() => {});
}

function show(changes) {
  const isNews = (name) => film[name] !== changes[name] && (name !== "seen" || film.outlined);
  if (Object.keys(changes).some(isNews)) redraw();
  Object.assign(film, changes);
}

/** The run's name, kept for as long as this tab is. */
function remember(name) {
  try {
    if (name !== undefined) sessionStorage.setItem(STORE, name);
    return sessionStorage.getItem(STORE);
  } catch (error) {
    return null; // private browsing: a reload then needs another Start
  }
}

// Safari stops a hidden page's camera, and does not always give it back.
document.addEventListener("visibilitychange", () => document.hidden && letGo());
window.addEventListener("pagehide", letGo);
window.addEventListener("orientationchange", () => run && (run.offset += BREAK_SECONDS));

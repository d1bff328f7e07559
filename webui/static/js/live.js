// @ts-check
// The table's state as this device last heard it, and the taps that change it.

import { redraw } from "./lib/redraw.js";
import { NO_ANSWER, pause, request } from "./lib/server.js";
import { toast } from "./parts/toast.js";

const POLL_MS = 150;
const RETRY_MS = 1000;
const STALE_MS = 3000;
const RECEIPT_TRIES = 3;
const FILE_HEAD_START_MS = 3000;

/**
 * No screen is drawn before the first state has come. `stale` is true while what is drawn may be out of date.
 * @type {{state: Api.State, stale: boolean}}
 */
export const live = { state: /** @type {any} */ (null), stale: false };

let lastHeard = Date.now();
let currentWatch = 0;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

export function follow() {
  const wake = () => document.hidden || watch();
  document.addEventListener("visibilitychange", wake);
  window.addEventListener("pageshow", wake);
  window.addEventListener("online", wake);
  watch();
}

/** Polls until a newer watch takes over, so that waking never waits for a request that died in sleep. */
async function watch() {
  const mine = ++currentWatch;
  checkStale();
  while (mine === currentWatch) {
    const heard = await poll();
    checkStale();
    await pause(heard && !document.hidden ? POLL_MS : RETRY_MS);
  }
}

async function poll() {
  // After a gap the laptop may have restarted with its clock set back, so its revisions start afresh.
  const afresh = live.stale || !live.state;
  try {
    const path = afresh ? "/api/table" : `/api/table?since=${live.state.revision}`;
    const state = await request("GET", path, null, STALE_MS);
    if (state) accept(state, afresh);
    lastHeard = Date.now();
    return true;
  } catch (error) {
    return false;
  }
}

function checkStale() {
  const stale = Date.now() - lastHeard >= STALE_MS;
  if (stale === live.stale) return;
  live.stale = stale;
  redraw();
}

/** @param {Api.State} state */
function accept(state, afresh = false) {
  if (!afresh && state.revision <= live.state.revision) return;
  live.state = state;
  redraw();
}

/**
 * Sends a request after those already tapped. Resolves to its answer, or shows why not and resolves to null.
 * @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>}
 */
export function send(method, path, body) {
  const answered = queue.then(async () => {
    try {
      const answer = (await deliver(method, path, body)) || {};
      if (answer.revision) accept(answer);
      return answer;
    } catch (error) {
      toast(error.message);
      return null;
    }
  });
  // A file may stall on the way, and must not keep the family from tapping the dice in.
  const headStart = () => Promise.race([answered, pause(FILE_HEAD_START_MS)]);
  queue = body instanceof Blob ? queue.then(headStart) : answered;
  return answered;
}

/**
 * Where only the answer was lost, the table still has the receipt, and the request has not failed.
 * @param {string} method @param {string} path @param {object} [body]
 */
async function deliver(method, path, body) {
  const receipt = method === "GET" ? "" : Math.random().toString(36).slice(2);
  try {
    return await request(method, path, body, undefined, receipt);
  } catch (error) {
    for (let tries = 0; receipt && error.message === NO_ANSWER && tries < RECEIPT_TRIES; tries++) {
      await pause(tries && RETRY_MS);
      const state = await request("GET", `/api/receipts/${receipt}`, null, RETRY_MS).catch(() => null);
      if (state) return state;
    }
    throw error;
  }
}

/**
 * Posts `body` against the version that is on screen, so that a tap never lands on dice nobody saw.
 * @param {string} path @param {object} body
 */
export function sendVersioned(path, body) {
  return send("POST", path, Object.assign({ version: live.state.version }, body));
}

/** @param {Api.Move} body */
export function move(body) {
  return sendVersioned("/api/moves", body);
}

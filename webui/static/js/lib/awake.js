// Keeps the screen on where the browser allows it, which over plain http it does not.

export const canStayAwake = "wakeLock" in navigator;

let lock = null;
let maySleep = false;

export function stayAwake() {
  if (!canStayAwake) return;
  document.addEventListener("visibilitychange", ask);
  document.addEventListener("click", ask); // Safari grants it only inside a tap
  ask();
}

export function letSleep(allowed) {
  maySleep = allowed;
  if (!allowed && canStayAwake) ask();
  else if (lock && !lock.released) lock.release();
}

async function ask() {
  if (maySleep || document.hidden || (lock && !lock.released)) return;
  // A refusal (low battery, say) only means that the screen sleeps as usual.
  lock = await navigator.wakeLock.request("screen").catch(() => null);
}

// A double tap acts once, whatever the first tap put under the finger.

const DOUBLE_TAP_MS = 400;
const SAME_SPOT_PX = 24;

let last = null;

/** Controls marked `data-repeats`, such as the keys for tapping in 6-6-6, take every tap. */
export function ignoreDoubleTaps() {
  document.addEventListener("click", dropIfRepeated, true);
  document.addEventListener("keydown", dropIfHeldDown, true);
}

function dropIfRepeated(event) {
  const byKeyboard = event.detail === 0;
  if (byKeyboard || !event.target.closest("button, a, .backdrop") || event.target.closest("label")) return;
  const repeats = Boolean(event.target.closest("[data-repeats]"));
  if (last && isSameTap(last, event) && !(repeats && last.repeats)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  last = { time: event.timeStamp, x: event.clientX, y: event.clientY, repeats };
}

function isSameTap({ time, x, y }, event) {
  const distance = Math.hypot(event.clientX - x, event.clientY - y);
  return event.timeStamp - time < DOUBLE_TAP_MS && distance < SAME_SPOT_PX;
}

function dropIfHeldDown(event) {
  if (event.repeat && event.key === "Enter") event.preventDefault();
}

// Keeps the screen on where the browser allows it, which over plain http it does not.

export const canStayAwake = "wakeLock" in navigator;

export function stayAwake() {
  if (!canStayAwake) return;
  const request = () => {
    // A refusal (low battery, say) only means that the screen sleeps as usual.
    if (!document.hidden) navigator.wakeLock.request("screen").catch(() => {});
  };
  document.addEventListener("visibilitychange", request);
  request();
}

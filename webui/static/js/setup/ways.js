// @ts-check
// The ways to get dice into the game, each drawn from the side, and the first screen that offers them.

import { h, svg } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { live, send } from "../live.js";
import { button } from "../parts/controls.js";
import { frame, panel, TABLE } from "../parts/frame.js";
import { tabletInvitation } from "../parts/invitation.js";

const DICE = "M58 42h8v8h-8zM62 46h.1M72 42h8v8h-8zM74.5 44.5h.1M77.5 47.5h.1";
// Each is what stands on the table, and what the camera sees of it.
/** @type {Record<string, string[]>} */
const DRAWINGS = {
  phone: [`M6 50L26 9l3 1.5L9.5 50M20 30h15v20H20zM35 35h5v9h-5${DICE}`, "M29 12L50 50H92z"],
  laptop: [`M40 47H6L27 12M6 47v3h34v-3${DICE}`, "M28 14L48 50H92z"],
  webcam: [`M14 50V7h48M62 3h14v9H62z${DICE}`, "M69 12L46 50H92z"],
  address: [`M60 4h18v10H60zM50 5q-4 4 0 8M44 2q-7 7 0 14M32 46v4H9v-4zM9 46L4 24${DICE}`, "M69 14L46 50H92z"],
  tray: [`M48 34l4 16h34l4-16M50 42q-6-12-10-3t-8 7M32 46v4H9v-4zM9 46L4 24${DICE}`],
  tap: [`M8 12h38v34H8zM15 19h8v8h-8zM30 19h8v8h-8zM34 24l3 17 3-5 6-1z${DICE}`],
  demo: ["M22 8h52v34H22zM48 42v8M34 20h10v10H34zM39 25h.1M52 20h10v10H52zM55 23h.1M59 27h.1"],
};

const LATER = "You can change this at any time, under Menu, then Camera.";

/** @param {string} source */
export const choose = (source) => send("POST", "/api/camera", { source });
const skip = () => send("DELETE", "/api/camera/guide");

/**
 * One tap chooses the camera that the table found by itself, so that other devices get its picture.
 * @param {Api.CameraStatus} camera
 */
export function useCameraButton(camera) {
  return camera.private && button("Use this camera", () => choose(camera.source || ""), { symbol: "camera" });
}

/** Goes there once the table has taken the request. @param {string} address @param {unknown} [request] */
export function go(address, request = true) {
  return Promise.resolve(request).then((done) => done && (location.hash = address));
}

/** @param {string} name */
export function drawing(name) {
  const [things, sight] = DRAWINGS[name];
  return svg(
    "svg.drawing",
    { viewBox: "0 0 96 54", "aria-hidden": true },
    sight && svg("path.sight", { d: sight }),
    svg("path", { d: `M2 50H94${things}` }),
  );
}

/** @param {string} name @param {string} title @param {string} help @param {() => unknown} [onclick] */
function way(name, title, help, onclick = () => go(`#camera/${name}`)) {
  return h("button.way", { onclick }, drawing(name), h("span", h("strong", title), h("small", help)));
}

export function ways() {
  const tray = () => go("#tray", live.state.camera.private ? choose("none") : skip());
  return [
    h(
      "button.way.recommended",
      { onclick: () => go("#camera/phone") },
      drawing("phone"),
      h("span", h("em", "Recommended"), h("strong", "A phone"), h("small", "Lean it on a mug. Nothing to install.")),
    ),
    h(
      "div.ways",
      way("laptop", "The laptop", "Its lid tipped forward."),
      way("webcam", "A webcam", "Looking down."),
      way("tap", "Tap them in", "No camera.", () => go(TABLE, choose("none"))),
      way("demo", "The demo", "It throws for you.", () => go(TABLE, choose("demo"))),
    ),
    h(
      "details.other-ways",
      { "data-autonomous": true },
      h("summary", "Other ways"),
      h(
        "div.ways",
        way("tray", "A dice tray", "On a USB cable.", tray),
        way("address", "An IP camera", "Or a video file."),
      ),
    ),
  ];
}

/** @param {Api.State} state */
export function wantsGuide({ game, camera, tray }) {
  return !game && camera.guide && tray.state === "off";
}

/** The laptop can reset the key and still be here, so there it is asked for again and again until closed. */
export function currentInvitation() {
  return new Resource("/api/invitation", ({ laptop }) => laptop);
}

export function startScreen() {
  const invitation = currentInvitation();
  const view = () => {
    const invites = invitation.data && invitation.data.laptop && invitation.data.url;
    return h(
      "div.columns.wide-first",
      panel("How shall we see your dice?", ways(), button("Skip for now", skip), h("p.quiet", LATER)),
      invites && panel("Keep the score on a tablet", tabletInvitation(invitation.data, true)),
    );
  };
  return { view: () => frame("Kismet Table", view(), null), close: () => invitation.close() };
}

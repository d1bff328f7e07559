// The ways to get dice into the game, each drawn from the side, and the first screen that offers them.

import { h, svg } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { live, send } from "../live.js";
import { button } from "../parts/controls.js";
import { frame, panel, TABLE } from "../parts/frame.js";
import { tabletInvitation } from "../parts/invitation.js";

const DICE = "M58 42h8v8h-8zM62 46h.1M72 42h8v8h-8zM74.5 44.5h.1M77.5 47.5h.1";
// Each is what stands on the table, and what the camera sees of it.
const DRAWINGS = {
  phone: [`M6 50L26 9l3 1.5L9.5 50M20 30h15v20H20zM35 35h5v9h-5${DICE}`, "M29 12L50 50H92z"],
  laptop: [`M40 47H6L27 12M6 47v3h34v-3${DICE}`, "M28 14L48 50H92z"],
  webcam: [`M14 50V7h48M62 3h14v9H62z${DICE}`, "M69 12L46 50H92z"],
  tray: [`M48 34l4 16h34l4-16M50 42q-6-12-10-3t-8 7M32 46v4H9v-4zM9 46L4 24${DICE}`],
  tap: [`M8 12h38v34H8zM15 19h8v8h-8zM30 19h8v8h-8zM34 24l3 17 3-5 6-1z${DICE}`],
  demo: ["M22 8h52v34H22zM48 42v8M34 20h10v10H34zM39 25h.1M52 20h10v10H52zM55 23h.1M59 27h.1"],
};

const LATER = "You can change this at any time, under Menu, then Camera.";

export const choose = (source) => send("POST", "/api/camera", { source });
const skip = () => send("DELETE", "/api/camera/guide");

/** One tap chooses the camera that the table found by itself, so that other devices get its picture. */
export function useCameraButton(camera) {
  return camera.private && button("Use this camera", () => choose(camera.source), { symbol: "camera" });
}

export function go(address, request = true) {
  return Promise.resolve(request).then((done) => done && (location.hash = address));
}

export function drawing(name) {
  const [things, sight] = DRAWINGS[name];
  return svg(
    "svg.drawing",
    { viewBox: "0 0 96 54", "aria-hidden": true },
    sight && svg("path.sight", { d: sight }),
    svg("path", { d: `M2 50H94${things}` }),
  );
}

export function ways() {
  const way = (name, title, help, onclick) =>
    h("button.way", { onclick }, drawing(name), h("strong", title), h("small", help));
  const step = (name) => () => go(`#camera/${name}`);
  const tray = () => go("#tray", live.state.camera.private ? choose("none") : skip());
  return h(
    "div.ways",
    way("phone", "A phone", "Leaning on a mug. Nothing to install.", step("phone")),
    way("laptop", "The laptop", "With its lid tipped forward.", step("laptop")),
    way("webcam", "A webcam", "Looking down at the table.", step("webcam")),
    way("tray", "A dice tray", "On a USB cable.", tray),
    way("tap", "Tap them in", "No camera. Photos work too.", () => go(TABLE, choose("none"))),
    way("demo", "The demo", "It throws for you.", () => go(TABLE, choose("demo"))),
  );
}

export function wantsGuide({ game, camera, tray }) {
  return !game && camera.guide && tray.state === "off";
}

export function startScreen() {
  const invitation = new Resource("/api/invitation", ({ laptop }) => laptop);
  const view = () => {
    const invites = invitation.data && invitation.data.laptop && invitation.data.url;
    return h(
      "div.columns.wide-first",
      panel("How shall we see your dice?", ways(), button("Skip for now", skip), h("p.quiet", LATER)),
      invites && panel("Keep the score on a tablet", tabletInvitation(invitation.data)),
    );
  };
  return { view: () => frame("Kismet Table", view(), null), close: () => invitation.close() };
}

// Choosing a camera and putting it in place. Every way ends at the same check.

import { filmHere, isFilmingHere, stopFilmingHere } from "../filming/here.js";
import { h } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { live, send } from "../live.js";
import { button, iconButton, link, textForm } from "../parts/controls.js";
import { frame, loaded, panel, TABLE } from "../parts/frame.js";
import { icon } from "../parts/icons.js";
import { phoneInvitation } from "../parts/invitation.js";
import { hasPicture, isBlind, preview } from "../parts/live-view.js";
import { confirm } from "../parts/sheet.js";
import { BACK, calibrate, CHECK, checkScreen } from "./check.js";
import { choose, currentInvitation, drawing, go, wantsGuide, ways } from "./ways.js";

const PLACES = {
  phone: ["A phone", "Lean it on a tall mug, or stand it in one, so that its back looks down at the dice."],
  laptop: ["The laptop", "Tip the lid forward until its camera looks down at the table in front of it."],
  webcam: ["A webcam", "Clip it to a lamp or a shelf, so that it looks down at where you throw."],
  address: ["An IP camera", "Fix it above the table, on the same network as the laptop."],
};

const NONE_FOUND =
  "No camera was found. Plug it in, close other programs that use it, " +
  "and allow it in the computer’s privacy settings.";

const AS_IN = "Such as http://192.168.1.20:8080/video, or rtsp://NAME:PASSWORD@192.168.1.20/live.";

const search = () => send("POST", "/api/camera/search", {});

export function cameraScreen(step) {
  if (step === "check") return checkScreen();
  if (step === "phone") return phoneScreen();
  if (step === "address") return addressScreen();
  return step === "laptop" || step === "webcam" ? listScreen(step) : { view: overview };
}

function overview({ camera }) {
  const inUse = panel(
    camera.name || "No camera",
    h("p", { role: "status" }, camera.message),
    camera.warnings.map((warning) => h("p.caution", warning)),
    camera.calibrated && h("p.quiet", "This camera is calibrated for your table."),
    h(
      "div.buttons",
      camera.private && button("Use this camera", () => go(CHECK, choose(camera.source)), { primary: true }),
      hasPicture(camera) && link("Check the camera", CHECK, { primary: true }),
      camera.calibrated && button("Forget it…", askToForget),
      isFilmingHere() && button("Stop filming", stopFilmingHere),
    ),
    preview(camera), // last, so that no button moves from under a finger when the picture comes
  );
  return frame("Camera", h("div.columns", inUse, panel("How shall we see your dice?", ways(), named(camera))));
}

function askToForget() {
  const loss = () => h("p", "Its play area and what it measured of your dice will be deleted.");
  confirm("Forget this camera’s calibration?", loss, ["Forget it", "Keep it"], () => calibrate("forget"));
}

function placing(way, content) {
  const [title, where] = PLACES[way];
  const columns = h("div.columns", content, panel("Where it goes", drawing(way), h("p", where)));
  return frame(title, columns, wantsGuide(live.state) ? undefined : BACK);
}

function phoneScreen() {
  const invitation = currentInvitation();
  const isFilming = (camera) => camera.source === "phone" && !isBlind(camera);
  const wasChosen = live.state.camera.source === "phone";
  let wasFilming = isFilming(live.state.camera);
  const offer = (data) =>
    panel(
      "Make it the camera",
      wasFilming && h("p", "A phone is filming now. ", h("a", { href: CHECK }, "Check its view"), "."),
      phoneInvitation(data),
      !data.laptop && !isFilmingHere() && button("Film with this device instead", filmHere, { symbol: "tablet" }),
    );
  return {
    view({ camera, game }) {
      const isBackInPlay = wasChosen && game && !game.over;
      if (isFilming(camera) && !wasFilming) go(isBackInPlay ? TABLE : CHECK);
      wasFilming = isFilming(camera);
      return placing("phone", loaded(invitation, offer));
    },
    close: () => invitation.close(),
  };
}

function listScreen(way) {
  const invitation = new Resource("/api/invitation");
  search();
  return {
    view({ camera }) {
      const { searching, cameras } = camera.choices || { searching: false, cameras: [] };
      const onLaptop = Boolean(invitation.data && invitation.data.laptop);
      const list = panel(
        "Which camera?",
        choices(camera, cameras, onLaptop),
        camera.choices && !searching && !cameras.length && h("p", NONE_FOUND),
        button(searching ? "Looking…" : "Look again", search, { disabled: searching }),
      );
      return placing(way, list);
    },
  };
}

function addressScreen() {
  const invitation = new Resource("/api/invitation");
  const form = ({ laptop }) =>
    laptop
      ? [textForm("Its address, or a video file", "Use", (text) => go(CHECK, choose(text))), h("p.quiet", AS_IN)]
      : h("p", "Type its address on the computer that runs the table.");
  return { view: ({ camera }) => placing("address", panel("Which camera?", loaded(invitation, form), named(camera))) };
}

/** The addresses and files that have worked before. */
function named(camera) {
  const remove = (source) => send("DELETE", "/api/camera/named", { source });
  return camera.named.map(({ source, name }) =>
    h(
      "div.row",
      h(
        "button.camera-choice.grow",
        { "aria-pressed": source === camera.source, onclick: () => go(CHECK, choose(source)) },
        source,
      ),
      iconButton("close", `Remove ${name}`, () => remove(source)),
    ),
  );
}

// A camera that nobody has chosen may be looking at a face, so only the laptop sees its picture.
function choices(camera, listed, pictured) {
  const option = ({ source, name, thumbnail }) =>
    h(
      "button.camera-choice",
      { "aria-pressed": source === camera.source && !camera.private, onclick: () => go(CHECK, choose(source)) },
      h("span.thumbnail", pictured && thumbnail ? h("img", { src: thumbnail, alt: "" }) : icon("camera")),
      name,
    );
  return h("div.camera-choices", listed.map(option));
}

// Choosing a camera, and the guided calibration of its table.

import { h } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { listed } from "../lib/words.js";
import { send } from "../live.js";
import { button, progress, textForm } from "../parts/controls.js";
import { frame, panel } from "../parts/frame.js";
import { icon } from "../parts/icons.js";
import { isBlind, liveView } from "../parts/live-view.js";
import { AreaPicker } from "./area-picker.js";

const WHOLE_PICTURE = [0, 0, 1, 1];
const MIDDLE = [0.2, 0.15, 0.8, 0.85];

const calibrate = (action, fields) => send("POST", "/api/calibration", Object.assign({ action }, fields));
const setArea = (area) => calibrate("area", { area });
const choose = (source) => send("POST", "/api/camera", { source });
const search = () => send("POST", "/api/camera/search", {});

export function cameraScreen() {
  const invitation = new Resource("/api/invitation");
  const picker = new AreaPicker(setArea);
  let calibrating = false;
  search();

  function view({ camera }) {
    calibrating = calibrating && Boolean(camera.calibration);
    const start = async () => (calibrating = Boolean(await calibrate("start")));
    const onLaptop = invitation.data && invitation.data.laptop;
    const guide = camera.calibration
      ? steps(camera.calibration)
      : [cameras(camera, onLaptop), calibrationOffer(camera, start)];
    return frame("Camera", h("div.columns.wide-first", preview(camera, picker), h("div", guide)));
  }

  function close() {
    picker.close();
    // Practice throws do not reach the game, so walking away from them must end them.
    if (calibrating) calibrate("cancel");
  }

  return { view, close };
}

function preview(camera, picker) {
  const seeing = !isBlind(camera);
  return panel(
    camera.name || "No camera",
    seeing && h("div.preview-frame", liveView(), camera.calibration && picker.view(camera.calibration.area)),
    h("p", { role: "status" }, camera.message),
    camera.demo &&
      camera.calibration &&
      button("Roll", () => send("POST", "/api/camera/roll", {}), { primary: true, symbol: "die" }),
    camera.warnings.map((warning) => h("p.caution", warning)),
  );
}

function cameras(camera, onLaptop) {
  const { searching, cameras: found } = camera.choices || { searching: true, cameras: [] };
  const option = (source, name, picture) =>
    h(
      "button.camera-choice",
      { "aria-pressed": source === (camera.source || "none"), onclick: () => choose(source) },
      h("span.thumbnail", picture),
      name,
    );
  return panel(
    "Which camera?",
    h(
      "div.camera-choices",
      found.map(({ source, name, thumbnail }) => option(source, name, h("img", { src: thumbnail, alt: "" }))),
      option("demo", "Demo", icon("die")),
      option("none", "None", icon("close")),
    ),
    !searching && !found.length && h("p.quiet", "No webcam was found. Plug one in and look again."),
    button(searching ? "Looking…" : "Look again", search, { disabled: searching }),
    onLaptop && textForm("A phone’s stream address, or a video file", "Use", choose),
  );
}

function calibrationOffer(camera, start) {
  if (camera.state === "off") return null;
  return panel(
    "Calibration",
    h(
      "p",
      camera.calibrated
        ? "This camera is calibrated for your table."
        : "Optional. A few practice throws teach the camera your dice and your light.",
    ),
    h(
      "div.buttons",
      button(camera.calibrated ? "Calibrate again" : "Calibrate", start, { primary: true }),
      camera.calibrated && button("Forget it", () => calibrate("forget")),
    ),
  );
}

function steps({ throws, throws_wanted: wanted, colors, advice, prompt, ready }) {
  return [
    panel(
      "1. Mark the play area",
      h("p", "Drag across the picture. Dice outside the area are ignored."),
      h(
        "div.buttons",
        button("Whole picture", () => setArea(WHOLE_PICTURE)),
        button("The middle", () => setArea(MIDDLE)),
      ),
    ),
    panel(
      "2. Throw a few times",
      h(
        "div",
        { role: "status" },
        progress(prompt, Math.min(1, throws / wanted)),
        advice.map((line) => h("p.caution", line)),
      ),
      colors.length > 0 && h("p.quiet", `Measured so far: ${listed(colors)} pips.`),
      h(
        "div.buttons",
        button(ready ? "Save" : "Save as it is", () => calibrate("save"), { primary: ready }),
        button("Cancel", () => calibrate("cancel")),
      ),
    ),
  ];
}

// The live check of a camera's place, which a first throw confirms. What it measures is the calibration.

import { h } from "../lib/dom.js";
import { live, send } from "../live.js";
import { button, link } from "../parts/controls.js";
import { dice } from "../parts/die.js";
import { frame, panel, TABLE } from "../parts/frame.js";
import { cameraRemedy, isBlind, preview } from "../parts/live-view.js";
import { toast } from "../parts/toast.js";
import { AreaPicker } from "./area-picker.js";
import { go } from "./ways.js";

export const CHECK = "#camera/check";
export const BACK = ["Camera", "#camera"];
const WHOLE_PICTURE = [0, 0, 1, 1];
const MIDDLE = [0.2, 0.15, 0.8, 0.85];

export const calibrate = (action, fields) => send("POST", "/api/calibration", Object.assign({ action }, fields));
const setArea = (area) => calibrate("area", { area });

export function checkScreen() {
  const picker = new AreaPicker(setArea);
  let begun = false;

  function view({ camera }) {
    const { calibration } = camera;
    // A device that has just begun to film gets here before the table has heard of it.
    if (!begun && camera.source && !calibration) calibrate("start");
    begun = begun || Boolean(camera.source);
    const sight = panel(
      camera.name,
      preview(camera, calibration && picker.view(calibration.area)),
      calibration && !isBlind(camera) && area(),
    );
    const again = camera.source
      ? button("Check again", () => calibrate("start"), { primary: true })
      : link(...cameraRemedy(camera));
    const guide = calibration ? check(camera) : panel("The camera", h("p", camera.message), again);
    return frame("Check the camera", h("div.columns.check", guide, camera.source && sight), BACK);
  }

  // Practice throws do not reach the game, so walking away ends them. What they measured is kept.
  async function close() {
    picker.close();
    const { calibration } = live.state.camera;
    if (calibration && (await calibrate("finish")) && calibration.changed) toast("The calibration is saved.");
  }

  return { view, close };
}

function check(camera) {
  const { check: found, confirmed, throws } = camera.calibration;
  const blind = isBlind(camera);
  const works = confirmed && !blind;
  const verdict = works
    ? [h("p.verdict.ready", "It works. The camera read:"), dice(confirmed), h("p", "Wrong? Throw again.")]
    : [
        h("p.verdict", { class: { ready: !blind && found.id === "ready" } }, blind ? camera.message : found.text),
        throws > 0 && !blind && h("p.caution", "That throw was hard to read. Try another."),
      ];
  return panel(
    "Can it see your dice?",
    h("div", { role: "status" }, verdict, works && camera.calibration.advice.map((line) => h("p.caution", line))),
    h(
      "div.buttons",
      camera.demo && button("Roll", () => send("POST", "/api/camera/roll", {}), { symbol: "die" }),
      button(works ? "Done" : "Play anyway", () => go(TABLE, calibrate("finish")), { primary: Boolean(works) }),
      button("Cancel", () => go(BACK[1], calibrate("cancel"))),
    ),
    h("p.quiet", "Throws made here do not count."),
  );
}

function area() {
  return [
    h("p.quiet", "To ignore spare dice, drag a play area across the picture."),
    h(
      "div.buttons",
      button("Whole picture", () => setArea(WHOLE_PICTURE)),
      button("The middle", () => setArea(MIDDLE)),
    ),
  ];
}

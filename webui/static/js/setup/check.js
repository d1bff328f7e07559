// @ts-check
// The live check of a camera's place. What it measures is the calibration. In a game it only looks on.

import { flip } from "../filming/film.js";
import { isFilmingHere } from "../filming/here.js";
import { h } from "../lib/dom.js";
import { live, send } from "../live.js";
import { button, link } from "../parts/controls.js";
import { dice } from "../parts/die.js";
import { frame, panel, TABLE } from "../parts/frame.js";
import { cameraRemedy, isBlind, preview } from "../parts/live-view.js";
import { toast } from "../parts/toast.js";
import { AreaPicker } from "./area-picker.js";

export const CHECK = "#camera/check";
/** @type {[string, string]} */
export const BACK = ["Camera", "#camera"];
const WHOLE_PICTURE = [0, 0, 1, 1];
const MIDDLE = [0.2, 0.15, 0.8, 0.85];

/** @param {string} action @param {object} [fields] */
export const calibrate = (action, fields) => send("POST", "/api/calibration", Object.assign({ action }, fields));
/** @param {number[]} area */
const setArea = (area) => calibrate("area", { area });

/** In place of this screen, so that Back does not start another check. @param {string} address */
const leave = (address) => location.replace(address);
/** @param {string} action @param {string} address */
const end = (action, address) => calibrate(action).then((done) => done && leave(address));

export function checkScreen() {
  const picker = new AreaPicker(setArea);
  let asked = false;
  let begun = false;

  /** @param {Api.State} state */
  function view({ camera, game }) {
    const { calibration } = camera;
    // A device that has just begun to film gets here before the table has heard of it.
    if (!asked && camera.source) calibrate("start");
    asked = asked || Boolean(camera.source);
    if (begun && !calibration && location.hash === CHECK) leave(TABLE); // it was ended elsewhere
    begun = Boolean(calibration);
    const sight = panel(
      camera.name,
      preview(camera, calibration && picker.view(calibration.area)),
      calibration && !isBlind(camera) && area(),
    );
    const [remedy, href] = cameraRemedy(camera);
    const guide = calibration
      ? check(camera, calibration, Boolean(game && !game.over && !game.virtual))
      : panel("The camera", h("p", camera.message), link(remedy, href));
    return frame("Check the camera", h("div.columns.check", guide, camera.source && sight), BACK);
  }

  async function close() {
    picker.close();
    const { calibration } = live.state.camera;
    if (calibration && (await calibrate("finish")) && calibration.changed) toast("The calibration is saved.");
  }

  return { view, close };
}

/** @param {Api.CameraStatus} camera @param {Api.Calibration} calibration @param {boolean} inGame */
function check(camera, calibration, inGame) {
  const { check: found, confirmed, throws } = calibration;
  const blind = isBlind(camera);
  const works = calibration.works && !blind;
  const words = blind ? camera.message : works ? "It works." : found.text;
  return panel(
    "Can it see your dice?",
    h(
      "div",
      { role: "status" },
      h("p.verdict", { class: { ready: works || (!blind && found.id === "ready") } }, words),
      confirmed && !blind && [h("p", "The camera read:"), dice(confirmed)],
      !confirmed && !blind && throws > 0 && h("p.caution", "That throw was hard to read. Try another."),
      camera.warnings.map((warning) => h("p.caution", warning)),
    ),
    h(
      "div.buttons",
      camera.demo && button("Roll", () => send("POST", "/api/camera/roll", {}), { symbol: "die" }),
      button(works ? "Done" : "Play anyway", () => end("finish", TABLE), { primary: works }),
      button("Cancel", () => end("cancel", BACK[1])),
    ),
    inGame ? h("p.caution", "A game is on, so every throw counts.") : h("p.quiet", "Throws made here do not count."),
  );
}

function area() {
  return [
    h("p.quiet", "To ignore spare dice, drag a play area across the picture."),
    h(
      "div.buttons",
      button("Whole picture", () => setArea(WHOLE_PICTURE)),
      button("The middle", () => setArea(MIDDLE)),
      isFilmingHere() && button("Flip", flip),
    ),
  ];
}

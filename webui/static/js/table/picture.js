// The picture of the last roll, with a ring around each physical die that the advice keeps.

import { h, svg } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { iconButton } from "../parts/controls.js";
import { hasPicture } from "../parts/live-view.js";
import { openSheet } from "../parts/sheet.js";
import { wantedAdvice } from "./hints.js";

// Both in die widths.
const RING_RADIUS = 0.95;
const CLOSE_UP_MARGIN = 1.3;
const RETRY_MS = 1000;

let image = { id: null };

const enlarge = () => openSheet(pictureSheet, ({ camera }) => Boolean(camera.picture));

export function pictureButton(state) {
  return h(
    "button.view",
    { "aria-label": "Enlarge the picture of the last roll", onclick: enlarge },
    picture(state, closeUp),
  );
}

/** For where there is no room to show the picture large enough to help. */
export function pictureTool({ camera }) {
  const isShared = camera.picture && (camera.picture.source === "photo" || hasPicture(camera));
  return isShared && h("span.peek", iconButton("picture", "Show the picture", enlarge));
}

function pictureSheet(state) {
  const faces = state.camera.picture.dice.map(({ face }) => face).sort();
  return {
    title: state.question ? "The throw in question" : "The last roll",
    wide: true,
    body: [
      h("div.evidence", { role: "img", "aria-label": "The table at the last roll" }, picture(state, whole)),
      h("p", faces.length ? `The camera read ${faces.join(", ")}.` : "The camera found no dice."),
    ],
  };
}

function picture(state, crop) {
  const { id, dice } = state.camera.picture;
  if (image.id !== id) image = measure(id);
  const { address, width, height } = image;
  if (!width) return null;
  const inPixels = ({ x, y, size }) => ({ x: x * width, y: y * height, size: size * width });
  return svg(
    "svg.picture",
    { viewBox: crop(dice.map(inPixels), image).join(" "), "aria-hidden": true },
    svg("image", { "xlink:href": address, width, height }),
    diceToKeep(state).map(inPixels).map(ring),
  );
}

function measure(id) {
  const measured = { id, address: `/api/camera/roll.jpg?id=${id}` };
  const onload = ({ target }) => {
    Object.assign(measured, { width: target.naturalWidth, height: target.naturalHeight });
    redraw();
  };
  const onerror = () => setTimeout(() => image === measured && load(), RETRY_MS);
  const load = () => h("img", { onload, onerror, src: measured.address });
  load();
  return measured;
}

function whole(dice, { width, height }) {
  return [0, 0, width, height];
}

/** The smallest part of the picture that shows every die. The window fills up with what lies around it. */
function closeUp(dice, size) {
  if (!dice.length) return whole(dice, size);
  const margin = CLOSE_UP_MARGIN * Math.max(...dice.map((die) => die.size));
  const extent = (axis, side) => {
    const places = dice.map((die) => die[axis]);
    const start = Math.max(0, Math.min(...places) - margin);
    return [start, Math.min(side, Math.max(...places) + margin) - start];
  };
  const [[left, width], [top, height]] = [extent("x", size.width), extent("y", size.height)];
  return [left, top, width, height];
}

function ring({ x, y, size }) {
  const circle = { cx: x, cy: y, r: RING_RADIUS * size };
  return svg("g.ring", svg("circle.edge", circle), svg("circle", circle));
}

/** The dice in the picture that the advice keeps; none when the picture is of some other throw. */
function diceToKeep(state) {
  const { game, camera, question } = state;
  const ofThisRoll = ["camera", "photo"].includes(game.source) && !question;
  if (!ofThisRoll || !wantedAdvice(state)) return [];
  const pairs = pairUp(camera.picture.dice, game.dice);
  return camera.picture.dice.filter((seen) => pairs.has(seen) && pairs.get(seen).advised);
}

/** Maps each die in the picture to the roll's die that it is. Keepers out of view stay unpaired. */
function pairUp(seenDice, rolledDice) {
  const pairs = new Map();
  const free = new Set(rolledDice);
  const pairBy = (matches) => {
    for (const seen of seenDice.filter((each) => !pairs.has(each))) {
      const rolled = Array.from(free).find((each) => matches(seen, each));
      if (free.delete(rolled)) pairs.set(seen, rolled);
    }
  };
  pairBy((seen, rolled) => seen.face === rolled.face && seen.kept === rolled.kept);
  pairBy((seen, rolled) => seen.face === rolled.face);
  // One die left over was corrected on the page. With more, which is which would be a guess.
  if (seenDice.length - pairs.size === 1) pairBy((seen, rolled) => seen.kept === rolled.kept);
  return pairs;
}

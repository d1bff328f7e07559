// Dragging a rectangle over the live picture. Safari 12 has no pointer events, so this takes touch and mouse.

import { svg } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";

const SMALLEST_SIDE = 0.1; // anything less is a stray tap
const EVENTS = {
  mousedown: "begin",
  touchstart: "begin",
  mousemove: "extend",
  touchmove: "extend",
  mouseup: "finish",
  touchend: "finish",
  touchcancel: "finish",
};

/** An area is [left, top, right, bottom], as shares of the picture. */
export class AreaPicker {
  constructor(choose) {
    this.choose = choose;
    this.drag = null;
    this.dragged = null;
    for (const type of Object.keys(EVENTS)) document.addEventListener(type, this, { passive: false });
  }

  close() {
    for (const type of Object.keys(EVENTS)) document.removeEventListener(type, this);
  }

  view(saved) {
    const [left, top, right, bottom] = this.dragged || saved;
    const outline = `M${left} ${top}H${right}V${bottom}H${left}z`;
    return svg(
      "svg.area",
      { viewBox: "0 0 1 1", preserveAspectRatio: "none", role: "img", "aria-label": "The play area" },
      svg("path.outside", { d: `M0 0H1V1H0z${outline}` }),
      svg("path.outline", { d: outline }),
    );
  }

  handleEvent(event) {
    this[EVENTS[event.type]](event);
  }

  begin(event) {
    const picture = event.target.closest(".area");
    if (!picture) return;
    event.preventDefault();
    const bounds = picture.getBoundingClientRect();
    this.drag = { bounds, from: placeOf(event, bounds) };
  }

  extend(event) {
    if (!this.drag) return;
    event.preventDefault();
    const [[x, y], [toX, toY]] = [this.drag.from, placeOf(event, this.drag.bounds)];
    this.dragged = [Math.min(x, toX), Math.min(y, toY), Math.max(x, toX), Math.max(y, toY)];
    redraw();
  }

  async finish() {
    const area = this.drag && this.dragged;
    this.drag = null;
    if (!area) return;
    const [left, top, right, bottom] = area;
    if (Math.min(right - left, bottom - top) >= SMALLEST_SIDE) await this.choose(area);
    if (!this.drag) this.dragged = null;
    redraw();
  }
}

function placeOf(event, { left, top, width, height }) {
  const { clientX, clientY } = event.touches ? event.touches[0] : event;
  return [(clientX - left) / width, (clientY - top) / height].map((share) => Math.min(1, Math.max(0, share)));
}

// Line icons on a 24-unit grid. They only ever sit beside words, or in a button that has a label.

import { svg } from "../lib/dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 9.5a3.5 3.5 0 100 7 3.5 3.5 0 000-7",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-6",
  check: "M5 13l5 5 9-11",
  close: "M6 6l12 12M18 6L6 18",
  crown: "M4 18L3 7l5 4 4-7 4 7 5-4-1 11z",
  die: "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3zM8.5 15.5h.1M12 12h.1M15.5 8.5h.1",
  erase: "M9 5h12v14H9l-6-7zM12 9l5 6M17 9l-5 6",
  flag: "M5 21V4h13l-3 4.5 3 4.5H5",
  help: "M8.5 8.5a3.5 3.5 0 115 3.2c-1 .5-1.5 1.3-1.5 2.8M12 19v.1",
  hidden: "M3 12c5-8 13-8 18 0-5 8-13 8-18 0zM12 12h.1M5 20L19 4",
  history: "M12 3a9 9 0 100 18 9 9 0 000-18M12 7v5l3 3",
  keypad: "M3 5h18v14H3zM7.5 10h.1M12 10h.1M16.5 10h.1M7.5 14h.1M12 14h.1M16.5 14h.1",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  menu: "M4 6h16M4 12h16M4 18h16",
  muted: "M4 9h4l5-4v14l-5-4H4zM17 9.5l5 5M22 9.5l-5 5",
  pencil: "M4 20l1-5L16 4l4 4L9 19z",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8M4 21c0-8 16-8 16 0",
  picture: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9h.1",
  plus: "M12 5v14M5 12h14",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  speech: "M4 9h4l5-4v14l-5-4H4zM16.5 9a4.5 4.5 0 010 6M19.5 6a9 9 0 010 12",
  tablet: "M6 3h12v18H6zM11 17h2",
  undo: "M8 5L3 10l5 5M3 10h11a5 5 0 010 10h-3",
  up: "M6 15l6-6 6 6",
};

export function icon(name) {
  return svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
}

// @ts-check
// The kinds of screen for which the table draws something else. The style sheets use the same bounds.

import { redraw } from "../lib/redraw.js";

export const TABLET = matchMedia("(min-width: 700px) and (min-height: 501px)");
export const WIDE = matchMedia("(min-width: 960px) and (min-height: 501px) and (min-aspect-ratio: 1/1)");

// Not on "resize", during which WebKit still gives the old answers. Safari 12 has no addEventListener here.
for (const kind of [TABLET, WIDE]) kind.addListener(redraw);

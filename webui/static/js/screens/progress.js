// @ts-check
// One person's points given away, game by game: how well they play, whatever their luck.

import { h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { link } from "../parts/controls.js";
import { panel } from "../parts/frame.js";
import { bars } from "./chart.js";
import { dayOf } from "./outcome.js";

const METHOD =
  "Each bar is what that game’s moves cost beside the coach’s, so lower is better. A hollow bar is not " +
  "compared: hints were on, the rules differed, or the dice were entered another way.";

/** @param {Api.ProgressView} progress */
export function givenAway({ games, pending, summary }) {
  if (!games.length && !pending) return null;
  const latest = games[games.length - 1];
  const columns = games.map((game) => ({ value: game.given_away, marked: !game.compared }));
  return panel(
    "Points given away",
    h("p", pending ? `Looking back on ${counted(pending, "more game")}…` : summary),
    latest && [
      bars(columns, [dayOf(games[0].started), dayOf(latest.started)]),
      h("p.quiet", METHOD),
      link("Review the latest", `#review/${latest.id}`, { symbol: "chart" }),
    ],
  );
}

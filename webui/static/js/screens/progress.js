// One person's points given away, game by game: how well they play, whatever their luck.

import { h } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { counted, dated } from "../lib/words.js";
import { link } from "../parts/controls.js";
import { frame, loaded, panel } from "../parts/frame.js";
import { bars } from "./chart.js";

const GAMES_LISTED = 5;
const METHOD =
  "Given away is what other moves than the best cost on average, so luck has no part in it, and less is " +
  "better. Holds that the table did not see count as well played.";

/** `who` is the name as it stands in the address. */
export function progressScreen(who) {
  const name = new URLSearchParams(`name=${who || ""}`).get("name");
  const path = `/api/progress?name=${encodeURIComponent(name)}`;
  const progress = new Resource(path, ({ pending }) => pending > 0);
  return {
    view: () =>
      frame(
        "Progress",
        loaded(progress, (data) => view(name, data)),
        ["Past games", "#history"],
      ),
    close: () => progress.close(),
  };
}

function view(name, { games, pending, summary }) {
  if (!games.length && !pending) return panel(name, h("p", "Finish a game, and it will show here."));
  const columns = games.map((game) => ({ value: game.given_away, marked: game.hinted }));
  return [
    panel(
      `${name}: points given away`,
      h("p.lead", pending ? `Looking back on ${counted(pending, "more game")}…` : summary),
      games.length > 0 && bars(columns, [games[0], games[games.length - 1]].map(day)),
      h("p.quiet", "A hollow bar is a game with hints always on. ", METHOD),
    ),
    panel("Latest games", h("ul.games", games.slice(-GAMES_LISTED).reverse().map(gameRow))),
  ];
}

function day({ started }) {
  return new Date(started).toLocaleDateString([], { day: "numeric", month: "short", year: "numeric" });
}

function gameRow({ id, started, given_away: points, hinted }) {
  return h(
    "li",
    h(
      "div.grow",
      h("p", `${points.toFixed(1)} given away`),
      h("small", dated(started), hinted && " · hints always on"),
    ),
    h("div.buttons", link("Review", `#review/${id}`)),
  );
}

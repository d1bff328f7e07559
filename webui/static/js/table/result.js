// @ts-check
// The end of a game: the places, what is worth remembering, and what next.

import { h } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { counted } from "../lib/words.js";
import { live } from "../live.js";
import { button, link, token } from "../parts/controls.js";
import { openKeepsake } from "../screens/keepsake.js";
import { detail, podium, rematchButton, SHORT_VERDICT, verdict } from "../screens/outcome.js";
import { celebrate, endedHere } from "./moments.js";

export { verdict };

const SEASON_ROWS = 6;

/** @type {{about: string, ending: Resource} | null} */
let fetched = null;
let cheered = 0;

/**
 * The game on the table. `still` is for a screen that nobody touches.
 * @param {Api.GameView} game
 */
export function result(game, { still = false } = {}) {
  const about = `${game.id} ${live.state.version}`;
  if (!fetched || fetched.about !== about) {
    const before = fetched && fetched.ending.data;
    fetched = { about, ending: new Resource(`/api/games/${game.id}/ending`) };
    if (before && before.outcome.id === game.id) fetched.ending.data = before; // so that mending makes no jump
  }
  /** @type {Api.EndingView | null} */
  const ending = fetched.ending.data;
  if (ending && ending.records.length && endedHere(game) && cheered !== game.id) {
    cheered = game.id;
    const [{ feat, text }] = ending.records;
    celebrate({ title: feat ? "A family record!" : "A personal best!", text });
  }
  const buttons = [
    rematchButton("Rematch", game),
    pictureButton(game, ending),
    link("Review", `#review/${game.id}`, { symbol: "chart" }),
    link("New game", "#new", { symbol: "plus" }),
  ];
  return finale(game, ending, !still && buttons);
}

/**
 * @param {Api.GameView} game
 * @param {Api.EndingView | null} ending
 * @param {unknown} buttons
 */
export function finale(game, ending, buttons, heading = "h1") {
  const words = verdict(game);
  const hasWinner = game.winners.length > 0;
  return h(
    "section.result",
    { "aria-label": "Result" },
    h(`${heading}.headline`, { tabindex: -1, class: { long: words.length > SHORT_VERDICT } }, words),
    h("p", detail(game, ending)),
    hasWinner && podium(game),
    buttons && h("div.buttons", buttons),
    hasWinner && ending && h("div.memories", memories(ending), season(ending)),
  );
}

/**
 * @param {Api.GameView} game
 * @param {Api.EndingView | null} ending
 */
export function pictureButton(game, ending) {
  const open = () => ending && openKeepsake(game, ending);
  return game.winners.length > 0 && button("Picture", open, { symbol: "camera", disabled: !ending });
}

/** @param {Api.EndingView} ending */
function memories({ records, highlights }) {
  /** @param {Api.Highlight} highlight */
  const line = (highlight) =>
    h(
      "li",
      { class: { record: records.includes(highlight) } },
      h("span.symbol", { "aria-hidden": true }, highlight.symbol),
      h("span.whole", highlight.text),
    );
  return h("ul.panel", { "aria-label": "Highlights" }, records.concat(highlights).map(line));
}

/** @param {Api.EndingView} ending */
function season({ year, standings }) {
  /** @param {Api.Standing} each */
  const line = (each) =>
    h("li", token(each), h("span.grow.whole", each.name), h("strong", counted(each.wins, "win")));
  return (
    standings.some(({ wins }) => wins) &&
    h("section.panel", h("h2", `The ${year} season`), h("ol", standings.slice(0, SEASON_ROWS).map(line)))
  );
}
